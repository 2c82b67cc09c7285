# The buckets that the features of states and of actions share.
from damask_ai.fastcore.asara.scoring cimport buyers_of
from damask_ai.fastcore.asara.types cimport NO_BUYER, PLOTS, SEATS, YEARS, Board
from damask_ai.fastcore.buckets cimport clip_signed


cdef enum:
    STAGES = 9           # Two for each of the first three years, and three for the last.
    HALF_HAND = 4        # With no more buyers than this, a seat is in the second stage of a year.
    LEADS = 9            # Over a rival, from -4 to 4.
    PURSES = 24          # Coins: exact below SMALL_PURSE, by twos below LARGE_PURSE, and then by fours.
    SMALL_PURSE = 12
    LARGE_PURSE = 24
    PLAYER_COUNTS = SEATS - 1
    HANDS = 10           # Buyers in a hand: exactly,
    SHORT_HANDS = 6      # and up to 5.
    BUILDS = PLOTS + 1   # Sections in one build.
    # For counts where only the first few matter.
    UP_TO_2 = 3
    UP_TO_3 = 4
    UP_TO_4 = 5
    UP_TO_7 = 8
    UP_TO_11 = 12

# How a seat could enter an area. In the last two it holds one buyer, or more, of the area's colour.
cdef enum:
    SHUT, WITH_PAIR, WITH_ANY, WITH_ONE, WITH_MORE, ACCESSES


cdef inline int stage_of(const Board* board, int seat) noexcept nogil:
    cdef int buyers = buyers_of(board, seat)
    return 2 * board.year + (buyers <= HALF_HAND) + (board.year == YEARS - 1 and buyers <= 1)


cdef inline int lead_of(int own, int rival) noexcept nogil:
    return clip_signed(own - rival, LEADS)


cdef inline int purse_of(int coins) noexcept nogil:
    if coins < SMALL_PURSE:
        return coins
    if coins < LARGE_PURSE:
        return (SMALL_PURSE + coins) // 2
    return min(SMALL_PURSE // 2 + (LARGE_PURSE + coins) // 4, PURSES - 1)


cdef inline int access_to(const Board* board, int seat, int area) noexcept nogil:
    cdef int colour = board.colours[area], buyers = buyers_of(board, seat)
    if colour == NO_BUYER:
        return WITH_ANY if buyers else SHUT
    if board.seats[seat].hand[colour]:
        return WITH_MORE if board.seats[seat].hand[colour] > 1 else WITH_ONE
    return WITH_PAIR if buyers >= 2 else SHUT
