"""Fills the tables that `tables.pxd` declares."""
from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.silk.grid cimport around, bit, border_of, corners_of, ends_of, packed
from damask_ai.fastcore.silk.types cimport NORTH, ROW, TILE_PLACES, WEST, Bits, Walls

from damask_ai.fastcore.silk import position as plain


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


cdef void fill_pens() except *:
    cdef Bits tiles, inland, square = corners_of(1)
    cdef int players, place
    shapes = [bit(0) | bit(1), bit(0) | bit(ROW), around(bit(1)) & 7 | bit(1), bit(0) | bit(ROW) | bit(2 * ROW), square]
    shapes += [square ^ bit(place) for place in (0, 1, ROW, ROW + 1)]
    for players in plain.SIZES:
        inland = GRIDS[players].tiles & ~GRIDS[players].rim
        for tiles in [shape << place for shape in shapes for place in range(TILE_PLACES)]:
            if not tiles & ~inland:
                PENS[players][PEN_COUNTS[players]] = Pen(
                    sides=packed(border_of(tiles)),
                    inside=packed(Walls(west=tiles & tiles << 1, north=tiles & tiles << ROW)),
                    posts=ends_of(border_of(tiles)),
                    tiles=popcount(tiles),
                )
                PEN_COUNTS[players] += 1


fill_grids()
fill_pens()
