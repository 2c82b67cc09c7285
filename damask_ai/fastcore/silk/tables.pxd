# The three boards, and the pens that each has room for. `tables.pyx` fills them once, on import.
from libc.stdint cimport uint8_t

from damask_ai.fastcore.silk.types cimport DIRECTIONS, PASTURES, SEATS, TILE_PLACES, Bits, Board, Walls


cdef enum:
    MOST_PENS = 64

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

# A *pen* is a small enclosure that could be built.
cdef struct Pen:
    Bits sides    # As `packed` gives them.
    Bits inside   # A wall on one of these would split it.
    Bits posts    # The corners on its sides.
    int tiles

cdef Pen PENS[SEATS + 1][MOST_PENS]
cdef int PEN_COUNTS[SEATS + 1]


cdef inline const Grid* grid_of(const Board* board) noexcept nogil:
    return &GRIDS[board.players]
