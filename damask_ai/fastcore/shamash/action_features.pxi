# What the policy sees of an action: its kind, and what the mover knows of the one or two cards that it concerns.

cdef enum:
    DEED_KINDS = 7   # Anything else, the five of the draft, and a play.

cdef struct Operand:
    const Card* card   # NULL if it is unknown.
    int place
    int watchers


cdef inline Operand in_slot(const Sight* sight, int slot) noexcept nogil:
    return Operand(
        card=card_in(sight, slot), place=place_of(sight.seat, slot), watchers=lookers_at(sight.board, sight.seat, slot)
    )


cdef inline Operand in_hand(const Sight* sight, int card) noexcept nogil:
    return Operand(card=&sight.board.options.cards[card], place=OWN_HAND, watchers=watchers_of(sight, card))


# Returns the number of features that there are.
cdef int describe_action(const Sight* sight, Action action, uint16_t* features) noexcept nogil:
    cdef Encoder out = encoder(features, 1)
    cdef Operand one = Operand(card=NULL, place=ANYWHERE, watchers=0), two = one
    cdef const Board* board = sight.board
    cdef int kind = kind_of(action), turn = turn_of(board.shared.deed_count)
    if kind == PLAY:
        kind, one = DEED_KINDS - 1, in_hand(sight, first_of(action))
    elif kind == TAKE or action & WHOLE:
        one = in_slot(sight, first_of(action))
        if kind == SWAP_HAND:
            two = in_hand(sight, second_of(action))
        elif kind == FLIP or kind == SWAP_TABLE:
            two = in_slot(sight, second_of(action))
            if two.place < one.place:
                one, two = two, one
    else:
        kind = 0
    memset(features, 0, ACTION_WIDTH * sizeof(uint16_t))
    put3(&out, kind, DEED_KINDS, min(turn, 8) * 2 + board.shared.deed_count % 2, 18, one.place, PLACES)
    put3(&out, kind, DEED_KINDS, one.place, PLACES, one.watchers * FACES + face_of(one.card), WATCHERS * FACES)
    put3(&out, kind, DEED_KINDS, two.place, PLACES, two.watchers * FACES + face_of(two.card), WATCHERS * FACES)
    put3(&out, kind, DEED_KINDS, one.place == MIDDLE, 2, face_of(one.card) * FACES + face_of(two.card), FACES * FACES)
    out.enabled = one.card != NULL
    put3(&out, kind, DEED_KINDS, one.place == OWN_HANDLE, 2, goal_of(one.card) if one.card else 0, GOALS)
    put2(&out, kind, DEED_KINDS, swing_of(one.card) if one.card else 0, 13)
    out.enabled = two.card != NULL
    put3(&out, kind == SWAP_HAND, 2, one.place == OWN_HANDLE, 2, goal_of(two.card) if two.card else 0, GOALS)
    out.enabled = kind == DEED_KINDS - 1
    put2(&out, upto(board.shared.total, 7), 8, face_of(one.card), FACES)
    return out.base


cdef void action_features(const void* state, const ActionList* actions, uint16_t* features) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Sight sight = sight_of(board, board.shared.seat, False)
    cdef int index
    for index in range(actions.count):
        describe_action(&sight, actions.items[index], &features[index * ACTION_WIDTH])


cdef int count_action_features() noexcept:
    cdef Board board
    cdef uint16_t found[ACTION_WIDTH]
    memset(&board, 0, sizeof(Board))
    cdef Sight sight = sight_of(&board, 0, False)
    return describe_action(&sight, DOWN, found)
