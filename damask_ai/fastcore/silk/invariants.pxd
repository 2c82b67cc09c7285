# What holds after every step. Only the checked build looks.
from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport require
from damask_ai.fastcore.silk.grid cimport around, ends_of, has
from damask_ai.fastcore.silk.pieces cimport all_nurseries, figure_tiles, herd_size, kind_of, worm_tiles, worms_of
from damask_ai.fastcore.silk.tables cimport Grid, grid_of
from damask_ai.fastcore.silk.types cimport (
    BUMPING, FIGURES, HATCH, NOWHERE, NURSERIES, PUSHING, SEATS, TILE_PLACES, TILE_ROOM, WORMS, Bits, Board,
)
from damask_ai.fastcore.silk.walls cimport network_of, region_of, walls_left


cdef inline void check_worms(const Board* board) noexcept nogil:
    cdef int seat, tile, count
    for tile in range(TILE_PLACES):
        count = herd_size(board.herds[tile])
        require(count <= TILE_ROOM and has(board.full, tile) == (count == TILE_ROOM), "a full tile has three worms")
    for seat in range(SEATS):
        count = board.supply[seat] + board.captured[seat] + (board.phase == PUSHING) * worms_of(board.bumped, seat)
        for tile in range(TILE_PLACES):
            count += worms_of(board.herds[tile], seat)
            require(has(board.flocks[seat], tile) == (worms_of(board.herds[tile], seat) > 0), "flocks match herds")
        require(count == WORMS * (seat < board.players), "no worm is lost")
    require(not worm_tiles(board) & (figure_tiles(board) | ~grid_of(board).tiles), "worms have tiles to themselves")


cdef inline void check_figures(const Board* board) noexcept nogil:
    cdef int figure, count = 0
    for figure in range(FIGURES):
        if board.places[figure] != NOWHERE:
            require(has(board.figures[kind_of(figure)] & grid_of(board).tiles, board.places[figure]), "figures match")
            count += 1
    require(popcount(figure_tiles(board)) == count - (board.phase == BUMPING), "only a bumped figure shares a tile")
    require(board.phase < HATCH or count == 2 * board.players + 1, "every figure is on the board")
    require((board.stepped != 0) == (board.phase == BUMPING), "a chain is forgotten when it ends")


cdef inline void check_buildings(const Board* board) noexcept nogil:
    cdef const Grid* grid = grid_of(board)
    cdef Bits nurseries = all_nurseries(board), networks = 0
    cdef int seat, count = 0
    for seat in range(board.players):
        require(popcount(board.nurseries[seat]) <= NURSERIES, "a seat has four nurseries")
        count += popcount(board.nurseries[seat])
        networks |= network_of(board, seat)
    require(count == popcount(nurseries & grid.corners) and not nurseries & around(nurseries), "nurseries stand apart")
    require(not board.walls.west & ~grid.sides.west and not board.walls.north & ~grid.sides.north, "walls are inner")
    require(not ends_of(board.walls) & ~networks, "every wall leads to a nursery")
    require(board.enclosed == grid.tiles & ~region_of(grid, board.walls, grid.rim), "the enclosed tiles are known")
    require(walls_left(board) >= (not board.closer), "the last wall triggers the end")


cdef inline void check_board(const Board* board) noexcept nogil:
    cdef int seat
    check_worms(board)
    check_figures(board)
    check_buildings(board)
    for seat in range(board.players):
        require(board.points[seat] >= 0, "no seat is in debt")
        require(board.points[seat] < grid_of(board).target or board.closer, "the target triggers the end")
    require(board.turn < board.players and 1 <= board.round <= board.round_limit, "the turn is within the game")
