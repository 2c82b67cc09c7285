# The state of a game of Damask, and the encoding of its moves.
from libc.stdint cimport int8_t, int16_t, uint8_t, uint64_t

from damask_ai.fastcore.game cimport Action


cdef enum:
    COLOURS = 6
    PATTERNS = 4
    FAVOUR_KINDS = 10       # The colours, then the patterns.
    HIDDEN_FAVOUR = 10
    DAMASKS = 120           # A damask's number is 4 * (its ordered pair of colours) + its pattern.
    NONE = 255              # No damask, or no fashion tile.
    CUBES_OF_A_COLOUR = 15
    FULL_WHEEL = 26
    LONGEST_RUN = 7
    WHEEL_BUFFER = 64       # The wheel, and enough zeros for a gap to close with one fixed-size copy.
    SEATS = 4
    GUILD = 1               # Its place among the seats of a solo game.
    SEASONS = 3
    SLOTS = 6
    LOOMS = 3
    FIRST_NEEDED = 3
    SECOND_NEEDED = 2
    HAND_LIMIT = 5
    MAX_DUE = 2
    RELIEFS = 2
    GUILD_PAYMENT = 4
    SOLO_TARGET = 36
    # The search's `end` has at most 12^3 ways to fill three looms, and its `mount` 60 ways to finish a
    # loom times 5 ways to pay. Steals, refreshes and swaps add under 72. Legal lists are shorter.
    LONGEST_LIST = 12 * 12 * 12 + LOOMS * 60 * HAND_LIMIT + 72

# The random streams.
cdef enum:
    CUBE_SOURCE, DAMASK_SOURCE, FAVOUR_SOURCE, FASHION_SOURCE

cpdef enum Phase:
    SETUP, DRAFT, OPENING, START, SECOND, EXTRA, GIVING, REFILL, TAX, OVER

# A move:   31     28 27    24 23    20 19    16 15       8 7     0
#          | placed  |   z    |   y    |   x    |  subject |  kind |
#
# A "pair" is 2 bits for a damask's first colour, then 2 for its second.
cpdef enum Kind:
    TAKE       # subject: the cube's index; x: 1 if anticlockwise.
    DRAW       # subject: a damask.
    PLACE      # subject: a damask; x: a colour.
    REFRESH    # subject: the column; x: a favour.
    SWAP       # x, y, z: favours, in order.
    MOUNT      # subject: a damask; x: a pair of colour favours; y: pattern favours; z: 1 + the favour paid.
    STEAL      # subject: the seat robbed; x: a colour.
    DISCARD    # x: a favour.
    END        # In a search action, x, y, z: the pair of cubes placed on each loom first.
    PASS
    PAY
    RELIEF     # x, y: favours, in order.
    KEEP       # subject: a damask.
    GIVE       # subject: a damask.
    CUBE       # x: a colour.
    DAMASK     # subject: a damask.
    FAVOUR     # x: a favour, or HIDDEN_FAVOUR.
    FASHION    # x: a colour or a pattern, numbered as favours are.

# What happens without a move.
cpdef enum Step:
    WAITING        # Nothing: a draw or a decision is awaited, or the game is over.
    LAPSE
    GUILD_TURN
    TAX_PAYMENT
    NEXT_PHASE

ctypedef uint64_t Cubes     # 8 bits of count for each colour.
ctypedef uint64_t Favours   # 6 bits of count for each kind. No total passes 30.

cdef struct DamaskSet:
    uint64_t words[2]

cdef struct Loom:
    uint8_t damask
    uint8_t lacks[2]        # Cubes of its first and of its second colour.

cdef struct Seat:
    Cubes overstock
    Favours favours         # Those whose faces are known.
    int16_t coins
    uint8_t hand_size       # Known and hidden.
    uint8_t hidden
    uint8_t due
    uint8_t loom_count
    Loom looms[LOOMS]       # Oldest first.
    uint8_t last_mounted    # Or NONE.
    uint8_t mounted_count
    uint8_t colours         # A bit for each colour among the mounted damasks.
    uint8_t patterns

