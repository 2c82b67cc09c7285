# Random games: any area that the seat can enter, any buyers and any section, but the most coins and the largest build.
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from damask_ai.fastcore.asara.building cimport highest_bit, possible_builds
from damask_ai.fastcore.asara.choices cimport search_actions
from damask_ai.fastcore.asara.dealing cimport deal
from damask_ai.fastcore.asara.flow cimport apply
from damask_ai.fastcore.asara.legal cimport affordable, best_cash, is_open
from damask_ai.fastcore.asara.types cimport (
    ANY_COLOUR, AREAS, BANK, CIRCLE, COLOURS, DEALING, LONGEST_LIST, NO_BUYER, OVER, SEND, SENDING, Board, Seat,
    best_in, encode, first_of, followed_by,
)
from damask_ai.fastcore.asara.views cimport pick_buyer
from damask_ai.fastcore.bits cimport random_bit
from damask_ai.fastcore.game cimport FULL, Action, ActionList, Dealer, action_list
from damask_ai.fastcore.rng cimport Rng, random_below


cdef inline Action random_send(const Board* board, Rng* rng) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef uint8_t rest[COLOURS]
    cdef int area, colour, first, second
    while True:
        area = random_below(rng, AREAS)
        colour = board.colours[area]
        if (colour == NO_BUYER or seat.hand[colour] or seat.hand_size >= 2) and is_open(board, seat, area):
            break
    if colour != NO_BUYER and seat.hand[colour]:
        return encode(SEND, area, colour, NO_BUYER)
    first = pick_buyer(seat.hand, ANY_COLOUR, rng)
    if colour == NO_BUYER:
        return encode(SEND, area, first, NO_BUYER)
    memcpy(rest, seat.hand, COLOURS)
    rest[first] -= 1
    second = pick_buyer(rest, ANY_COLOUR, rng)
    return encode(SEND, area, min(first, second), max(first, second))


cdef inline Action random_turn(const Board* board, Rng* rng) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef Action send = random_send(board, rng)
    cdef int colour, area = first_of(send)
    if area < CIRCLE:
        colour = random_bit(affordable(board.shown, area, seat.coins), rng)
        return followed_by(send, best_in(board.shown, area, colour))
    if area == CIRCLE:
        return followed_by(send, highest_bit(possible_builds(board, seat)))
    return followed_by(send, best_cash(board)) if area == BANK else send


cdef inline void playout(void* state, Dealer* dealer, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Action items[LONGEST_LIST]
    cdef ActionList actions
    while board.phase != OVER:
        if board.phase == SENDING:
            apply(board, random_turn(board, rng))
        elif board.phase == DEALING:
            deal(board, dealer, 0)
        else:
            actions = action_list(items, LONGEST_LIST)
            search_actions(board, FULL, &actions)
            apply(board, items[random_below(rng, actions.count)])
