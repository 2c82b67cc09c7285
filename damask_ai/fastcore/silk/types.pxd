# The state, and how moves are coded.
from libc.stdint cimport int16_t, uint64_t, uint8_t

from damask_ai.fastcore.game cimport Action


# A set of tiles or of corners. A *place* is ROW * row + column, and a corner has the place of the tile to its
# south-east. No board is ROW wide, so a shift by one never carries a tile into the next row.
ctypedef uint64_t Bits

cdef enum:
    SEATS = 4
    ROW = 8
    TILE_PLACES = 5 * ROW
    NOWHERE = 63
    WORMS = 15
    WORMS_AFTER_FLOCK = 8
    TILE_ROOM = 3
    NURSERIES = 4
    LONG_SEGMENT = 5
    LARGE_ENCLOSURE = 3
    MOST_ACTIONS = 256

cdef enum:
    NORTH, EAST, SOUTH, WEST, DIRECTIONS

cdef enum:
    DRY, NORMAL, LEAFY, PASTURES

# Each kind bumps the next, round the circle. Figure 2 * seat + kind is a seat's, and the last is the Ookami.
cdef enum:
    SHEPHERD, MASTIFF, OOKAMI, KINDS

cdef enum:
    THE_OOKAMI = 2 * SEATS
    FIGURES

cdef enum:
    WORMS_MARKER, WALL_MARKER, ENCLOSURE_MARKER, NURSERIES_MARKER, MARKERS

cdef enum:
    SETUP, FLOCK, CAMP, HATCH, ROLLING, DIE, ACT, BUMPING, PUSHING, OVER

cdef enum:
    RAISING = 1
    HERDING, WALLING, BUILDING, GRAZING, PROWLING, FACES

# The tiles that have a wall to the west, and to the north. As corners, they are each wall's north or west end.
cdef struct Walls:
    Bits west
    Bits north

cdef struct Board:
    Bits pastures[PASTURES]
    Bits barren
    Walls walls
    Bits enclosed                # Tiles that walls cut off from the rim.
    Bits nurseries[SEATS]
    Bits flocks[SEATS]           # Tiles with a worm of the seat.
    Bits full                    # Tiles with TILE_ROOM worms.
    Bits figures[KINDS]
    Bits stepped                 # The figures that have stepped, while one is bumped.
    int16_t points[SEATS]
    uint8_t herds[TILE_PLACES]   # A *herd* counts worms, in two bits for each seat.
    uint8_t supply[SEATS]
    uint8_t captured[SEATS]
    uint8_t places[FIGURES]
    uint8_t holders[MARKERS]     # A seat plus 1.
    uint8_t dice[2]              # Those unused, the higher first.
    uint8_t den
    uint8_t phase
    uint8_t turn
    uint8_t round                # From 1.
    uint8_t closer               # The seat that triggered the end, plus 1.
    uint8_t face                 # In ACT.
    uint8_t bumped               # The figure in BUMPING, and the herd in PUSHING.
    uint8_t source               # The tile that the herd is leaving.
    # The options.
    uint8_t players
    uint8_t values[PASTURES]
    uint8_t marker_points[MARKERS]
    uint8_t start_points
    uint8_t dice_wrap
    uint8_t owners_are_paid
    uint8_t round_limit

# A legal action or a draw is one *step*: a verb and its object, which is a place unless this says otherwise.
# A search action is up to three steps, the first in the lowest bits. PUSH is the lowest verb, so that three fit.
cdef enum:
    PUSH = 1       # 4 * seat + direction.
    BUMP           # A direction.
    MOVE           # 4 * kind + direction.
    USE            # 8 * die + face.
    SKIP, RESCUE   # Nothing.
    WORM, WEST_WALL, NORTH_WALL, NURSERY, REGROW, GRAZE, PUT_SHEPHERD, PUT_MASTIFF, DEN
    TILE           # A pasture.
    ROLL           # A face.
    VERBS

cdef enum:
    OBJECT_BITS = 6
    STEP_BITS = 11


cdef inline Action step_of(int verb, int target) noexcept nogil:
    return verb << OBJECT_BITS | target


cdef inline Action first_step(Action action) noexcept nogil:
    return action & (1 << STEP_BITS) - 1


cdef inline int verb_of(Action action) noexcept nogil:
    return first_step(action) >> OBJECT_BITS


cdef inline int object_of(Action action) noexcept nogil:
    return action & (1 << OBJECT_BITS) - 1
