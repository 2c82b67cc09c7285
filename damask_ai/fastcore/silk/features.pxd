# What the value network sees. It names no place, so one network serves all three boards.
# Each `put` is one group of features, and takes pairs of a bucket and the number of buckets.
from libc.stdint cimport uint16_t

from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.buckets cimport FLAG, clip, put4
from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3
from damask_ai.fastcore.game cimport MAX_ACTIVE, Features
from damask_ai.fastcore.hot cimport hot_void
from damask_ai.fastcore.silk.summary cimport (
    DANGERS, TIMINGS, Summary, Outlook, summarise, best_value, danger_at, next_pastures, wait_of,
)
from damask_ai.fastcore.silk.grid cimport around, bit, corners_of, ends_of, has, pop_lowest, tiles_at
from damask_ai.fastcore.silk.legal cimport nursery_sites, price_of
from damask_ai.fastcore.silk.pens cimport PenPlan
from damask_ai.fastcore.silk.pieces cimport add_worm, all_nurseries, figure_of, free_corners, roomy_tiles, worms_of
from damask_ai.fastcore.silk.scales cimport (
    FEW, LOW_VALUES, MISSING_WALLS, NURSERY_COUNTS, OWN_SHARES, PATH_LENGTHS, POINTS, SHARES, VALUES, few, point_bucket,
    share_of, value_bucket,
)
from damask_ai.fastcore.silk.scoring cimport Scores, score
from damask_ai.fastcore.silk.settling cimport settled
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    ACT, DIE, FACES, FLOCK, GRAZING, HATCH, HERDING, LEAFY, NURSERIES_MARKER, OVER, PASTURES, PROWLING, RAISING,
    ROLLING, SEATS, SHEPHERD, TILE_ROOM, WALLING, WALL_MARKER, WORMS_MARKER, Bits, Board,
)
from damask_ai.fastcore.silk.walls cimport walls_left


# How far the mover is in its turn. The stages of setting up come first.
cdef enum:
    WITH_TWO_DICE = ROLLING - FLOCK + 1
    WITH_ONE_DIE, ENDED, STAGES

# The bits of an exposure: who could spoil a seat's best graze.
cdef enum:
    BY_OOKAMI = 1
    BY_BUMP = 2
    BY_RIVAL_GRAZE = 4
    EXPOSURES = 8

# Numbers of buckets.
cdef enum:
    PLAYER_COUNTS = SEATS - 1
    GAPS = 16            # Points short of the target: by twos up to NEAR_GAP, and then by threes.
    NEAR_GAP = 12
    NEAR_GAPS = 10       # The first of them.
    PRICES = 5           # Of changing a die: 0 to 3, or more than the seat can pay.
    BUDGETS = 5          # Points with which to change dice.
    WALLS_LEFT = 13
    WALL_PAIRS_LEFT = 4
    ROUNDS_LEFT = 9
    GREEN_PAIRS = 16     # Tiles that are not barren, by twos.
    LEAFY_TILES = 8
    SUPPLIES = 12        # Worms in the supply,
    SMALL_SUPPLIES = 5   # and the same up to 4.
    CAPTIVES = 8
    PEN_POINTS = 7       # By PEN_POINT_STEP, rounded.
    PEN_POINT_STEP = 4
    RAIDS = 8            # No step, and then what the best step of a shepherd or mastiff gains.
    FREE_CORNERS = 7     # Near the shepherd.
    JUNCTIONS = 4        # Corners between the seat's network and other walls.
    NETWORK_SIZES = 9
    HOME_TILES = 5       # At the seat's nurseries, with room for a worm.
    HAZARDS = 3          # A tile is inland, on the rim, or a step from the Ookami.


