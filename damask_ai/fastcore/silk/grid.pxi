# The three boards, and sets of their tiles and corners.

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static int silk_lowest(unsigned long long bits) { unsigned long at; _BitScanForward64(&at, bits); return at; }
    #else
    #define silk_lowest __builtin_ctzll
    #endif
    """
    # Of a set that is not empty.
    int lowest "silk_lowest"(Bits bits) noexcept nogil

cdef struct Grid:
    Bits tiles
    Bits rim
    Bits edges[DIRECTIONS]                    # The tiles that have the rim that way.
    Bits corners                              # All but the board's own four.
    Walls sides                               # Where a wall may lie.
    uint8_t steps[TILE_PLACES][DIRECTIONS]    # The next tile, round the rim.
    int walls
    int target

cdef Grid GRIDS[SEATS + 1]   # By the number of players.
cdef int PASTURE_COPIES[PASTURES]


cdef inline const Grid* grid_of(const Board* board) noexcept nogil:
    return &GRIDS[board.players]


cdef inline Bits bit(int place) noexcept nogil:
    return <Bits>1 << place


cdef inline bint has(Bits members, int place) noexcept nogil:
    return members >> place & 1


cdef inline int size_of(Bits bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return (bits + (bits >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


# Removes the lowest member, and returns it.
cdef inline int take(Bits* members) noexcept nogil:
    cdef int place = lowest(members[0])
    members[0] &= members[0] - 1
    return place


cdef inline int pick(Bits members, Rng* rng) noexcept nogil:
    cdef int _skipped
    for _skipped in range(random_below(rng, size_of(members))):
        members &= members - 1
    return lowest(members)


# The next three may stray off the board.
cdef inline Bits around(Bits places) noexcept nogil:
    return places << 1 | places >> 1 | places << ROW | places >> ROW


cdef inline Bits corners_of(Bits tiles) noexcept nogil:
    tiles |= tiles << 1
    return tiles | tiles << ROW


cdef inline Bits tiles_at(Bits corners) noexcept nogil:
    corners |= corners >> 1
    return corners | corners >> ROW


cdef void fill_grids() except *:
    cdef Grid* grid
    cdef int column, row, columns, rows, direction, place
    for pasture, copies in enumerate(plain.PASTURE_COPIES):
        PASTURE_COPIES[pasture] = copies
    for players, size in plain.SIZES.items():
        grid = &GRIDS[players]
        columns, rows, grid.walls, grid.target = size
        for row in range(rows):
            for column in range(columns):
                place = ROW * row + column
                grid.tiles |= bit(place)
                for direction, (across, down) in enumerate(plain.OFFSETS):
                    grid.steps[place][direction] = ROW * ((row + down) % rows) + (column + across) % columns
                    if not (0 <= row + down < rows and 0 <= column + across < columns):
                        grid.edges[direction] |= bit(place)
                        grid.rim |= bit(place)
        grid.sides = Walls(west=grid.tiles & ~grid.edges[WEST], north=grid.tiles & ~grid.edges[NORTH])
        grid.corners = corners_of(grid.tiles) & ~((bit(0) | bit(columns)) * (bit(0) | bit(ROW * rows)))
