# All that the rules allow.
from libc.stdint cimport uint8_t

from damask_ai.fastcore.asara.building cimport Parts, can_add, can_found, first_tower, parts_of, possible_builds
from damask_ai.fastcore.asara.types cimport (
    ADD, AREAS, BANK, BASE, BRIBE, BUILD, BUILDING, BUY, CALIPH, CASH, CHOOSING, CIRCLE, COFFER, COLOURS, FOUND,
    MARKET_SPACES, NO_BUYER, PER_SHAPE, PLOTS, PRICES, SECTIONS, SEND, SENDING, SHAPES, SPIES, SPY_COSTS, TRUNK, TURRET,
    UNKNOWN, Board, Seat, Tower, colour_of, count_in, encode, first_of, second_of, section_of, sees_hand, third_of,
)
from damask_ai.fastcore.asara.views cimport can_fill_hands
from damask_ai.fastcore.game cimport Action, ActionList, add


# The best empty space of the bank, in coins; 0 if it is full.
cdef inline int best_cash(const Board* board) noexcept nogil:
    cdef int space
    for space in range(board.options.bank_count):
        if not board.taken[<int>BANK] >> space & 1:
            return board.options.bank[space]
    return 0


# The cost of the spies' cheapest empty space; 0 if they are full.
cdef inline int cheapest_bribe(const Board* board) noexcept nogil:
    return 0 if board.taken[<int>SPIES] == 3 else SPY_COSTS[board.taken[<int>SPIES] & 1]


# A bit for each colour of that shape that is among `sections` and costs no more than `coins`.
cdef inline int affordable(const uint8_t* sections, int shape, int coins) noexcept nogil:
    cdef int colour, colours = 0
    for colour in range(COLOURS):
        colours |= ((count_in(sections, shape, colour) != 0) & (PRICES[colour] <= coins)) << colour
    return colours


# Whether the area has room, and something that the seat could do there.
cdef inline bint is_open(const Board* board, const Seat* seat, int area) noexcept nogil:
    cdef int shape
    if area < CIRCLE:
        return board.taken[area] != (1 << MARKET_SPACES) - 1 and affordable(board.shown, area, seat.coins) != 0
    if area == CIRCLE:
        return possible_builds(board, seat) != 0
    if area == BANK:
        return best_cash(board) != 0
    if area == SPIES:
        for shape in range(SHAPES if cheapest_bribe(board) else 0):
            if affordable(board.piled, shape, seat.coins - cheapest_bribe(board)):
                return True
        return False
    return area == COFFER or not board.taken[area]


cdef inline bint takes_pairs(const Board* board, int area) noexcept nogil:
    return board.colours[area] != NO_BUYER and board.seats[board.turn].hand_size >= 2


# The ways to send from a known hand to an open area.
cdef inline void add_sends(const Board* board, int area, ActionList* actions) noexcept nogil:
    cdef const uint8_t* hand = &board.seats[board.turn].hand[0]
    cdef int first, second, colour = board.colours[area]
    for first in range(COLOURS):
        if hand[first] and (colour == NO_BUYER or colour == first):
            add(actions, encode(SEND, area, first, NO_BUYER))
    if not takes_pairs(board, area) or (hand[colour] and not board.options.free_pairs):
        return
    for first in range(COLOURS):
        for second in range(first, COLOURS if hand[first] else 0):
            if hand[second] > (second == first):
                add(actions, encode(SEND, area, first, second))


# Whether a hand that the viewer cannot see could make a send that suits its area.
cdef inline bint could_send(const Board* board, Action send) noexcept nogil:
    cdef Board after = board[0]
    cdef Seat* seat = &after.seats[board.turn]
    cdef int index, colour
    if third_of(send) != NO_BUYER and not board.options.free_pairs:
        seat.lacks |= 1 << board.colours[first_of(send)]
    # A `?` stays in the hand here, since it too must be a buyer that the seat may hold.
    for index in range(2):
        colour = third_of(send) if index else second_of(send)
        if colour < COLOURS:
            if seat.lacks >> colour & 1 or not after.unseen[colour]:
                return False
            after.unseen[colour] -= 1
            seat.hand_size -= 1
    return can_fill_hands(&after)


