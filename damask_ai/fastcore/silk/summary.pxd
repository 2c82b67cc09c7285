# What each seat could do, and what could be done to it. Both networks are built on this.
from damask_ai.fastcore.silk.grid cimport bit, ends_of, has, pop_lowest
from damask_ai.fastcore.silk.legal cimport (
    graze_tiles, hatch_tiles, may_rescue, nursery_sites, regrow_tiles, wall_sites, ways_of,
)
from damask_ai.fastcore.silk.pens cimport PenPlan, choose_pens
from damask_ai.fastcore.silk.pieces cimport all_nurseries, figure_of, roomy_tiles, tile_value, worm_tiles, worms_of
from damask_ai.fastcore.silk.scoring cimport graze_points, points_for, wall_points
from damask_ai.fastcore.silk.settling cimport raid_worth
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    BUILDING, DIE, FACES, GRAZING, HATCH, HERDING, MASTIFF, NOWHERE, NURSERY, OOKAMI, OVER, PASTURES, PROWLING, RAISING,
    ROW, SEATS, SHEPHERD, THE_OOKAMI, WALLING, WORM, Bits, Board, Walls, step_of,
)
from damask_ai.fastcore.silk.walls cimport across, along, network_of


# Where a seat stands in time.
cdef enum:
    FINISHED, IN_LAST_TURN, BEFORE_LAST_TURN, ONE_DIE_LEFT, TURN_AHEAD, WAITING, SETTING_UP, TIMINGS

# How near the Ookami is to a tile.
cdef enum:
    SAFE, TWO_STEPS_AWAY, ONE_STEP_AWAY, DANGERS

cdef struct Outlook:
    int timing
    int gains[FACES]     # The most that each face would bring; -1 if it has no action.
    int second_graze
    int hatched_graze    # Its best graze once it has placed another worm.
    Bits best_tile           # The tile of its best graze, if any.
    int at_risk            # The most that one step of the Ookami would cost it.
    int path_length         # Walls from the far end of its network back to a nursery.
    Bits reach           # Tiles that its own figures could enter.

cdef struct Summary:
    Bits prowl           # Tiles that the Ookami could enter in one step,
    Bits far_prowl       # and in two.
    Bits networks[SEATS]
    PenPlan plans[SEATS]
    Outlook outlooks[SEATS]


cdef inline int danger_at(const Summary* summary, int tile) noexcept nogil:
    return ONE_STEP_AWAY if has(summary.prowl, tile) else has(summary.far_prowl, tile)


cdef inline int best_value(const Board* board, Bits tiles) noexcept nogil:
    cdef int pasture, best = 0
    for pasture in range(PASTURES):
        best = max(best, board.values[pasture] if tiles & board.pastures[pasture] else 0)
    return best


# Where the tile's worms could be pushed to feed again.
cdef inline Bits next_pastures(const Board* board, int tile) noexcept nogil:
    return across(grid_of(board), board.walls, bit(tile)) & roomy_tiles(board) & ~board.barren


# The tiles that the figure could enter.
cdef inline Bits reach_of(const Board* board, int figure) noexcept nogil:
    cdef Bits tiles = 0, ways = ways_of(board, figure) if board.places[figure] != NOWHERE else 0
    while ways:
        tiles |= bit(grid_of(board).steps[board.places[figure]][pop_lowest(&ways)])
    return tiles


# Turns until the seat's, which are 0 in its own.
cdef inline int wait_of(const Board* board, int seat) noexcept nogil:
    return seat - board.turn + board.players * (seat < board.turn)


cdef inline int timing_of(const Board* board, int seat) noexcept nogil:
    cdef int wait = wait_of(board, seat), turns = (board.round_limit - board.round + 1) * board.players - board.turn
    if board.closer and board.closer != board.turn + 1:
        turns = min(turns, wait_of(board, board.closer - 1))
    elif board.closer:
        turns = min(turns, <int>board.players)
    if board.phase < HATCH:
        return SETTING_UP
    if board.phase == OVER or turns <= wait:
        return FINISHED
    if turns <= wait + board.players:
        return BEFORE_LAST_TURN if wait else IN_LAST_TURN
    return WAITING if wait else ONE_DIE_LEFT if board.phase >= DIE and not board.dice[1] else TURN_AHEAD


