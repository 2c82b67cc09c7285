# The state, and the encoding of moves.
from libc.stdint cimport uint16_t, uint8_t

from damask_ai.fastcore.game cimport Action


cdef enum:
    SEATS = 4
    YEARS = 4
    COLOURS = 5           # Of sections, cheapest first. Buyers have five colours of their own.
    SHAPES = 4
    PER_SHAPE = 10   # A section is shape * 10 + colour * 2 + gold.
    SECTIONS = 40
    TOWERS = 20
    BUYERS_OF_COLOUR = 9
    ANY_COLOUR = 31
    MARKET_SPACES = 4
    PLOTS = 7
    BANK_SPACES = 4
    COFFER_COINS = 5
    YEARLY_COINS = 20
    LONGEST_LIST = 1700   # A build of seven sections has at most 1,660 plans, and a few single steps.

# In place of a buyer's colour.
cdef enum:
    UNKNOWN = 5
    NO_BUYER = 6

# In place of a viewer's seat.
cdef enum:
    ONLOOKER = 4
    REFEREE = 5

cdef enum:
    BASE, TRUNK, WINDOW, TURRET

# A market has the number of its shape.
cpdef enum Area:
    BASES, TRUNKS, WINDOWS, TURRETS, CIRCLE, BANK, SPIES, CALIPH, COFFER

cpdef enum Phase:
    DEALING, SENDING, CHOOSING, BUILDING, OVER

cpdef enum Kind:
    SECTION, BUYER, SEND, BUY, CASH, BRIBE, BUILD, FOUND, ADD

cdef enum:
    AREAS = 9
    PLAN = 9              # A kind of search action: all that is left of a build.

cdef struct Options:
    uint8_t players
    uint8_t free_pairs
    uint8_t market_size
    uint8_t bank_count
    uint8_t bank[BANK_SPACES]   # Largest first.
    uint8_t tallest[2]
    uint8_t gold_mix[SHAPES]

cdef struct Tower:
    uint8_t seat
    uint8_t colour
    uint16_t height
    uint16_t windows            # A bit for each section in the order built: the base, the turret, then the rest.
    uint16_t gold

cdef struct Seat:
    uint16_t coins
    uint16_t prestige
    uint8_t stock[SECTIONS]
    uint8_t hand[COLOURS]       # Only the faces that the viewer knows.
    uint8_t face_down[COLOURS]  # The same.
    uint8_t hand_size
    uint8_t face_down_count
    uint8_t lacks               # A bit for each colour that a pair has shown it to be without.
    uint8_t tower_count
    uint8_t gold                # In its towers.
    uint8_t heights[COLOURS]    # Of its tallest tower of each colour.

cdef struct Board:
    Seat seats[SEATS]
    Tower towers[TOWERS]        # By seat, and then in the order founded.
    Options options
    uint8_t shown[SECTIONS]
    uint8_t piled[SECTIONS]
    uint8_t shown_count[SHAPES]
    uint8_t piled_count[SHAPES]
    uint8_t unseen[COLOURS]     # Buyers whose place the viewer does not know; for the referee, those not dealt.
    uint8_t face_up[COLOURS]
    uint8_t colours[AREAS]      # NO_BUYER until a buyer sets it.
    uint8_t taken[AREAS]        # A bit for each space; for the coffer, a count.
    uint8_t paired[AREAS]       # A bit for each space that holds a pair.
    uint8_t senders[AREAS][PLOTS]
    uint8_t tower_count
    uint8_t viewer
    uint8_t year                # From 0.
    uint8_t phase
    uint8_t turn
    uint8_t patron
    uint8_t area                # These two matter only while choosing, and are otherwise zero.
    uint8_t sent_pair
    uint8_t to_build

cdef extern from *:
    """
    CYTHON_UNUSED static const int PRICES[] = {3, 4, 5, 6, 8};
    CYTHON_UNUSED static const int SUPPLY[] = {4, 4, 5, 4};
    CYTHON_UNUSED static const int SPY_COSTS[] = {3, 5};
    """
    const int PRICES[COLOURS]
    const int SUPPLY[SHAPES]   # Sections of each shape in one colour.
    const int SPY_COSTS[2]


cdef inline int section_of(int shape, int colour, int gold) noexcept nogil:
    return shape * PER_SHAPE + colour * 2 + gold


cdef inline int shape_of(int section) noexcept nogil:
    return section // PER_SHAPE


cdef inline int colour_of(int section) noexcept nogil:
    return section % PER_SHAPE // 2


cdef inline int shape_at(const Tower* tower, int level) noexcept nogil:
    return BASE if level == 0 else TURRET if level == 1 else WINDOW if tower.windows >> level & 1 else TRUNK


# Plain and gold together.
cdef inline int count_in(const uint8_t* sections, int shape, int colour) noexcept nogil:
    return sections[section_of(shape, colour, 0)] + sections[section_of(shape, colour, 1)]


# The gold one if there is one.
cdef inline int best_in(const uint8_t* sections, int shape, int colour) noexcept nogil:
    return section_of(shape, colour, sections[section_of(shape, colour, 1)] != 0)


cdef inline int full_hand(const Board* board) noexcept nogil:
    return 11 - board.options.players


cdef inline bint sees_hand(const Board* board, int seat) noexcept nogil:
    return board.viewer == REFEREE or board.viewer == seat


# A move is its kind and up to three operands of six bits:
#   SECTION, BUY: section     BUYER: colour     SEND: area, buyer, the higher buyer of a pair or NO_BUYER
#   CASH: coins     BRIBE: cost, section     BUILD: sections     FOUND: base, turret     ADD: section, tower from 0
# As a search action, SEND may also carry the operand of the BUY, CASH or BUILD that follows it.
cdef inline Action encode(int kind, int first, int second, int third) noexcept nogil:
    return kind << 26 | third << 12 | second << 6 | first


cdef inline int kind_of(Action move) noexcept nogil:
    return move >> 26


cdef inline int first_of(Action move) noexcept nogil:
    return move & 63


cdef inline int second_of(Action move) noexcept nogil:
    return move >> 6 & 63


cdef inline int third_of(Action move) noexcept nogil:
    return move >> 12 & 63


cdef inline Action followed_by(Action send, int operand) noexcept nogil:
    return send | (operand + 1) << 18


cdef inline Action send_alone(Action send) noexcept nogil:
    return send & ~(<Action>63 << 18)


# The choice that a SEND carries, or 0.
cdef inline Action follow_up_of(Action send) noexcept nogil:
    cdef int area = first_of(send), operand = <int>(send >> 18 & 63) - 1
    return 0 if operand < 0 else encode(BUY if area < CIRCLE else BUILD if area == CIRCLE else CASH, operand, 0, 0)


# A PLAN has five bits for each colour: the towers to found, and the sections to add to the tallest.
cdef inline Action plan_part(int colour, int founded, int added) noexcept nogil:
    return (founded << 3 | added) << 5 * colour


cdef inline int founded_in(Action plan, int colour) noexcept nogil:
    return plan >> (5 * colour + 3) & 3


cdef inline int added_in(Action plan, int colour) noexcept nogil:
    return plan >> 5 * colour & 7
