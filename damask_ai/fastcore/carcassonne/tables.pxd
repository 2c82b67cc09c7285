# What `tiles.py` says, arranged for speed. `tables.pyx` fills it once, on import.
from libc.stdint cimport uint8_t

from damask_ai.fastcore.carcassonne.types cimport (
    KINDS, PORTS, SEATS, SPOTS, TERRAINS, TILE_SEGMENTS, Board, Feature, Set,
)


# A field segment, and a city segment beside it.
cdef struct Border:
    uint8_t field
    uint8_t city

# The segments of one kind of tile.
cdef struct Layout:
    int first_copy                      # In a Set of tiles in the bag.
    int count                           # Of segments.
    uint8_t spots[TILE_SEGMENTS]
    int border_count
    Border borders[TILE_SEGMENTS]
    uint8_t segment_of_spot[SPOTS]
    Feature alone[TILE_SEGMENTS]        # Each segment before it joins anything, without its members.
    uint8_t rotations[256]              # For each pattern, a bit for each legal rotation.

# A kind, turned.
cdef struct Face:
    uint8_t pattern
    uint8_t segment_at[PORTS]

# The ports of a pattern. A side that is all field needs only one of its halves.
cdef struct PortList:
    uint8_t count
    uint8_t sides
    uint8_t ports[PORTS]
    uint8_t first_alike[PORTS]   # For each, the first place in the list that may have the same terrain.

cdef Layout LAYOUTS[KINDS]
cdef Face FACES[4 * KINDS]
cdef PortList PORT_LISTS[256]

# For a space's pattern: the tiles that fit it; that also lead the city or road at a side to no other
# space; that also join two ports; that also show a terrain at a side.
cdef Set FITTING[256]
cdef Set CLOSING[256][4]
cdef Set JOINING[256][PORTS][PORTS]
cdef Set SHOWING[256][4][TERRAINS]
cdef Set WITH_CLOISTER

cdef enum:
    ODDS_STEPS = 96

cdef float ODDS[SEATS + 1][ODDS_STEPS]   # By the number of seats; see `odds`.

cdef extern from *:
    """
    CYTHON_UNUSED static const int STEP_X[] = {0, 1, 0, -1};
    CYTHON_UNUSED static const int STEP_Y[] = {-1, 0, 1, 0};
    CYTHON_UNUSED static const unsigned char SIDE_OF[] = {0, 1, 2, 3, 0, 0, 1, 1, 2, 2, 3, 3};
    CYTHON_UNUSED static const unsigned char FACING[] = {2, 3, 0, 1, 9, 8, 11, 10, 5, 4, 7, 6};
    """
    const int STEP_X[4]            # From a cell to its neighbour at each side.
    const int STEP_Y[4]
    const uint8_t SIDE_OF[PORTS]
    const uint8_t FACING[PORTS]    # The neighbour's port that each port meets.


cdef inline int edge_at(int pattern, int side) noexcept nogil:
    return pattern >> 2 * side & 3


# The chance that one seat draws any of so many thirds of a tile.
cdef inline float odds(const Board* board, int thirds) noexcept nogil:
    return ODDS[board.players][min(thirds, ODDS_STEPS - 1)]
