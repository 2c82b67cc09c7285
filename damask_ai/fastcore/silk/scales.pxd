# The buckets that the features of states and of actions share.
from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.buckets cimport clip
from damask_ai.fastcore.silk.pens cimport FAR
from damask_ai.fastcore.silk.pieces cimport herd_size, tile_value, worms_of
from damask_ai.fastcore.silk.types cimport NURSERIES, TILE_ROOM, Bits, Board


cdef enum:
    POINTS = 12
    EXACT_POINTS = 7     # The first buckets of points hold one number each; 7 points go with 6.
    VALUES = 5           # Of a tile: barren, 1, 2, 3, or more.
    LOW_VALUES = 4       # The same, up to 3.
    OTHER_WORMS = 3      # Of other seats on a tile: 0, 1, or more.
    SHARES = 9           # Of a tile's worms between a seat and the rest.
    OWN_SHARES = 6       # The last of them, in which the seat has a worm.
    FEW = 3              # None, one, or more.
    PATH_LENGTHS = 5     # In walls, back to a nursery.
    NURSERY_COUNTS = NURSERIES + 1
    MISSING_WALLS = FAR + 1


cdef inline int point_bucket(int points) noexcept nogil:
    if points <= EXACT_POINTS:
        return clip(points, EXACT_POINTS)
    return EXACT_POINTS + (points > 8) + (points > 10) + (points > 13) + (points > 17)


cdef inline int value_bucket(const Board* board, int tile) noexcept nogil:
    return min(tile_value(board, tile), VALUES - 1)


cdef inline int share_of(int herd, int seat) noexcept nogil:
    cdef int own = worms_of(herd, seat), others = min(herd_size(herd) - own, OTHER_WORMS - 1)
    return SHARES - 1 if own == TILE_ROOM else OTHER_WORMS * own + others


# One of FEW.
cdef inline int few(Bits members) noexcept nogil:
    return clip(popcount(members), FEW)
