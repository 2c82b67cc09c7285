# The state, the moves, and sets of cards.
from libc.stdint cimport uint8_t, uint64_t

from damask_ai.fastcore.bits cimport lowest_bit, popcount
from damask_ai.fastcore.game cimport MAX_SEATS, Action, ActionList, add
from damask_ai.fastcore.rng cimport Rng, random_below


cdef enum:
    SUITS = 4
    RANKS = 13
    DECK = 52
    SUIT_SHIFT = 4      # A card is 16 * its suit + its rank.
    UNKNOWN = 63        # The face of a card that was not seen, and no card at all.
    NO_BID = -1
    BONUS = 10          # For taking exactly the tricks that were bid.

# A move is 256 * its kind + a number or a card. The kinds come in this order, and so name the phases too.
cdef enum:
    TRICKS, DEALER, DEAL, TRUMP, BID, PLAY, OVER

ctypedef uint64_t Cards   # A bit for each card.

cdef struct Seat:
    Cards hand          # Those whose faces are known.
    short hidden        # How many more it holds.
    short lacks         # A bit for each suit that it has failed to follow.
    short bid
    short taken
    short card          # In the trick on the table.

cdef struct Table:
    Cards unseen        # The stock, and every hidden card.
    Cards gone          # The turned card, and all that have been played.
    short players
    short tricks        # 0 until it is drawn.
    short phase
    short mover
    short dealer
    short trump         # The turned card.
    short dealt
    short left          # Tricks that are not yet complete.
    short leader
    short winner        # Of the trick on the table, so far.
    Seat seats[MAX_SEATS]

# A .pxd file cannot define a variable, so the wide constants and the lookup table are C.
cdef extern from *:
    """
    static unsigned char oh_hell_nth_bit[256][8];
    """
    const Cards EACH_BYTE "0x0101010101010101ULL"
    const Cards WHOLE_DECK "0x1FFF1FFF1FFF1FFFULL"
    uint8_t NTH_BIT "oh_hell_nth_bit"[256][8]


cdef inline void fill_nth_bits() noexcept:
    cdef int byte, place, count
    for byte in range(256):
        count = 0
        for place in range(8):
            NTH_BIT[byte][count] = place
            count += byte >> place & 1


cdef inline Action encode(int kind, int subject) noexcept nogil:
    return kind << 8 | subject


cdef inline Cards only(int card) noexcept nogil:
    return <Cards>1 << card


cdef inline Cards whole_suit(int suit) noexcept nogil:
    return <Cards>0x1FFF << (suit << SUIT_SHIFT)


cdef inline int suit_of(int card) noexcept nogil:
    return card >> SUIT_SHIFT


# Each byte of the result counts the cards in that byte and those below it.
cdef inline uint64_t running_counts(Cards cards) noexcept nogil:
    cards -= cards >> 1 & 0x55 * EACH_BYTE
    cards = (cards & 0x33 * EACH_BYTE) + (cards >> 2 & 0x33 * EACH_BYTE)
    return (cards + (cards >> 4) & 0x0F * EACH_BYTE) * EACH_BYTE


# Counts from 0. Unlike the loop in `bits.random_bit`, it has no branch for the processor to guess wrong.
cdef inline int nth_card(Cards cards, uint64_t index) noexcept nogil:
    cdef uint64_t counts = running_counts(cards)
    cdef uint64_t passed = ((index | 0x80) * EACH_BYTE - counts) >> 7 & EACH_BYTE
    cdef int shift = 8 * <int>(passed * EACH_BYTE >> 56)
    return shift + NTH_BIT[cards >> shift & 255][index - (counts << 8 >> shift & 255)]


cdef inline int random_card(Cards cards, Rng* rng) noexcept nogil:
    return nth_card(cards, random_below(rng, popcount(cards)))


cdef inline void add_cards(ActionList* actions, int kind, Cards cards) noexcept nogil:
    while cards:
        add(actions, encode(kind, lowest_bit(cards)))
        cards &= cards - 1


cdef inline int next_seat(const Table* table, int seat) noexcept nogil:
    return 0 if seat + 1 == table.players else seat + 1
