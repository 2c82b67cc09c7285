# The buckets that the features of states and of actions share. They are wider for larger numbers, so that each of
# the network's features is seen often.
from libc.stdint cimport uint8_t

from damask_ai.fastcore.buckets cimport clip


cdef enum:
    POINTS = 13                      # Buckets of points,
    SIGNED_POINTS = 2 * POINTS - 1
    TILE_COUNTS = 8                  # of tiles left that would serve,
    STAGES = 6                       # of a seat's turns left,
    AMOUNTS = 4                      # and of anything else: none, one, a few or many.

# Each table gives the bucket of a number, and its last entry serves all larger numbers.
cdef enum:
    POINT_ENTRIES = 30
    TILE_ENTRIES = 15
    STAGE_ENTRIES = 27

cdef extern from *:
    """
    static const unsigned char POINT_TABLE[] = {
        0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 11, 11, 11, 11, 11, 11, 11, 12};
    static const unsigned char TILE_TABLE[] = {0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7};
    static const unsigned char STAGE_TABLE[] = {
        0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5};
    """
    const uint8_t POINT_TABLE[POINT_ENTRIES]
    const uint8_t TILE_TABLE[TILE_ENTRIES]
    const uint8_t STAGE_TABLE[STAGE_ENTRIES]


cdef inline int point_bucket(float points) noexcept nogil:
    return POINT_TABLE[clip(<int>(points + <float>0.5), POINT_ENTRIES)]


cdef inline int signed_bucket(float points) noexcept nogil:
    return POINTS - 1 + (point_bucket(points) if points >= 0 else -point_bucket(-points))


cdef inline int tile_bucket(int count) noexcept nogil:
    return TILE_TABLE[clip(count, TILE_ENTRIES)]


cdef inline int stage_of(int turns) noexcept nogil:
    return STAGE_TABLE[clip(turns, STAGE_ENTRIES)]


cdef inline int amount_of(int count) noexcept nogil:
    return (count > 0) + (count > 1) + (count > 3)