cdef struct Board:
    int8_t mover
    uint8_t owed            # The Kind of draw, when chance moves.
    uint8_t phase
    uint8_t turn
    uint8_t season          # From 0.
    int8_t to_spoke
    uint8_t to_tax
    uint8_t taxing
    uint8_t reliefs
    uint8_t offer
    uint8_t players
    uint8_t seasons
    uint8_t spokes
    uint8_t passes
    uint8_t slots
    uint8_t gaps            # Empty slots.
    uint8_t wheel_size
    uint8_t pile_size       # Of the favour pile.
    uint8_t fashion_colours[SEASONS]
    uint8_t fashion_patterns[SEASONS]
    uint8_t supply[SLOTS]
    Cubes bag
    Favours unseen          # The pile, and every hidden favour.
    Favours favour_discards
    DamaskSet damask_bag
    DamaskSet damask_discards
    uint8_t wheel[WHEEL_BUFFER]
    Seat seats[SEATS]
    uint8_t mounted_before[DAMASKS]   # For a mounted damask, the one that its seat mounted before it.


# The tables are C constants, so that no module has to fill them or reach them through a pointer.
cdef extern from *:
    """
    #define DAMASK_PATTERNS(F, a, b) F(a, b), F(a, b), F(a, b), F(a, b)
    #define DAMASK_FIRST(F, a, b, c, d, e, f) DAMASK_PATTERNS(F, a, b), DAMASK_PATTERNS(F, a, c), \\
        DAMASK_PATTERNS(F, a, d), DAMASK_PATTERNS(F, a, e), DAMASK_PATTERNS(F, a, f)
    /* F(first colour, second colour) for each damask, in the order of their numbers. */
    #define DAMASK_EACH(F) \\
        DAMASK_FIRST(F, 0, 1, 2, 3, 4, 5), DAMASK_FIRST(F, 1, 0, 2, 3, 4, 5), DAMASK_FIRST(F, 2, 0, 1, 3, 4, 5), \\
        DAMASK_FIRST(F, 3, 0, 1, 2, 4, 5), DAMASK_FIRST(F, 4, 0, 1, 2, 3, 5), DAMASK_FIRST(F, 5, 0, 1, 2, 3, 4)
    #define DAMASK_AS_PAIR(a, b) {a, b}
    #define DAMASK_AS_BITS(a, b) (1 << a | 1 << b)
    static CYTHON_UNUSED const unsigned char DAMASK_COLOURS[120][2] = {DAMASK_EACH(DAMASK_AS_PAIR)};
    static CYTHON_UNUSED const unsigned char COLOUR_BITS[120] = {DAMASK_EACH(DAMASK_AS_BITS)};
    static CYTHON_UNUSED const unsigned char BIT_COUNTS[64] = {
        0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5,
        1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5, 2, 3, 3, 4, 3, 4, 4, 5, 3, 4, 4, 5, 4, 5, 5, 6};
    """
    const uint8_t DAMASK_COLOURS[DAMASKS][2]   # A damask's first and second colour.
    const uint8_t COLOUR_BITS[DAMASKS]         # The same, as a set.
    const uint8_t BIT_COUNTS[1 << COLOURS]     # The popcount of a set of colours or of patterns.


cdef inline int pattern_of(int damask) noexcept nogil:
    return damask & (PATTERNS - 1)


cdef inline Action encode(int kind, int subject, int x, int y, int z) noexcept nogil:
    return kind | subject << 8 | x << 16 | y << 20 | z << 24


cdef inline int kind_of(Action move) noexcept nogil:
    return move & 255


cdef inline int subject_of(Action move) noexcept nogil:
    return move >> 8 & 255


# Field 0 is x, 1 is y, 2 is z and 3 is `placed`: the pair of cubes that a search's `mount` places first.
cdef inline int field(Action move, int index) noexcept nogil:
    return move >> (16 + 4 * index) & 15


cdef inline int pair(int first, int second) noexcept nogil:
    return first | second << 2
