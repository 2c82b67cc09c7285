# What each seat could do, and what could be done to it. Both networks are built on this.

# Where a seat stands in time.
cdef enum:
    FINISHED, IN_LAST_TURN, BEFORE_LAST_TURN, ONE_DIE_LEFT, TURN_AHEAD, WAITING, SETTING_UP, TEMPOS

cdef enum:
    VALUES = 5    # Of a tile: barren, 1, 2, 3, or more.
    GRADES = 12
    SHARES = 9    # Of a tile's worms between a seat and the rest.
    OWN_SHARES = 6   # The last of them, in which the seat has a worm.
    DANGERS = 3

cdef struct Outlook:
    int tempo
    int gains[FACES]     # The most that each face would bring; -1 if it has no action.
    int second_graze
    int hatched_graze    # Its best graze once it has placed another worm.
    Bits prize           # The tile of its best graze, if any.
    int peril            # The most that one step of the Ookami would cost it.
    int lead_out         # Walls from the far end of its network back to a nursery.
    Bits reach           # Tiles that its own figures could enter.

cdef struct Survey:
    Bits prowl           # Tiles that the Ookami could enter in one step,
    Bits far_prowl       # and in two.
    Bits networks[SEATS]
    Project projects[SEATS]
    Outlook outlooks[SEATS]


# Exact up to 6.
cdef inline int grade(int points) noexcept nogil:
    return upto(points, 6) if points < 8 else 7 + (points > 8) + (points > 10) + (points > 13) + (points > 17)


cdef inline int value_grade(const Board* board, int tile) noexcept nogil:
    return min(tile_value(board, tile), VALUES - 1)


cdef inline int share_of(int herd, int seat) noexcept nogil:
    cdef int own = worms_of(herd, seat), others = min(herd_size(herd) - own, 2)
    return 8 if own == TILE_ROOM else 3 * own + others


cdef inline int danger_at(const Survey* survey, int tile) noexcept nogil:
    return 2 if has(survey.prowl, tile) else has(survey.far_prowl, tile)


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
        tiles |= bit(grid_of(board).steps[board.places[figure]][take(&ways)])
    return tiles


# Turns until the seat's, which are 0 in its own.
cdef inline int wait_of(const Board* board, int seat) noexcept nogil:
    return seat - board.turn + board.players * (seat < board.turn)


cdef inline int tempo_of(const Board* board, int seat) noexcept nogil:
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
        best = max(best, raid_worth(board, seat, kind, take(&tiles)))
    return best


# Only a side with a wall or a nursery at each end can score.
cdef inline int best_wall(const Board* board, int seat) noexcept nogil:
    cdef Walls sites = wall_sites(board, seat)
    cdef Bits linked = ends_of(board.walls) | all_nurseries(board)
    cdef Bits west = sites.west & linked & linked >> ROW, north = sites.north & linked & linked >> 1
    cdef int best = 0 if sites.west | sites.north else -1
    while west:
        best = max(best, wall_points(board, Walls(west=bit(take(&west)), north=0)))
    while north:
        best = max(best, wall_points(board, Walls(west=0, north=bit(take(&north)))))
    return best


cdef inline void weigh_tiles(const Board* board, const Survey* survey, int seat, Outlook* outlook) noexcept nogil:
    cdef Bits tiles = graze_tiles(board, seat)
    cdef int tile, points
    outlook.gains[GRAZING], outlook.second_graze, outlook.peril, outlook.prize = -1, -1, 0, 0
    while tiles:
        tile = take(&tiles)
        points = graze_points(board, tile, seat)
        outlook.prize = bit(tile) if points > outlook.gains[GRAZING] else outlook.prize
        outlook.second_graze = max(outlook.second_graze, min(points, outlook.gains[GRAZING]))
        outlook.gains[GRAZING] = max(outlook.gains[GRAZING], points)
    tiles, outlook.hatched_graze = hatch_tiles(board, seat) & ~board.barren, outlook.gains[GRAZING]
    while tiles:
        tile = take(&tiles)
        outlook.hatched_graze = max(outlook.hatched_graze, graze_points(board, tile, seat) + tile_value(board, tile))
    tiles = survey.prowl & board.flocks[seat]
    while tiles:
        tile = take(&tiles)
        outlook.peril = max(outlook.peril, worms_of(board.herds[tile], seat) * (tile_value(board, tile) + 1))


cdef inline void look_out(const Board* board, const Survey* survey, int seat, Outlook* outlook) noexcept nogil:
    cdef Bits tiles = hatch_tiles(board, seat), reached = all_nurseries(board)
    outlook.tempo = tempo_of(board, seat)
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
    outlook.gains[PROWLING] = best_raid(board, seat, OOKAMI, survey.prowl)
    weigh_tiles(board, survey, seat, outlook)
    outlook.lead_out = 0
    while survey.networks[seat] & ~reached:
        reached |= along(board.walls, reached)
        outlook.lead_out += 1


cdef void take_survey(const Board* board, Survey* survey) noexcept nogil:
    cdef int seat
    survey.prowl = reach_of(board, THE_OOKAMI)
    survey.far_prowl = across(grid_of(board), board.walls, survey.prowl)
    for seat in range(board.players):
        survey.networks[seat] = network_of(board, seat)
        look_out(board, survey, seat, &survey.outlooks[seat])
    choose_projects(board, survey.networks, survey.projects)
