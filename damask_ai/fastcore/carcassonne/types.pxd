# The state, and how moves are coded.
from libc.stdint cimport int8_t, uint16_t, uint32_t, uint64_t, uint8_t

from damask_ai.fastcore.game cimport Action


cdef enum:
    SEATS = 6
    KINDS = 65
    TILES = 114
    SEGMENTS = 426
    TILE_SEGMENTS = 8
    FEATURES = SEGMENTS - (TILES - 1)   # Each tile but the first has a segment that joins an older feature.
    SPACES = 2 * TILES + 2
    CLOISTERS = 8
    GOODS = 3
    SPOTS = 64
    # Where features cross a border: a city or road at side 0 to 3, a field at FIRST_HALF + its half.
    PORTS = 12
    FIRST_HALF = 4

# The last three are also a side's two bits in a *pattern*, where 0 is a side without a neighbour.
cdef enum:
    CLOISTER, CITY, ROAD, FIELD, TERRAINS

cdef enum:
    DRAWING, PLACING, CHOOSING_PIECE, OVER

cdef enum:
    NO_PIECE, PASS, FOLLOWER, BIG, BUILDER, PIG, PIECES

# A seat's slots for pieces. Its followers come first.
cdef enum:
    BIG_SLOT = 7
    BUILDER_SLOT = 8
    PIG_SLOT = 9
    SLOTS = 10

# Of 128 tiles or cities.
cdef struct Set:
    uint64_t low
    uint64_t high

# All that scoring needs of a feature. Joining two adds them up.
cdef struct Feature:
    Set members          # The tiles of a city or road; the cities that a field borders.
    uint32_t strengths   # Four bits for each seat.
    uint16_t marks       # Four bits each for wine, grain, cloth and shields.
    uint8_t gaps         # Ports that face a space; for a cloister, empty cells around it. No rule reads a field's.
    uint8_t flags        # The terrain, and BOOSTED.

cdef enum:
    TERRAIN_BITS = 3
    BOOSTED = 4          # It has a cathedral or an inn.
    SHIELD_SHIFT = 12

cdef struct Tile:
    int8_t x
    int8_t y
    uint16_t face        # 4 * kind + rotation.
    uint16_t first       # Segments are numbered in the order laid.

# An empty cell beside a tile.
cdef struct Space:
    int8_t x
    int8_t y
    uint8_t pattern
    uint8_t neighbours[4]   # Tiles, where the pattern has one.

cdef struct Cloister:
    int8_t x
    int8_t y
    uint16_t feature

cdef enum:
    UNSORTED = FIELD   # Points that a given position does not trace to a terrain.

cdef struct Seat:
    uint16_t points[TERRAINS]   # Paid in play. Fields never are, so UNSORTED has their place.
    uint16_t slots[SLOTS]   # 1 + the segment that the piece stands on, or 0.
    uint8_t supply[PIECES]
    uint8_t goods[GOODS]

cdef struct Board:
    uint8_t players
    uint8_t inns_cathedrals
    uint8_t traders_builders
    uint8_t small_city_points
    uint8_t farmers
    uint8_t followers

    uint8_t phase
    uint8_t seat             # Whose turn it is.
    uint8_t drawn            # The kind in hand, while PLACING.
    uint8_t is_second_tile
    uint8_t earned_tile      # While CHOOSING_PIECE: the tile has joined the mover's builder.
    uint8_t bag_size
    uint8_t bag[KINDS]       # Only counts, so there is no order for a search to see.
    Set in_bag               # The same, with a bit for each copy.
    Set completed            # Cities.
    Seat seats[SEATS]

    uint8_t tile_count
    uint8_t space_count
    uint8_t cloister_count
    uint8_t city_count       # Cities are numbered up from 0, so that they fit a Set,
    uint16_t other_count     # and other features down from the last.
    uint16_t segment_count
    Cloister cloisters[CLOISTERS]
    Tile tiles[TILES]
    uint8_t tags[SPACES]     # A hash of each space's cell, to find it by.
    Space spaces[SPACES]
    # A union-find that is kept flat, since a search finds far more often than it joins.
    uint16_t roots[SEGMENTS]
    Feature features[FEATURES]

# A draw is DRAWS | kind. A search action has both a placement and a piece; a legal action has one of them.
#
#   bit 28   27       21-26   18-20   16-17      8-15      0-7
#   DRAWS    PLACES   spot    piece   rotation   y + 128   x + 128
cdef enum:
    ROTATION_SHIFT = 16
    PIECE_SHIFT = 18
    SPOT_SHIFT = 21
    PLACES = 1 << 27
    DRAWS = 1 << 28
    PLACEMENT_BITS = PLACES | (1 << PIECE_SHIFT) - 1
    ORIGIN = 128


cdef inline Action placement(int x, int y, int rotation) noexcept nogil:
    return PLACES | rotation << ROTATION_SHIFT | (y + ORIGIN) << 8 | (x + ORIGIN)


cdef inline Action piece_choice(int piece, int spot) noexcept nogil:
    return spot << SPOT_SHIFT | piece << PIECE_SHIFT


cdef inline int x_of(Action action) noexcept nogil:
    return <int>(action & 255) - ORIGIN


cdef inline int y_of(Action action) noexcept nogil:
    return <int>(action >> 8 & 255) - ORIGIN


cdef inline int rotation_of(Action action) noexcept nogil:
    return action >> ROTATION_SHIFT & 3


cdef inline int piece_of(Action action) noexcept nogil:
    return action >> PIECE_SHIFT & 7


cdef inline int spot_of(Action action) noexcept nogil:
    return action >> SPOT_SHIFT & SPOTS - 1
