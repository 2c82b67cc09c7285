# What a seat sees, and deals that fit it.
from libc.stdint cimport uint8_t

from damask_ai.fastcore.asara.types cimport (
    ANY_COLOUR, BUYER, COFFER, COLOURS, NO_BUYER, ONLOOKER, REFEREE, SEND, UNKNOWN, Board, Seat, encode, first_of,
    full_hand, kind_of, sees_hand, third_of,
)
from damask_ai.fastcore.bits cimport popcount8
from damask_ai.fastcore.game cimport Action, require
from damask_ai.fastcore.rng cimport Rng, random_below


cdef inline bint is_face_down(Action send) noexcept nogil:
    return first_of(send) == COFFER or third_of(send) != NO_BUYER


# The seat whose hand is being dealt.
cdef inline int receiver(const Board* board) noexcept nogil:
    cdef int seat = 0
    while seat < board.options.players - 1 and board.seats[seat].hand_size == full_hand(board):
        seat += 1
    return seat


cdef inline Action observe(const void* state, Action move, int seat) noexcept nogil:
    cdef const Board* board = <const Board*>state
    if kind_of(move) == BUYER and receiver(board) != seat:
        return encode(BUYER, UNKNOWN, 0, 0)
    if kind_of(move) == SEND and board.turn != seat and is_face_down(move):
        return move & ~encode(0, 0, 63, 63) | encode(0, 0, UNKNOWN, NO_BUYER if first_of(move) == COFFER else UNKNOWN)
    return move


cdef inline void hide(void* state, int viewer) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Seat* seat
    cdef int index, colour
    board.viewer = viewer if sees_hand(board, viewer) else ONLOOKER
    for index in range(board.options.players):
        seat = &board.seats[index]
        for colour in range(COLOURS if index != viewer else 0):
            board.unseen[colour] += seat.hand[colour] + seat.face_down[colour]
            seat.hand[colour] = seat.face_down[colour] = 0


cdef inline int count_among(const uint8_t* buyers, int colours) noexcept nogil:
    cdef int colour, count = 0
    for colour in range(COLOURS):
        count += (colours >> colour & 1) * buyers[colour]
    return count


# The colour of a uniform one of the buyers of those colours; NO_BUYER if there is none.
cdef inline int pick_buyer(const uint8_t* buyers, int colours, Rng* rng) noexcept nogil:
    cdef int colour, below = 0, picked = 0, total = count_among(buyers, colours)
    cdef int place = random_below(rng, total)
    for colour in range(COLOURS - 1):
        below += (colours >> colour & 1) * buyers[colour]
        picked += below <= place
    return picked if total else NO_BUYER


# Hall's condition: no set of hidden hands needs more buyers than there are of the colours that it may hold.
cdef inline bint can_fill_hands(const Board* board) noexcept nogil:
    cdef int group, seat, needed, colours
    for group in range(1, 1 << board.options.players):
        needed = colours = 0
        for seat in range(board.options.players):
            if group >> seat & 1 and not sees_hand(board, seat):
                needed += board.seats[seat].hand_size
                colours |= ~board.seats[seat].lacks
        if needed > count_among(board.unseen, colours):
            return False
    return True


# Those that lack the most colours go first. Returns False if one still runs out of buyers.
cdef inline bint fill_hands(Board* board, Rng* rng) noexcept nogil:
    cdef Seat* seat
    cdef int lacked, index, colour, _dealt
    for lacked in range(COLOURS, -1, -1):
        for index in range(board.options.players):
            seat = &board.seats[index]
            if index == board.viewer or popcount8(seat.lacks) != lacked:
                continue
            for _dealt in range(seat.hand_size):
                colour = pick_buyer(board.unseen, ~seat.lacks, rng)
                if colour == NO_BUYER:
                    return False
                board.unseen[colour] -= 1
                seat.hand[colour] += 1
    return True


cdef inline void empty_hidden_hands(Board* board) noexcept nogil:
    cdef int index, colour
    for index in range(board.options.players):
        for colour in range(COLOURS if index != board.viewer else 0):
            board.unseen[colour] += board.seats[index].hand[colour]
            board.seats[index].hand[colour] = 0


# No move is legal that leaves the hands impossible to fill, so the loop ends.
cdef inline void determinize(void* state, Rng* rng) noexcept nogil:
    cdef Board* board = <Board*>state
    cdef Seat* seat
    cdef int index, colour, _dealt
    if board.viewer == REFEREE:
        return
    require(can_fill_hands(board), "a view's hands can be filled")
    while not fill_hands(board, rng):
        empty_hidden_hands(board)
    for index in range(board.options.players):
        seat = &board.seats[index]
        for _dealt in range(seat.face_down_count - count_among(seat.face_down, ANY_COLOUR)):
            colour = pick_buyer(board.unseen, ~seat.lacks, rng)
            # It may have gone to the coffer before the seat ran out of its colour.
            colour = pick_buyer(board.unseen, ANY_COLOUR, rng) if colour == NO_BUYER else colour
            board.unseen[colour] -= 1
            seat.face_down[colour] += 1
    board.viewer = REFEREE