cdef inline int best_raid(const Board* board, int seat, int kind, Bits tiles) noexcept nogil:
    cdef int best = 0 if tiles else -1
    tiles &= worm_tiles(board)
    while tiles:
        best = max(best, raid_worth(board, seat, kind, pop_lowest(&tiles)))
    return best


# Only a side with a wall or a nursery at each end can score.
cdef inline int best_wall(const Board* board, int seat) noexcept nogil:
    cdef Walls sites = wall_sites(board, seat)
    cdef Bits linked = ends_of(board.walls) | all_nurseries(board)
    cdef Bits west = sites.west & linked & linked >> ROW, north = sites.north & linked & linked >> 1
    cdef int best = 0 if sites.west | sites.north else -1
    while west:
        best = max(best, wall_points(board, Walls(west=bit(pop_lowest(&west)), north=0)))
    while north:
        best = max(best, wall_points(board, Walls(west=0, north=bit(pop_lowest(&north)))))
    return best


cdef inline void summarise_tiles(const Board* board, const Summary* summary, int seat, Outlook* outlook) noexcept nogil:
    cdef Bits tiles = graze_tiles(board, seat)
    cdef int tile, points
    outlook.gains[GRAZING], outlook.second_graze, outlook.at_risk, outlook.best_tile = -1, -1, 0, 0
    while tiles:
        tile = pop_lowest(&tiles)
        points = graze_points(board, tile, seat)
        outlook.best_tile = bit(tile) if points > outlook.gains[GRAZING] else outlook.best_tile
        outlook.second_graze = max(outlook.second_graze, min(points, outlook.gains[GRAZING]))
        outlook.gains[GRAZING] = max(outlook.gains[GRAZING], points)
    tiles, outlook.hatched_graze = hatch_tiles(board, seat) & ~board.barren, outlook.gains[GRAZING]
    while tiles:
        tile = pop_lowest(&tiles)
        outlook.hatched_graze = max(outlook.hatched_graze, graze_points(board, tile, seat) + tile_value(board, tile))
    tiles = summary.prowl & board.flocks[seat]
    while tiles:
        tile = pop_lowest(&tiles)
        outlook.at_risk = max(outlook.at_risk, worms_of(board.herds[tile], seat) * (tile_value(board, tile) + 1))


cdef inline void summarise_seat(const Board* board, const Summary* summary, int seat, Outlook* outlook) noexcept nogil:
    cdef Bits tiles = hatch_tiles(board, seat), reached = all_nurseries(board)
    outlook.timing = timing_of(board, seat)
    outlook.reach = reach_of(board, figure_of(seat, SHEPHERD)) | reach_of(board, figure_of(seat, MASTIFF))
    outlook.gains[RAISING] = 1 if may_rescue(board, seat) else -1
    if tiles:
        outlook.gains[RAISING] = best_value(board, tiles & ~board.barren) + points_for(board, seat, step_of(WORM, 0))
    outlook.gains[HERDING] = best_raid(board, seat, SHEPHERD, outlook.reach)
    outlook.gains[WALLING] = best_wall(board, seat)
    tiles = regrow_tiles(board, seat)
    outlook.gains[BUILDING] = best_value(board, tiles) if tiles else -1
    if nursery_sites(board, seat):
        outlook.gains[BUILDING] = points_for(board, seat, step_of(NURSERY, 0))
    outlook.gains[PROWLING] = best_raid(board, seat, OOKAMI, summary.prowl)
    summarise_tiles(board, summary, seat, outlook)
    outlook.path_length = 0
    while summary.networks[seat] & ~reached:
        reached |= along(board.walls, reached)
        outlook.path_length += 1


cdef inline void summarise(const Board* board, Summary* summary) noexcept nogil:
    cdef int seat
    summary.prowl = reach_of(board, THE_OOKAMI)
    summary.far_prowl = across(grid_of(board), board.walls, summary.prowl)
    for seat in range(board.players):
        summary.networks[seat] = network_of(board, seat)
        summarise_seat(board, summary, seat, &summary.outlooks[seat])
    choose_pens(board, summary.networks, summary.plans)
