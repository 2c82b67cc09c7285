# What a viewer sees of the game, and what a poor memory keeps of it.

cdef inline Action masked(Action move) noexcept nogil:
    if kind_of(move) == SWAP_HAND and move & WHOLE:
        return with_second(move, UNKNOWN)
    return encode(GIVE, UNKNOWN, 0) if kind_of(move) == GIVE else move


# Whether the last deed's sights are for the viewer's eyes alone.
cdef inline bint owes_private_sight(const Board* view) noexcept nogil:
    cdef int last = view.shared.deed_count - 1
    return doer(view, last) == view.viewer and kind_of(view.deeds[last]) != FLIP and last < DRAFT_DEEDS


cdef Action observe(const void* state, Action move, int seat) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if kind_of(move) == DEAL:
        return encode(DEAL, UNKNOWN, 0)
    if kind_of(move) == SEE:
        return UNSEEN if seat != board.viewer and owes_private_sight(board) else move
    return move if seat == board.shared.seat else masked(move)


cdef void sightings(const void* state, int seat, ActionList* draws) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef uint8_t shown[3]
    cdef int sight, last = board.shared.deed_count - 1
    if last < 0 or board.shared.chosen:
        return
    if board.viewer == REFEREE:
        for sight in range(shown_by(board, last, &board.layout, seat, shown)):
            add(draws, encode(SEE, shown[sight], 0))
    elif seat != board.viewer and board.memory.owed and owes_private_sight(board) and board.deeds[last] & FACE_UP:
        # The viewer's own file names the card in its give, which the others do not see.
        add(draws, encode(SEE, second_of(board.deeds[last]), 0))


cdef void hide_truth(Board* board, int viewer) noexcept nogil:
    cdef Layout layout
    cdef uint8_t shown[3]
    cdef int index, sight
    memset(&layout, 0, sizeof(Layout))
    memcpy(layout.slots, board.truth.deal, SLOTS)
    for index in range(board.shared.deed_count):
        move_cards(&layout, doer(board, index), board.deeds[index])
        for sight in range(shown_by(board, index, &layout, viewer, shown)):
            board.memory.sights[board.memory.sight_count] = shown[sight]
            board.memory.sight_count += 1
        if doer(board, index) != viewer:
            board.deeds[index] = masked(board.deeds[index])
    if board.shared.stage == FACING and board.shared.seat != viewer:
        board.shared.chosen = with_second(board.shared.chosen, UNKNOWN)
    memset(&board.truth, 0, sizeof(Truth))
    board.layout.drawn, board.viewer = 0, viewer


# Of one seat's view, the other seat gets only what an onlooker has seen. That is the same in any deal that fits.
cdef void hide(void* state, int seat) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Rng rng
    cdef int owed = 0
    if board.viewer == seat or board.viewer == ONLOOKER:
        return
    if board.viewer != REFEREE:
        seat, rng.counter = ONLOOKER, 0
        owed = 0 if not board.memory.owed or owes_private_sight(board) else board.memory.owed
        determinize(board, &rng)
    hide_truth(board, seat)
    board.memory.owed = owed
    board.memory.sight_count -= owed
    memset(&board.memory.sights[board.memory.sight_count], 0, owed)
    work_out(board)


# The cards that the viewer no longer has in front of it, and has lost track of since it last saw them.
cdef int slipped_cards(const Board* view, float rate, Rng* rng) noexcept nogil:
    cdef uint8_t shown[3]
    cdef int[CARDS] last_seen = [-1] * 11
    cdef int index, card, _sight, turns, told = 0, slipped = 0
    cdef int in_sight = view.layout.hands[view.viewer] | view.shared.played[0] | view.shared.played[1]
    cdef float kept
    for index in range(view.shared.deed_count):
        for _sight in range(shown_by(view, index, &view.layout, view.viewer, shown)):
            last_seen[view.memory.sights[told]] = index
            told += 1
        if kind_of(view.deeds[index]) == SWAP_HAND and doer(view, index) == view.viewer:
            last_seen[second_of(view.deeds[index])] = index
    for index in range(SLOTS):
        in_sight |= view.memory.in_slot[index] * (view.shared.face_up >> index & 1)
    for card in range(CARDS):
        turns = turn_of(view.shared.deed_count) - turn_of(last_seen[card])
        kept = powf(1 - rate, turns) if last_seen[card] >= 0 else 0
        slipped |= (random_fraction(rng) > kept) << card
    return slipped & ~in_sight


cdef inline int turn_of(int deed_index) noexcept nogil:
    return deed_index // 2 if deed_index < DRAFT_DEEDS else deed_index - DRAFT_DEEDS // 2


# Cards that have slipped are mixed up with each other and with those never seen. Renaming them throughout the
# history keeps the view one that could be true.
cdef void forget(void* state, float rate, Rng* rng) noexcept nogil:
    cdef Board* view = <Board*>state
    cdef uint8_t names[UNKNOWN + 1]
    cdef int index, slipped, left
    if mover_is_blind(view):
        return
    slipped = left = slipped_cards(view, min(rate, <float>1), rng)
    for index in range(UNKNOWN + 1):
        names[index] = index
        if slipped >> index & 1:
            names[index] = random_bit(left, rng)
            left ^= 1 << names[index]
    for index in range(view.memory.sight_count):
        view.memory.sights[index] = names[view.memory.sights[index]]
    for index in range(view.shared.deed_count):
        if kind_of(view.deeds[index]) == SWAP_HAND:
            view.deeds[index] = with_second(view.deeds[index], names[second_of(view.deeds[index])])
    work_out(view)