cdef inline int gap_bucket(const Board* board, int seat) noexcept nogil:
    cdef int gap = grid_of(board).target - board.points[seat]
    return max((gap + 1) // 2, 0) if gap <= NEAR_GAP else min(NEAR_GAP // 2 + 1 + (gap - NEAR_GAP) // 3, GAPS - 1)


cdef inline int stage_of(const Board* board) noexcept nogil:
    if board.phase <= ROLLING:
        return max(board.phase - FLOCK, 0)
    return ENDED if board.phase == OVER else WITH_TWO_DICE if board.dice[1] else WITH_ONE_DIE


cdef inline int price_bucket(const Board* board, int die, int face) noexcept nogil:
    cdef int price = price_of(board, die, face)
    return min(price, PRICES - 2) if die and price <= board.points[board.turn] else PRICES - 1


cdef inline void put_clock(Encoder* out, const Board* board, const Summary* summary, int seat) noexcept nogil:
    cdef int other, rival_gap = GAPS - 1, gap = gap_bucket(board, seat)
    cdef int timing = summary.outlooks[seat].timing, players = board.players - 2
    cdef Bits green = grid_of(board).tiles & ~board.barren
    for other in range(board.players):
        rival_gap = rival_gap if other == seat else min(rival_gap, gap_bucket(board, other))
    # Whose turn it is.
    put3(out, players, PLAYER_COUNTS, wait_of(board, seat), SEATS, stage_of(board), STAGES)
    put2(out, timing, TIMINGS, stage_of(board), STAGES)
    # How near each way of ending the game is: the target, the walls, the rounds and the pasture.
    put2(out, timing, TIMINGS, gap, GAPS)
    put2(out, timing, TIMINGS, rival_gap, GAPS)
    put2(out, players, PLAYER_COUNTS, min(rival_gap, gap), GAPS)
    put2(out, players, PLAYER_COUNTS, clip(walls_left(board), WALLS_LEFT), WALLS_LEFT)
    put(out, clip(board.round_limit - board.round, ROUNDS_LEFT), ROUNDS_LEFT)
    put2(out, players, PLAYER_COUNTS, popcount(green) // 2, GREEN_PAIRS)
    put2(out, players, PLAYER_COUNTS, popcount(green & board.pastures[LEAFY]), LEAFY_TILES)
    # The options, with what the seat can pay for dice.
    put3(out, board.dice_wrap, FLAG, board.owners_are_paid, FLAG, clip(board.points[seat], BUDGETS), BUDGETS)


cdef inline int exposure_of(const Board* board, const Summary* summary, int seat) noexcept nogil:
    cdef Bits tile = summary.outlooks[seat].best_tile
    cdef int other, ways = BY_OOKAMI * (tile & summary.prowl != 0)
    for other in range(board.players):
        if other != seat:
            ways |= BY_BUMP * (tile & summary.outlooks[other].reach != 0)
            ways |= BY_RIVAL_GRAZE * (tile & board.flocks[other] != 0)
    return ways


# The seat itself, or one rival.
cdef inline void put_seat(Encoder* out, const Board* board, const Summary* summary, int seat) noexcept nogil:
    cdef const Outlook* outlook = &summary.outlooks[seat]
    cdef const PenPlan* plan = &summary.plans[seat]
    cdef int sites = few(nursery_sites(board, seat)), built = popcount(board.nurseries[seat])
    cdef int supply = clip(board.supply[seat], SUPPLIES), graze = point_bucket(outlook.gains[GRAZING])
    cdef int two_grazes = point_bucket(outlook.gains[GRAZING] + outlook.second_graze)
    cdef int pen_points = clip((plan.points + PEN_POINT_STEP // 2) // PEN_POINT_STEP, PEN_POINTS)
    cdef int path = clip(outlook.path_length, PATH_LENGTHS), walls = clip(walls_left(board) // 2, WALL_PAIRS_LEFT)
    # The races for the worms marker and the nurseries marker.
    put3(out, not board.holders[WORMS_MARKER], FLAG, supply, SUPPLIES, wait_of(board, seat), SEATS)
    put3(out, not board.holders[NURSERIES_MARKER], FLAG, built, NURSERY_COUNTS, sites, FEW)
    # Its best graze, and what could spoil it.
    put3(out, outlook.timing, TIMINGS, graze, POINTS, clip(board.points[seat], FEW), FEW)
    put3(out, seat == board.turn, FLAG, graze, POINTS, exposure_of(board, summary, seat), EXPOSURES)
    put3(out, outlook.timing, TIMINGS, point_bucket(outlook.hatched_graze), POINTS, board.phase == HATCH, FLAG)
    put2(out, outlook.timing, TIMINGS, point_bucket(outlook.at_risk), POINTS)
    # What a wall, the Ookami or two grazes would bring it.
    put2(out, outlook.timing, TIMINGS, point_bucket(outlook.gains[WALLING] + 1), POINTS)
    put2(out, outlook.timing, TIMINGS, point_bucket(outlook.gains[PROWLING]), POINTS)
    put2(out, clip(gap_bucket(board, seat), NEAR_GAPS), NEAR_GAPS, two_grazes, POINTS)
    # Its best pen, and the race for the wall marker.
    put2(out, plan.missing, MISSING_WALLS, pen_points, PEN_POINTS)
    put3(out, not board.holders[WALL_MARKER], FLAG, path, PATH_LENGTHS, walls, WALL_PAIRS_LEFT)


# What each face costs the mover and would bring it, with the dice on the table.
cdef inline void put_dice(Encoder* out, const Board* board, const Summary* summary, int seat) noexcept nogil:
    cdef int face, price, gain
    cdef bint is_mover = seat == board.turn, has_both = board.dice[1] != 0
    out.enabled = board.phase == DIE or board.phase == ACT
    for face in range(RAISING, FACES):
        price = min(price_bucket(board, board.dice[0], face), price_bucket(board, board.dice[1], face))
        gain = point_bucket(summary.outlooks[board.turn].gains[face] + 1)
        put4(out, is_mover, FLAG, has_both, FLAG, 0 if face == board.face else price, PRICES, gain, POINTS)
    out.enabled = True


# More about the seat itself, which is left out for its rivals.
cdef inline void put_details(Encoder* out, const Board* board, const Summary* summary, int seat) noexcept nogil:
    cdef const Outlook* outlook = &summary.outlooks[seat]
    cdef Bits home = tiles_at(board.nurseries[seat]), shepherd = bit(board.places[figure_of(seat, SHEPHERD)])
    cdef Bits network = summary.networks[seat], apart = (ends_of(board.walls) | all_nurseries(board)) & ~network
    cdef int pasture, roomy, built = popcount(board.nurseries[seat]), supply = board.supply[seat]
    cdef int corners = clip(popcount(free_corners(board) & corners_of(around(shepherd))), FREE_CORNERS)
    cdef int junctions = clip(popcount(around(network) & around(apart) & ~network), JUNCTIONS)
    cdef int size = clip(popcount(network) - built, NETWORK_SIZES)
    # Its lesser actions, and its worms off the board.
    put2(out, outlook.timing, TIMINGS, point_bucket(outlook.second_graze), POINTS)
    put2(out, outlook.timing, TIMINGS, point_bucket(outlook.gains[RAISING] + 1), POINTS)
    put2(out, outlook.timing, TIMINGS, clip(outlook.gains[HERDING] + 1, RAIDS), RAIDS)
    put2(out, clip(supply, SMALL_SUPPLIES), SMALL_SUPPLIES, clip(board.captured[seat], CAPTIVES), CAPTIVES)
    # Its room for nurseries and for walls.
    put2(out, built, NURSERY_COUNTS, corners, FREE_CORNERS)
    put2(out, clip(outlook.path_length, PATH_LENGTHS), PATH_LENGTHS, junctions, JUNCTIONS)
    put2(out, size, NETWORK_SIZES, few(around(network) & all_nurseries(board)), FEW)
    # The tiles at its nurseries that could take a worm, and that could be regrown.
    for pasture in range(PASTURES):
        roomy = popcount(home & board.pastures[pasture] & roomy_tiles(board) & ~board.barren)
        put2(out, clip(supply, FEW), FEW, clip(roomy, HOME_TILES), HOME_TILES)
        put2(out, built, NURSERY_COUNTS, few(home & board.pastures[pasture] & board.barren), FEW)


# A tile with a worm of the seat: its danger, where the herd could go next, and whose figures could enter.
cdef inline void put_tile(
    Encoder* out, const Board* board, const Summary* summary, int seat, int tile
) noexcept nogil:
    cdef Bits onward = next_pastures(board, tile), threats = 0
    cdef int other, visitors, timing = summary.outlooks[seat].timing, own = worms_of(board.herds[tile], seat) - 1
    cdef int value = value_bucket(board, tile), share = share_of(board.herds[tile], seat) - (SHARES - OWN_SHARES)
    cdef int next_value = clip(best_value(board, onward), LOW_VALUES)
    cdef int hazard = HAZARDS - 1 if has(summary.prowl, tile) else has(grid_of(board).rim, tile)
    for other in range(board.players):
        threats |= 0 if other == seat else summary.outlooks[other].reach
    visitors = has(summary.outlooks[seat].reach, tile) * FLAG + has(threats, tile)
    put4(out, value, VALUES, share, OWN_SHARES, timing, TIMINGS, danger_at(summary, tile), DANGERS)
    put4(out, value, VALUES, share, OWN_SHARES, next_value, LOW_VALUES, popcount(onward) > 1, FLAG)
    put4(out, value, VALUES, own, TILE_ROOM, visitors, FLAG * FLAG, hazard, HAZARDS)


# The rivals share their groups, and so do the tiles.
cdef inline void put_all(Encoder* out, const Board* board, const Summary* summary, int seat) noexcept nogil:
    cdef Bits tiles = board.flocks[seat]
    cdef int other, base
    put_clock(out, board, summary, seat)
    put_seat(out, board, summary, seat)
    put_dice(out, board, summary, seat)
    put_details(out, board, summary, seat)
    base = out.base
    for other in range(board.players):
        if other != seat:
            out.base = base
            put_seat(out, board, summary, other)
    base = out.base
    while tiles:
        out.base = base
        put_tile(out, board, summary, seat, pop_lowest(&tiles))


cdef inline hot_void features(const void* state, int seats, Features* found) noexcept nogil:
    cdef Board spare
    cdef const Board* board = settled(<const Board*>state, &spare)
    cdef Summary summary
    cdef Scores scores
    cdef Encoder out
    cdef int seat
    summarise(board, &summary)
    score(board, &scores)
    for seat in range(board.players):
        if seats >> seat & 1:
            out = encoder(found.active[seat], 0)
            put_all(&out, board, &summary, seat)
            found.scores[seat], found.counts[seat] = scores.totals[seat], out.count


# The tiles' groups come last, so the board needs a worm.
cdef inline int count_features(Board board) noexcept:
    cdef uint16_t active[MAX_ACTIVE]
    cdef Encoder out = encoder(active, 0)
    cdef Summary summary
    add_worm(&board, 0, 0)
    summarise(&board, &summary)
    put_all(&out, &board, &summary, 0)
    return out.base
