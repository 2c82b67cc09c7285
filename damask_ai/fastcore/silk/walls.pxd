# Paths along walls, and the regions between them.
from damask_ai.fastcore.bits cimport lowest_bit, popcount
from damask_ai.fastcore.game cimport Action
from damask_ai.fastcore.silk.grid cimport bit, ends_of, has, pop_lowest
from damask_ai.fastcore.silk.pieces cimport all_nurseries
from damask_ai.fastcore.silk.tables cimport Grid, grid_of
from damask_ai.fastcore.silk.types cimport (
    EAST, LARGE_ENCLOSURE, ROW, SOUTH, WEST_WALL, Bits, Board, Walls, object_of, verb_of,
)


cdef enum:
    NO_PATH = 99


cdef inline bint is_walled(Walls walls, int tile, int direction) noexcept nogil:
    return has(walls.west if direction & 1 else walls.north, tile + (direction == EAST) + ROW * (direction == SOUTH))


cdef inline int walls_left(const Board* board) noexcept nogil:
    return grid_of(board).walls - popcount(board.walls.west) - popcount(board.walls.north)


# The one wall that a step builds.
cdef inline Walls wall_of(Action step) noexcept nogil:
    cdef Bits place = bit(object_of(step))
    return Walls(west=place, north=0) if verb_of(step) == WEST_WALL else Walls(west=0, north=place)


cdef inline Walls joined(Walls one, Walls other) noexcept nogil:
    return Walls(west=one.west | other.west, north=one.north | other.north)


# The corners that are one wall away.
cdef inline Bits along(Walls walls, Bits corners) noexcept nogil:
    return (
        (corners & walls.west) << ROW | corners >> ROW & walls.west
        | (corners & walls.north) << 1 | corners >> 1 & walls.north
    )


# The tiles that are one side away, where no wall is between.
cdef inline Bits across(const Grid* grid, Walls walls, Bits tiles) noexcept nogil:
    cdef Bits west = grid.sides.west & ~walls.west, north = grid.sides.north & ~walls.north
    return (tiles & west) >> 1 | tiles << 1 & west | (tiles & north) >> ROW | tiles << ROW & north


# The seat's nurseries, and every corner that walls join to them.
cdef inline Bits network_of(const Board* board, int seat) noexcept nogil:
    cdef Bits reached = board.nurseries[seat], fresh = reached
    while fresh:
        fresh = along(board.walls, fresh) & ~reached
        reached |= fresh
    return reached


cdef inline Bits region_of(const Grid* grid, Walls walls, Bits tiles) noexcept nogil:
    cdef Bits fresh = tiles
    while fresh:
        fresh = across(grid, walls, fresh) & ~tiles
        tiles |= fresh
    return tiles


# Walls from the corners of `front` to the nearest nursery, by a path that keeps off `used`.
cdef inline int distance_to_nursery(Walls walls, Bits nurseries, Bits front, Bits used) noexcept nogil:
    cdef int length = 0
    while not front & nurseries:
        used |= front
        front = along(walls, front) & ~used
        length += 1
        if not front:
            return NO_PATH
    return length


# The fewest walls in two paths with no corner in common, from `head` and `tail` to nurseries. The shortest path
# from one end can block the other, so each path from the head is tried.
cdef inline int shortest_pair(Walls walls, Bits nurseries, Bits head, Bits tail, Bits used) noexcept nogil:
    cdef Bits onward = along(walls, head) & ~(used | tail)
    cdef int best = NO_PATH
    used |= head
    if head & nurseries:
        return distance_to_nursery(walls, nurseries, tail, used)
    while onward:
        best = min(best, 1 + shortest_pair(walls, nurseries, bit(pop_lowest(&onward)), tail, used))
    return best


# Of the shortest segment that a new wall would be part of, or 0.
cdef inline int segment_length(const Board* board, Walls wall) noexcept nogil:
    cdef Bits nurseries = all_nurseries(board), ends = ends_of(wall), head = wall.west | wall.north
    if ends & ~(nurseries | ends_of(board.walls)):
        return 0
    cdef int length = shortest_pair(board.walls, nurseries, head, ends ^ head, 0)
    return 0 if length >= NO_PATH else length + 1


cdef inline Bits enclosed_with(const Board* board, Walls wall) noexcept nogil:
    cdef const Grid* grid = grid_of(board)
    if ends_of(wall) & ~ends_of(board.walls):
        return board.enclosed
    return grid.tiles & ~region_of(grid, joined(board.walls, wall), grid.rim)


# Removes one region from `enclosed`, and returns it.
cdef inline Bits take_region(const Grid* grid, Walls walls, Bits* enclosed) noexcept nogil:
    cdef Bits region = region_of(grid, walls, bit(lowest_bit(enclosed[0])))
    enclosed[0] ^= region
    return region


cdef inline bint has_large_region(const Grid* grid, Walls walls, Bits enclosed) noexcept nogil:
    while enclosed:
        if popcount(take_region(grid, walls, &enclosed)) >= LARGE_ENCLOSURE:
            return True
    return False
