# What the policy sees of an action: its kind, and what the mover knows of the one or two cards that it concerns.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.encoder cimport Encoder, encoder, put2, put3, upto
from damask_ai.fastcore.game cimport ACTION_WIDTH, Action, ActionList
from damask_ai.fastcore.hot cimport hot_void
from damask_ai.fastcore.shamash.features cimport (
    ANYWHERE, EARLY_TURNS, FACES, FLAG, LIT_GAINS, LIT_TOTALS, MIDDLE, OBJECTIVES, OWN_HAND, OWN_HANDLE, PLACES,
    TRACKERS, Perspective, card_in, face_of, lit_gain_of, objective_of, perspective_of, place_of, trackers_at,
    trackers_of,
)
from damask_ai.fastcore.shamash.types cimport (
    DOWN, FLIP, PLAY, SWAP_HAND, SWAP_TABLE, TAKE, WHOLE, Board, Card, first_of, kind_of, second_of, turn_of,
)


cdef enum:
    PLY_KINDS = 7   # Anything else, the five of the draft, and a play.
    PLY_NUMBERS = 2 * EARLY_TURNS

cdef struct Operand:
    const Card* card   # NULL if it is unknown.
    int place
    int trackers


cdef inline Operand in_slot(const Perspective* seen, int slot) noexcept nogil:
    return Operand(
        card=card_in(seen, slot), place=place_of(seen.seat, slot),
        trackers=trackers_at(seen.board, seen.seat, slot)
    )


cdef inline Operand in_hand(const Perspective* seen, int card) noexcept nogil:
    return Operand(card=&seen.board.options.cards[card], place=OWN_HAND, trackers=trackers_of(seen, card))


# Returns the number of features that there are.
cdef inline int put_action(const Perspective* seen, Action action, uint16_t* features) noexcept nogil:
    cdef Encoder out = encoder(features, 1)
    cdef Operand one = Operand(card=NULL, place=ANYWHERE, trackers=0), two = one
    cdef const Board* board = seen.board
    cdef int kind = kind_of(action), turn = turn_of(board.shared.ply_count)
    cdef int ply_number = min(turn, EARLY_TURNS - 1) * 2 + board.shared.ply_count % 2
    if kind == PLAY:
        kind, one = PLY_KINDS - 1, in_hand(seen, first_of(action))
    elif kind == TAKE or action & WHOLE:
        one = in_slot(seen, first_of(action))
        if kind == SWAP_HAND:
            two = in_hand(seen, second_of(action))
        elif kind == FLIP or kind == SWAP_TABLE:
            two = in_slot(seen, second_of(action))
            if two.place < one.place:
                one, two = two, one
    else:
        kind = 0
    memset(features, 0, ACTION_WIDTH * sizeof(uint16_t))
    put3(&out, kind, PLY_KINDS, ply_number, PLY_NUMBERS, one.place, PLACES)
    put3(&out, kind, PLY_KINDS, one.place, PLACES, one.trackers * FACES + face_of(one.card), TRACKERS * FACES)
    put3(&out, kind, PLY_KINDS, two.place, PLACES, two.trackers * FACES + face_of(two.card), TRACKERS * FACES)
    put3(&out, kind, PLY_KINDS, one.place == MIDDLE, FLAG, face_of(one.card) * FACES + face_of(two.card), FACES * FACES)
    out.enabled = one.card != NULL
    put3(&out, kind, PLY_KINDS, one.place == OWN_HANDLE, FLAG, objective_of(one.card) if one.card else 0, OBJECTIVES)
    put2(&out, kind, PLY_KINDS, lit_gain_of(one.card) if one.card else 0, LIT_GAINS)
    out.enabled = two.card != NULL
    put3(
        &out, kind == SWAP_HAND, FLAG, one.place == OWN_HANDLE, FLAG,
        objective_of(two.card) if two.card else 0, OBJECTIVES,
    )
    out.enabled = kind == PLY_KINDS - 1
    put2(&out, upto(board.shared.total, LIT_TOTALS - 1), LIT_TOTALS, face_of(one.card), FACES)
    return out.base


cdef inline hot_void action_features(const void* state, const ActionList* actions, uint16_t* features) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Perspective seen = perspective_of(board, board.shared.seat, False)
    cdef int index
    for index in range(actions.count):
        put_action(&seen, actions.items[index], &features[index * ACTION_WIDTH])


cdef inline int count_action_features() noexcept:
    cdef Board board
    cdef uint16_t found[ACTION_WIDTH]
    memset(&board, 0, sizeof(Board))
    cdef Perspective seen = perspective_of(&board, 0, False)
    return put_action(&seen, DOWN, found)
