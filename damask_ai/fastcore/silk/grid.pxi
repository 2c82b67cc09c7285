# The three boards, and sets of their tiles and corners.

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


# Removes the lowest member, and returns it.
cdef inline int take(Bits* members) noexcept nogil:
    cdef int place = lowest_bit(members[0])
    members[0] &= members[0] - 1
    return place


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
