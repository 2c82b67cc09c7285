# What a seat sees, and deals that fit it.
#
# A seat that has failed to follow a suit holds none of it. To make every deal that fits equally likely, those
# *short* seats are dealt first, each with a number of cards from each suit that is drawn in proportion to the
# deals that have it. The other seats then take any cards.
from libc.string cimport memcpy

from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport MAX_SEATS, Action
from damask_ai.fastcore.rng cimport Rng, random_below, random_fraction
from damask_oh_hell.state cimport (
    DEAL, DECK, RANKS, SUITS, UNKNOWN, WHOLE_DECK, Cards, Seat, Table, encode, nth_card, only, whole_suit,
)


cdef enum:
    SUIT_SIZES = RANKS + 1

cdef struct Shortage:
    int count
    int seats[MAX_SEATS]
    int needs[MAX_SEATS]
    int lacks[MAX_SEATS]
    int spare[SUITS]      # Unseen cards that no short seat has yet been given.
    int strides[SUITS]    # Index `known` by the short seat, and by the spare cards of three suits.
    float known[(MAX_SEATS - 2) * SUIT_SIZES * SUIT_SIZES * SUIT_SIZES]   # Results of `count_deals`, or -1.

# The binomial coefficients, up to the size of the deck.
cdef extern from *:
    """
    static float oh_hell_choose[53][53];
    """
    float CHOOSE "oh_hell_choose"[DECK + 1][DECK + 1]


cdef inline void fill_binomials() noexcept:
    cdef int size, chosen
    for size in range(DECK + 1):
        CHOOSE[size][0] = 1
        for chosen in range(1, size + 1):
            CHOOSE[size][chosen] = CHOOSE[size - 1][chosen - 1] + CHOOSE[size - 1][chosen]


cdef inline Action observe(const void* state, Action move, int seat) noexcept nogil:
    cdef const Table* table = <const Table*>state
    return encode(DEAL, UNKNOWN) if table.phase == DEAL and table.dealt % table.players != seat else move


cdef inline void hide(void* state, int viewer) noexcept nogil:
    cdef Table* table = <Table*>state
    cdef int seat
    for seat in range(table.players):
        if seat != viewer:
            table.unseen |= table.seats[seat].hand
            table.seats[seat].hidden += popcount(table.seats[seat].hand)
            table.seats[seat].hand = 0


cdef inline Cards suits_in(int bits) noexcept nogil:
    cdef Cards cards = 0
    cdef int suit
    for suit in range(SUITS):
        cards |= whole_suit(suit) if bits >> suit & 1 else 0
    return cards


cdef inline void find_shortage(const Table* table, Shortage* short_of) noexcept nogil:
    cdef int seat, suit, index, size = 1
    short_of.count = 0
    for seat in range(table.players):
        short_of.seats[short_of.count] = seat
        short_of.needs[short_of.count] = table.seats[seat].hidden
        short_of.lacks[short_of.count] = table.seats[seat].lacks
        short_of.count += table.seats[seat].hidden != 0 and table.seats[seat].lacks != 0
    for suit in range(SUITS if short_of.count else 0):
        short_of.spare[suit] = popcount(table.unseen & whole_suit(suit))
        short_of.strides[suit] = size
        size *= short_of.spare[suit] + 1
    for index in range((short_of.count - 2) * short_of.strides[3] if short_of.count > 2 else 0):
        short_of.known[index] = -1


# The ways to deal to the short seats from `level` on.
cdef inline float count_deals(Shortage* short_of, int level) noexcept nogil:
    cdef int suit, allowed = 0, index = (level - 1) * short_of.strides[3]
    if level == short_of.count - 1:
        for suit in range(SUITS):
            allowed += 0 if short_of.lacks[level] >> suit & 1 else short_of.spare[suit]
        return CHOOSE[allowed][short_of.needs[level]]
    if level == 0:
        return sum_shapes(short_of, level, NULL, NULL)
    for suit in range(SUITS - 1):
        index += short_of.strides[suit] * short_of.spare[suit]
    if short_of.known[index] < 0:
        short_of.known[index] = sum_shapes(short_of, level, NULL, NULL)
    return short_of.known[index]


# Adds up the deals for each shape of one short seat's hand. Given `rng`, it also draws a shape into `drawn`.
cdef inline float sum_shapes(Shortage* short_of, int level, Rng* rng, int* drawn) noexcept nogil:
    cdef int most[SUITS]
    cdef int shape[SUITS]
    cdef int suit, a, b, c, need = short_of.needs[level]
    cdef float ways, total = 0
    for suit in range(SUITS):
        most[suit] = 0 if short_of.lacks[level] >> suit & 1 else short_of.spare[suit]
    for a in range(max(0, need - most[1] - most[2] - most[3]), min(need, most[0]) + 1):
        for b in range(max(0, need - a - most[2] - most[3]), min(need - a, most[1]) + 1):
            for c in range(max(0, need - a - b - most[3]), min(need - a - b, most[2]) + 1):
                shape[0], shape[1], shape[2], shape[3] = a, b, c, need - a - b - c
                ways = 1
                for suit in range(SUITS):
                    ways *= CHOOSE[short_of.spare[suit]][shape[suit]]
                    short_of.spare[suit] -= shape[suit]
                ways *= count_deals(short_of, level + 1)
                for suit in range(SUITS):
                    short_of.spare[suit] += shape[suit]
                total += ways
                if rng != NULL and ways > 0 and random_fraction(rng) * total <= ways:
                    memcpy(drawn, shape, sizeof(shape))
    return total


cdef inline bint can_be_dealt(const Table* table) noexcept nogil:
    cdef Shortage short_of
    find_shortage(table, &short_of)
    return not short_of.count or count_deals(&short_of, 0) > 0


cdef inline void give(Table* table, Seat* seat, int count, Cards allowed, Rng* rng) noexcept nogil:
    cdef Cards heap = table.unseen & allowed
    cdef int size, first_size = popcount(heap)
    for size in range(first_size, first_size - count, -1):
        heap ^= only(nth_card(heap, random_below(rng, size)))
    heap ^= table.unseen & allowed
    seat.hand |= heap
    seat.hidden -= count
    table.unseen ^= heap


cdef inline void determinize(void* state, Rng* rng) noexcept nogil:
    cdef Table* table = <Table*>state
    cdef Shortage short_of
    cdef int shape[SUITS]
    cdef int level, suit, index
    cdef Seat* seat
    find_shortage(table, &short_of)
    for level in range(short_of.count):
        seat = &table.seats[short_of.seats[level]]
        if level == short_of.count - 1:
            give(table, seat, seat.hidden, ~suits_in(seat.lacks), rng)
            break
        sum_shapes(&short_of, level, rng, shape)
        for suit in range(SUITS):
            give(table, seat, shape[suit], whole_suit(suit), rng)
            short_of.spare[suit] -= shape[suit]
    for index in range(table.players):
        give(table, &table.seats[index], table.seats[index].hidden, WHOLE_DECK, rng)
