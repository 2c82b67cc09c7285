# The draws that open a year: the markets, and then the hands.
from libc.stdint cimport uint32_t

from damask_ai.fastcore.asara.types cimport (
    ANY_COLOUR, BUYER, COLOURS, DEALING, PER_SHAPE, SECTION, SENDING, SHAPES, UNKNOWN, Board, encode, full_hand,
    sees_hand, shape_of,
)
from damask_ai.fastcore.asara.views cimport pick_buyer, receiver
from damask_ai.fastcore.game cimport HORIZON, MERGED, Action, ActionList, Dealer, add
from damask_ai.fastcore.rng cimport Rng, random_below


cdef enum:
    SECTION_DRAWS, BUYER_DRAWS


cdef inline int sections_owed(const Board* board, int shape) noexcept nogil:
    return min(board.options.market_size - board.shown_count[shape], <int>board.piled_count[shape])


# The first market that is owed a section; SHAPES if none is.
cdef inline int market_to_fill(const Board* board) noexcept nogil:
    cdef int shape = 0
    while shape < SHAPES and not sections_owed(board, shape):
        shape += 1
    return shape


cdef inline void show_section(Board* board, int section) noexcept nogil:
    board.piled[section] -= 1
    board.piled_count[shape_of(section)] -= 1
    board.shown[section] += 1
    board.shown_count[shape_of(section)] += 1


cdef inline void give_buyer(Board* board, int seat, int colour) noexcept nogil:
    board.seats[seat].hand_size += 1
    if colour != UNKNOWN:
        board.unseen[colour] -= 1
        board.seats[seat].hand[colour] += 1
    if board.seats[board.options.players - 1].hand_size == full_hand(board):
        board.phase = SENDING


cdef inline void chance_outcomes(const void* state, ActionList* draws, int* weights) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int index, shape = market_to_fill(board)
    if shape < SHAPES:
        for index in range(shape * PER_SHAPE, (shape + 1) * PER_SHAPE):
            if board.piled[index]:
                weights[draws.count] = board.piled[index]
                add(draws, encode(SECTION, index, 0, 0))
    elif sees_hand(board, receiver(board)):
        for index in range(COLOURS):
            if board.unseen[index]:
                weights[draws.count] = board.unseen[index]
                add(draws, encode(BUYER, index, 0, 0))
    else:
        weights[draws.count] = 1
        add(draws, encode(BUYER, UNKNOWN, 0, 0))


cdef inline int pick_section(const Board* board, int shape, Rng* rng) noexcept nogil:
    cdef int index, below = 0, section = shape * PER_SHAPE, place = random_below(rng, board.piled_count[shape])
    for index in range(PER_SHAPE - 1):
        below += board.piled[shape * PER_SHAPE + index]
        section += below <= place
    return section


cdef inline Action sample_draw(const void* state, Dealer* dealer) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef int shape = market_to_fill(board)
    if shape < SHAPES:
        return encode(SECTION, pick_section(board, shape, &dealer.sources[SECTION_DRAWS]), 0, 0)
    if not sees_hand(board, receiver(board)):
        return encode(BUYER, UNKNOWN, 0, 0)
    return encode(BUYER, pick_buyer(board.unseen, ANY_COLOUR, &dealer.sources[BUYER_DRAWS]), 0, 0)


cdef inline uint32_t deal(void* state, Dealer* dealer, int viewer) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef int shape, seat, _drawn
    if board.phase != DEALING:
        return MERGED
    for shape in range(SHAPES):
        for _drawn in range(sections_owed(board, shape)):
            show_section(board, pick_section(board, shape, &dealer.sources[SECTION_DRAWS]))
    for seat in range(board.options.players):
        for _drawn in range(full_hand(board) - board.seats[seat].hand_size):
            give_buyer(board, seat, pick_buyer(board.unseen, ANY_COLOUR, &dealer.sources[BUYER_DRAWS]))
    return HORIZON
