# What stands where.
from libc.stdint cimport uint8_t

from damask_ai.fastcore.silk.grid cimport around, bit, has
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    DRY, LEAFY, MASTIFF, NORMAL, OOKAMI, SEATS, SHEPHERD, THE_OOKAMI, TILE_ROOM, Bits, Board,
)


cdef inline int worms_of(int herd, int seat) noexcept nogil:
    return herd >> 2 * seat & 3


cdef inline int herd_size(int herd) noexcept nogil:
    herd = (herd & 0x33) + (herd >> 2 & 0x33)
    return herd + (herd >> 4) & 15


cdef inline int kind_of(int figure) noexcept nogil:
    return OOKAMI if figure == THE_OOKAMI else figure & 1


cdef inline int figure_of(int seat, int kind) noexcept nogil:
    return THE_OOKAMI if kind == OOKAMI else 2 * seat + kind


cdef inline int prey_of(int kind) noexcept nogil:
    return SHEPHERD if kind == OOKAMI else kind + 1


cdef inline Bits laid_tiles(const Board* board) noexcept nogil:
    return board.pastures[DRY] | board.pastures[NORMAL] | board.pastures[LEAFY]


cdef inline Bits figure_tiles(const Board* board) noexcept nogil:
    return board.figures[SHEPHERD] | board.figures[MASTIFF] | board.figures[OOKAMI]


cdef inline Bits worm_tiles(const Board* board) noexcept nogil:
    return board.flocks[0] | board.flocks[1] | board.flocks[2] | board.flocks[3]


cdef inline Bits all_nurseries(const Board* board) noexcept nogil:
    return board.nurseries[0] | board.nurseries[1] | board.nurseries[2] | board.nurseries[3]


cdef inline Bits roomy_tiles(const Board* board) noexcept nogil:
    return grid_of(board).tiles & ~(board.full | figure_tiles(board))


cdef inline Bits empty_tiles(const Board* board) noexcept nogil:
    return grid_of(board).tiles & ~(worm_tiles(board) | figure_tiles(board))


cdef inline Bits free_corners(const Board* board) noexcept nogil:
    cdef Bits taken = all_nurseries(board)
    return grid_of(board).corners & ~(taken | around(taken))


# As if it were not barren.
cdef inline int pasture_value(const Board* board, int tile) noexcept nogil:
    return board.values[NORMAL * has(board.pastures[NORMAL], tile) + LEAFY * has(board.pastures[LEAFY], tile)]


cdef inline int tile_value(const Board* board, int tile) noexcept nogil:
    return 0 if has(board.barren, tile) else pasture_value(board, tile)


cdef inline int marker_on_offer(const Board* board, int marker) noexcept nogil:
    return 0 if board.holders[marker] else board.marker_points[marker]


cdef inline void add_worm(Board* board, int tile, int seat) noexcept nogil:
    board.herds[tile] += 1 << 2 * seat
    board.flocks[seat] |= bit(tile)
    board.full |= <Bits>(herd_size(board.herds[tile]) == TILE_ROOM) << tile


# Clears the tile of worms, and returns them.
cdef inline int lift_herd(Board* board, int tile) noexcept nogil:
    cdef int seat, herd = board.herds[tile]
    board.herds[tile] = 0
    board.full &= ~bit(tile)
    for seat in range(SEATS):
        board.flocks[seat] &= ~bit(tile)
    return herd


# `counts` is the supplies, or the captured worms.
cdef inline void send_herd(uint8_t* counts, int herd) noexcept nogil:
    cdef int seat
    for seat in range(SEATS):
        counts[seat] += worms_of(herd, seat)


cdef inline void stand(Board* board, int figure, int tile) noexcept nogil:
    board.figures[kind_of(figure)] = board.figures[kind_of(figure)] & ~bit(board.places[figure]) | bit(tile)
    board.places[figure] = tile