cdef inline void add_hidden_sends(const Board* board, int area, ActionList* actions) noexcept nogil:
    cdef int colour
    if area == COFFER:
        add(actions, encode(SEND, area, UNKNOWN, NO_BUYER))
        return
    for colour in range(COLOURS):
        if board.colours[area] in (NO_BUYER, colour) and could_send(board, encode(SEND, area, colour, NO_BUYER)):
            add(actions, encode(SEND, area, colour, NO_BUYER))
    if takes_pairs(board, area) and could_send(board, encode(SEND, area, UNKNOWN, UNKNOWN)):
        add(actions, encode(SEND, area, UNKNOWN, UNKNOWN))


# A view may name the buyers that another seat lays face down, as when they are shown by accident.
cdef inline bint allows_unlisted(const void* state, Action move) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int area = first_of(move), first = second_of(move), second = third_of(move)
    if board.phase != SENDING or sees_hand(board, board.turn) or move != encode(SEND, area, first, second):
        return False
    if area == COFFER:
        return first < COLOURS and second == NO_BUYER and could_send(board, move)
    return (
        area < CALIPH and first <= second < COLOURS and takes_pairs(board, area)
        and is_open(board, &board.seats[board.turn], area) and could_send(board, move)
    )


cdef inline void add_choices(const Board* board, ActionList* actions) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef int index, space, builds
    if board.area < CIRCLE:
        for index in range(board.area * PER_SHAPE, (board.area + 1) * PER_SHAPE):
            if board.shown[index] and PRICES[colour_of(index)] <= seat.coins:
                add(actions, encode(BUY, index, 0, 0))
    elif board.area == CIRCLE:
        builds = possible_builds(board, seat)
        for index in range(1, PLOTS + 1):
            if builds >> index & 1:
                add(actions, encode(BUILD, index, 0, 0))
    elif board.area == BANK:
        for space in range(board.options.bank_count):
            if not board.taken[<int>BANK] >> space & 1:
                add(actions, encode(CASH, board.options.bank[space], 0, 0))
    else:
        for space in range(2):
            for index in range(0 if board.taken[<int>SPIES] >> space & 1 else SECTIONS):
                if board.piled[index] and SPY_COSTS[space] + PRICES[colour_of(index)] <= seat.coins:
                    add(actions, encode(BRIBE, SPY_COSTS[space], index, 0))


cdef inline void add_build_steps(const Board* board, ActionList* actions) noexcept nogil:
    cdef const Seat* seat = &board.seats[board.turn]
    cdef const Tower* towers = board.towers + first_tower(board, board.turn)
    cdef Parts parts = parts_of(seat)
    cdef int colour, variant, base, turret, section, number
    for colour in range(COLOURS):
        for variant in range(4 if can_found(parts, colour, board.to_build) else 0):
            base, turret = section_of(BASE, colour, variant >> 1), section_of(TURRET, colour, variant & 1)
            if seat.stock[base] and seat.stock[turret]:
                add(actions, encode(FOUND, base, turret, 0))
        for variant in range(4 if can_add(parts, colour, board.to_build) else 0):
            section = section_of(TRUNK + (variant >> 1), colour, variant & 1)
            for number in range(seat.tower_count if seat.stock[section] else 0):
                if towers[number].colour == colour:
                    add(actions, encode(ADD, section, number, 0))


cdef inline void legal_actions(const void* state, ActionList* actions) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int area
    if board.phase == CHOOSING:
        add_choices(board, actions)
    elif board.phase == BUILDING:
        add_build_steps(board, actions)
    else:
        for area in range(AREAS):
            if not is_open(board, &board.seats[board.turn], area):
                continue
            if sees_hand(board, board.turn):
                add_sends(board, area, actions)
            else:
                add_hidden_sends(board, area, actions)
