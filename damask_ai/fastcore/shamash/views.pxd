# What a viewer sees of the game, and what a poor memory keeps of it.
from libc.math cimport powf
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from damask_ai.fastcore.bits cimport random_bit
from damask_ai.fastcore.game cimport UNSEEN, Action, ActionList, add
from damask_ai.fastcore.rng cimport Rng, random_fraction
from damask_ai.fastcore.shamash.beliefs cimport determinize, update_belief
from damask_ai.fastcore.shamash.legal cimport mover_is_blind
from damask_ai.fastcore.shamash.plies cimport move_cards, shown_by
from damask_ai.fastcore.shamash.types cimport (
    CARDS, DEAL, DRAFT_PLIES, FACE_UP, FACING, FLIP, GIVE, ONLOOKER, REFEREE, SEE, SLOTS, SWAP_HAND, UNKNOWN, WHOLE,
    Board, Layout, Truth, encode, kind_of, seat_of_ply, second_of, turn_of, with_second,
)


cdef inline Action masked(Action move) noexcept nogil:
    if kind_of(move) == SWAP_HAND and move & WHOLE:
        return with_second(move, UNKNOWN)
    return encode(GIVE, UNKNOWN, 0) if kind_of(move) == GIVE else move


# Whether the last ply's sights are for the viewer's eyes alone.
cdef inline bint owes_private_sight(const Board* view) noexcept nogil:
    cdef int last = view.shared.ply_count - 1
    return seat_of_ply(view, last) == view.viewer and kind_of(view.plies[last]) != FLIP and last < DRAFT_PLIES


cdef inline Action observe(const void* state, Action move, int seat) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if kind_of(move) == DEAL:
        return encode(DEAL, UNKNOWN, 0)
    if kind_of(move) == SEE:
        return UNSEEN if seat != board.viewer and owes_private_sight(board) else move
    return move if seat == board.shared.seat else masked(move)


cdef inline void sightings(const void* state, int seat, ActionList* draws) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef uint8_t shown[3]
    cdef int sight, last = board.shared.ply_count - 1
    if last < 0 or board.shared.chosen:
        return
    if board.viewer == REFEREE:
        for sight in range(shown_by(board, last, &board.layout, seat, shown)):
            add(draws, encode(SEE, shown[sight], 0))
    elif seat != board.viewer and board.belief.owed and owes_private_sight(board) and board.plies[last] & FACE_UP:
        # The viewer's own file names the card in its give, which the others do not see.
        add(draws, encode(SEE, second_of(board.plies[last]), 0))


cdef inline void hide_truth(Board* board, int viewer) noexcept nogil:
    cdef Layout layout
    cdef uint8_t shown[3]
    cdef int index, sight
    memset(&layout, 0, sizeof(Layout))
    memcpy(layout.slots, board.truth.deal, SLOTS)
    for index in range(board.shared.ply_count):
        move_cards(&layout, seat_of_ply(board, index), board.plies[index])
        for sight in range(shown_by(board, index, &layout, viewer, shown)):
            board.belief.sights[board.belief.sight_count] = shown[sight]
            board.belief.sight_count += 1
        if seat_of_ply(board, index) != viewer:
            board.plies[index] = masked(board.plies[index])
    if board.shared.stage == FACING and board.shared.seat != viewer:
        board.shared.chosen = with_second(board.shared.chosen, UNKNOWN)
    memset(&board.truth, 0, sizeof(Truth))
    board.layout.drawn, board.viewer = 0, viewer


# Of one seat's view, the other seat gets only what an onlooker has seen. That is the same in any deal that fits.
cdef inline void hide(void* state, int seat) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Rng rng
    cdef int owed = 0
    if board.viewer == seat or board.viewer == ONLOOKER:
        return
    if board.viewer != REFEREE:
        seat, rng.counter = ONLOOKER, 0
        owed = 0 if not board.belief.owed or owes_private_sight(board) else board.belief.owed
        determinize(board, &rng)
    hide_truth(board, seat)
    board.belief.owed = owed
    board.belief.sight_count -= owed
    memset(&board.belief.sights[board.belief.sight_count], 0, owed)
    update_belief(board)


# The cards that the viewer no longer has in front of it, and has lost track of since it last saw them.
cdef inline int forgotten_cards(const Board* view, float rate, Rng* rng) noexcept nogil:
    cdef uint8_t shown[3]
    cdef int[CARDS] last_seen = [-1] * 11   # Cython needs a literal for CARDS here.
    cdef int index, card, _sight, turns, sights_used = 0, forgotten = 0
    cdef int in_sight = view.layout.hands[view.viewer] | view.shared.played[0] | view.shared.played[1]
    cdef float kept
    for index in range(view.shared.ply_count):
        for _sight in range(shown_by(view, index, &view.layout, view.viewer, shown)):
            last_seen[view.belief.sights[sights_used]] = index
            sights_used += 1
        if kind_of(view.plies[index]) == SWAP_HAND and seat_of_ply(view, index) == view.viewer:
            last_seen[second_of(view.plies[index])] = index
    for index in range(SLOTS):
        in_sight |= view.belief.in_slot[index] * (view.shared.face_up >> index & 1)
    for card in range(CARDS):
        turns = turn_of(view.shared.ply_count) - turn_of(last_seen[card])
        kept = powf(1 - rate, turns) if last_seen[card] >= 0 else 0
        forgotten |= (random_fraction(rng) > kept) << card
    return forgotten & ~in_sight


# Forgotten cards are mixed up with each other and with those never seen. Renaming them throughout the
# history keeps the view one that could be true.
cdef inline void forget(void* state, float rate, Rng* rng) noexcept nogil:
    cdef Board* view = <Board*>state
    cdef uint8_t names[UNKNOWN + 1]
    cdef int index, forgotten, left
    if mover_is_blind(view):
        return
    forgotten = left = forgotten_cards(view, min(rate, <float>1), rng)
    for index in range(UNKNOWN + 1):
        names[index] = index
        if forgotten >> index & 1:
            names[index] = random_bit(left, rng)
            left ^= 1 << names[index]
    for index in range(view.belief.sight_count):
        view.belief.sights[index] = names[view.belief.sights[index]]
    for index in range(view.shared.ply_count):
        if kind_of(view.plies[index]) == SWAP_HAND:
            view.plies[index] = with_second(view.plies[index], names[second_of(view.plies[index])])
    update_belief(view)
