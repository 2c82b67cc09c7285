# What the policy sees of an action: its die and price, and then a few traits that depend on its verb.
from libc.stdint cimport uint16_t
from libc.string cimport memset

from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.buckets cimport FLAG, clip, put4
from damask_ai.fastcore.encoder cimport Encoder, encoder, put, put2, put3
from damask_ai.fastcore.game cimport ACTION_WIDTH, MAX_ACTIVE, Action, ActionList
from damask_ai.fastcore.hot cimport hot_void
from damask_ai.fastcore.silk.summary cimport DANGERS, Summary, summarise, best_value, danger_at, next_pastures
from damask_ai.fastcore.silk.grid cimport around, bit, corners_of, ends_of, has, packed, tiles_at
from damask_ai.fastcore.silk.legal cimport graze_tiles, price_of
from damask_ai.fastcore.silk.moves cimport push_worm
from damask_ai.fastcore.silk.pens cimport PenPlan
from damask_ai.fastcore.silk.pieces cimport (
    all_nurseries, figure_of, figure_tiles, free_corners, kind_of, pasture_value, stand, worm_tiles, worms_of,
)
from damask_ai.fastcore.silk.scales cimport (
    FEW, LOW_VALUES, MISSING_WALLS, NURSERY_COUNTS, OTHER_WORMS, PATH_LENGTHS, POINTS, SHARES, VALUES, few,
    point_bucket, share_of, value_bucket,
)
from damask_ai.fastcore.silk.scoring cimport best_graze, points_for
from damask_ai.fastcore.silk.settling cimport raid_worth
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    BUILDING, BUMP, CAMP, DEN, FACES, GRAZE, HATCH, KINDS, LEAFY, MOVE, NORMAL, NORTH_WALL, NURSERY, PUSH, PUT_MASTIFF,
    PUT_SHEPHERD, REGROW, ROW, SHEPHERD, STEP_BITS, THE_OOKAMI, USE, WALL_MARKER, WEST_WALL, WORM, Bits, Board, Walls,
    object_of, step_of, verb_of,
)
from damask_ai.fastcore.silk.walls cimport across, distance_to_nursery, wall_of


# Where a pushed worm ends up. A tile has one fate for each value and danger.
cdef enum:
    OVER_THE_RIM, CAPTURED, ON_A_TILE
    FATES = ON_A_TILE + VALUES * DANGERS

# Numbers of buckets.
cdef enum:
    PERIODS = 3          # Setting up, the worm that starts a turn, or an action.
    CORNER_TILES = 5     # Of the four at a corner.
    WALL_TILES = 3       # Of the two beside a wall.
    PRICES_PAID = 4
    POINTS_LEFT = 4      # After the action.
    ENDINGS = 3          # The action leaves the mover short of the target; reaches it; the end is already triggered.

cdef extern from *:
    """
    static int TRAIT_BASES[32];
    """
    # Where each verb's groups start; a step has five bits for its verb. `lay_out_action_features` sets them, and
    # must be called first.
    int TRAIT_BASES[DEN]


# The tile that gets a worm, or is grazed.
cdef inline void put_worm(Encoder* out, const Board* board, const Summary* summary, int tile) noexcept nogil:
    cdef int value = value_bucket(board, tile), share = share_of(board.herds[tile], board.turn)
    cdef int onward = clip(best_value(board, next_pastures(board, tile)), LOW_VALUES)
    put3(out, value, VALUES, share, SHARES, danger_at(summary, tile), DANGERS)
    put3(out, value, VALUES, onward, LOW_VALUES, share // OTHER_WORMS, SHARES // OTHER_WORMS)
    put3(out, value, VALUES, share, SHARES, (board.phase > HATCH) + (board.phase > CAMP), PERIODS)


# The tile that a figure enters.
cdef inline void put_entry(
    Encoder* out, const Board* board, const Summary* summary, int kind, int tile
) noexcept nogil:
    cdef Bits beside = across(grid_of(board), board.walls, bit(tile))
    cdef int seat = board.turn, value = value_bucket(board, tile)
    cdef int ours = few(beside & graze_tiles(board, seat))
    cdef int theirs = few(beside & worm_tiles(board) & ~board.flocks[seat])
    cdef int building = clip(summary.outlooks[seat].gains[BUILDING] + 1, FEW)
    cdef int onward = clip(best_value(board, next_pastures(board, tile)), LOW_VALUES)
    cdef int raid = clip(raid_worth(board, seat, SHEPHERD, tile) + 1, FEW)
    cdef bint has_own = worms_of(board.herds[tile], seat) > 0
    # The worms on it, and beside it.
    put3(out, kind, KINDS, value, VALUES, share_of(board.herds[tile], seat), SHARES)
    put4(out, kind, KINDS, has(figure_tiles(board), tile), FLAG, ours, FEW, theirs, FEW)
    # Its room for a nursery.
    put3(out, kind, KINDS, few(free_corners(board) & corners_of(bit(tile))), FEW, building, FEW)
    # What comes of bumping its worms.
    put4(out, kind, KINDS, has(summary.prowl, tile), FLAG, onward, LOW_VALUES, has_own * FEW + raid, FLAG * FEW)


cdef inline void put_wall(Encoder* out, const Board* board, const Summary* summary, Walls wall) noexcept nogil:
    cdef const PenPlan* plan = &summary.plans[board.turn]
    cdef Bits nurseries = all_nurseries(board), network = summary.networks[board.turn]
    cdef Bits linked = ends_of(board.walls) | nurseries, tip = ends_of(wall) & ~linked
    cdef int path = clip(distance_to_nursery(board.walls, nurseries, ends_of(wall) & network, 0), PATH_LENGTHS)
    cdef Bits beside = around(tip) & ~ends_of(wall), tiles = wall.west | wall.west >> 1 | wall.north | wall.north >> ROW
    cdef bint nears_own = beside & linked & network != 0, nears_other = beside & linked & ~network != 0
    # Whether it belongs to the mover's best pen; the segment that it works towards; and whether it stops the Ookami.
    put2(out, plan.missing, MISSING_WALLS, packed(wall) & plan.sides != 0, FLAG)
    put4(out, path, PATH_LENGTHS, nears_other, FLAG, nears_own, FLAG, not board.holders[WALL_MARKER], FLAG)
    put2(out, popcount(tiles & summary.prowl), WALL_TILES, tip != 0, FLAG)


# The pasture that a nursery brings within reach, and the walls and nurseries near it.
cdef inline void put_nursery(Encoder* out, const Board* board, int corner) noexcept nogil:
    cdef Bits tiles = tiles_at(bit(corner)) & grid_of(board).tiles & ~tiles_at(board.nurseries[board.turn])
    cdef Bits green = tiles & ~board.barren, leafy = board.pastures[LEAFY]
    put2(out, popcount(green & leafy), CORNER_TILES, popcount(green & board.pastures[NORMAL]), CORNER_TILES)
    put2(out, popcount(board.nurseries[board.turn]), NURSERY_COUNTS, popcount(tiles & leafy), CORNER_TILES)
    put2(out, has(ends_of(board.walls), corner), FLAG, has(around(around(all_nurseries(board))), corner), FLAG)


# One feature for each worm, and one for the graze that they leave.
cdef inline void put_pushes(Encoder* out, const Board* board, const Summary* summary, Action pushes) noexcept nogil:
    cdef Board after = board[0]
    cdef int seat, direction, to, fate, share, base = out.base
    while pushes:
        seat, direction = object_of(pushes) >> 2, object_of(pushes) & 3
        to, out.base = grid_of(board).steps[board.source][direction], base
        if has(grid_of(board).edges[direction], board.source):
            fate, share = OVER_THE_RIM, 0
        elif to == board.places[THE_OOKAMI]:
            fate, share = CAPTURED, 0
        else:
            fate = ON_A_TILE + DANGERS * value_bucket(board, to) + danger_at(summary, to)
            share = share_of(after.herds[to], board.turn)
        put3(out, seat == board.turn, FLAG, fate, FATES, share, SHARES)
        push_worm(&after, seat, direction)
        pushes >>= STEP_BITS
    put(out, point_bucket(best_graze(&after, board.turn)), POINTS)


cdef inline void put_regrowth(Encoder* out, const Board* board, int tile) noexcept nogil:
    cdef int value = clip(pasture_value(board, tile), LOW_VALUES)
    put2(out, value, LOW_VALUES, has(around(board.flocks[board.turn]), tile), FLAG)


cdef inline void put_traits(Encoder* out, const Board* board, const Summary* summary, Action action) noexcept nogil:
    cdef int figure, verb = verb_of(action), target = object_of(action)
    if verb == PUSH:
        put_pushes(out, board, summary, action)
    elif verb == BUMP or verb == MOVE:
        figure = board.bumped if verb == BUMP else figure_of(board.turn, target >> 2)
        put_entry(out, board, summary, kind_of(figure), grid_of(board).steps[board.places[figure]][target & 3])
    elif verb == PUT_SHEPHERD or verb == PUT_MASTIFF:
        put_entry(out, board, summary, verb - PUT_SHEPHERD, target)
    elif verb == WORM or verb == GRAZE:
        put_worm(out, board, summary, target)
    elif verb == WEST_WALL or verb == NORTH_WALL:
        put_wall(out, board, summary, wall_of(action))
    elif verb == NURSERY:
        put_nursery(out, board, target)
    elif verb == REGROW:
        put_regrowth(out, board, target)


# What an action costs and pays. The verbs below DEN are the actions, and `spare` is the die that the action leaves.
cdef inline void put_terms(Encoder* out, const Board* board, int verb, int price, int spare, int gain) noexcept nogil:
    cdef int gap = grid_of(board).target - board.points[board.turn] + price
    put2(out, verb, DEN, clip(price, PRICES_PAID), PRICES_PAID)
    put2(out, verb, DEN, spare, FACES)
    put3(out, point_bucket(gain), POINTS, verb == GRAZE, FLAG, ENDINGS - 1 if board.closer else gain >= gap, ENDINGS)
    put2(out, spare, FACES, clip(board.points[board.turn] + gain - price, POINTS_LEFT), POINTS_LEFT)


cdef inline hot_void action_features(const void* state, const ActionList* actions, uint16_t* found) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Summary summary
    cdef Encoder out
    cdef Action action
    cdef int index, verb, die, price, spare
    summarise(board, &summary)
    memset(found, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))
    for index in range(actions.count):
        action, price, spare = actions.items[index], 0, board.dice[0]
        if verb_of(action) == USE:
            die = object_of(action) >> 3
            price, spare = price_of(board, die, object_of(action) & 7), board.dice[0] + board.dice[1] - die
            action = action >> STEP_BITS if action >> STEP_BITS else action
        verb = WEST_WALL if verb_of(action) == NORTH_WALL else verb_of(action)
        out = encoder(found + index * ACTION_WIDTH, 1)
        put_terms(&out, board, verb, price, spare, points_for(board, board.turn, action))
        out.base = TRAIT_BASES[verb]
        put_traits(&out, board, &summary, action)


# Gives each verb's traits their own groups, by trying an action of each, and returns the number of features.
cdef inline int lay_out_action_features(Board board) noexcept:
    cdef uint16_t found[MAX_ACTIVE]
    cdef Encoder out = encoder(found, 1)
    cdef Summary summary
    cdef int verb
    stand(&board, SHEPHERD, 0)
    summarise(&board, &summary)
    put_terms(&out, &board, 0, 0, 0, 0)
    for verb in range(PUSH, DEN):
        board.bumped = verb == PUSH
        TRAIT_BASES[verb] = out.base
        if verb != NORTH_WALL:
            put_traits(&out, &board, &summary, step_of(verb, 0))
    return out.base
