# The final score, the search's rewards and the greedy formula.
from libc.string cimport memset

from damask_ai.fastcore.bits cimport popcount
from damask_ai.fastcore.game cimport Action, Verdict
from damask_ai.fastcore.judging cimport judge_by_scores
from damask_ai.fastcore.silk.grid cimport border_of, ends_of, pop_lowest
from damask_ai.fastcore.silk.legal cimport graze_tiles
from damask_ai.fastcore.silk.pieces cimport herd_size, marker_on_offer, pasture_value, tile_value, worms_of
from damask_ai.fastcore.silk.tables cimport grid_of
from damask_ai.fastcore.silk.types cimport (
    ENCLOSURE_MARKER, GRAZE, LONG_SEGMENT, NORTH_WALL, NURSERIES, NURSERIES_MARKER, NURSERY, OVER, SEATS, WALL_MARKER,
    WEST_WALL, WORM, WORMS_AFTER_FLOCK, WORMS_MARKER, Bits, Board, Walls, object_of, verb_of,
)
from damask_ai.fastcore.silk.walls cimport enclosed_with, has_large_region, joined, segment_length, take_region, wall_of


cdef enum:
    REWARD_SCALE = 8   # Points.

cdef struct Scores:
    int enclosures[SEATS]
    int worms[SEATS]
    int totals[SEATS]


# The seat with more nurseries on the region's walls than any other, or -1.
cdef inline int controller_of(const Board* board, Bits region, int* nurseries) noexcept nogil:
    cdef Bits posts = ends_of(border_of(region))
    cdef int seat, count, leader = -1
    nurseries[0] = 0
    for seat in range(board.players):
        count = popcount(posts & board.nurseries[seat])
        leader = seat if count > nurseries[0] else -1 if count == nurseries[0] else leader
        nurseries[0] = max(nurseries[0], count)
    return leader


cdef inline void score(const Board* board, Scores* scores) noexcept nogil:
    cdef Bits region, tiles = board.enclosed
    cdef int seat, tile, nurseries
    memset(scores, 0, sizeof(Scores))
    while tiles:
        region = take_region(grid_of(board), board.walls, &tiles)
        seat = controller_of(board, region, &nurseries)
        if seat >= 0 and popcount(region) > 1:
            scores.enclosures[seat] += popcount(region) * nurseries
    for seat in range(board.players):
        tiles = graze_tiles(board, seat)
        while tiles:
            tile = pop_lowest(&tiles)
            scores.worms[seat] += pasture_value(board, tile) * worms_of(board.herds[tile], seat)
        scores.totals[seat] = board.points[seat] + scores.enclosures[seat] + scores.worms[seat] - board.captured[seat]


cdef inline void judge(const void* state, Verdict* verdict) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Scores scores
    score(board, &scores)
    judge_by_scores(scores.totals, board.players, REWARD_SCALE, verdict)


cdef inline int graze_points(const Board* board, int tile, int seat) noexcept nogil:
    cdef int herd = board.herds[tile]
    return tile_value(board, tile) * (worms_of(herd, seat) if board.owners_are_paid else herd_size(herd))


cdef inline int best_graze(const Board* board, int seat) noexcept nogil:
    cdef Bits tiles = graze_tiles(board, seat)
    cdef int best = 0
    while tiles:
        best = max(best, graze_points(board, pop_lowest(&tiles), seat))
    return best


cdef inline int wall_points(const Board* board, Walls wall) noexcept nogil:
    cdef int length = segment_length(board, wall)
    cdef bint encloses = has_large_region(grid_of(board), joined(board.walls, wall), enclosed_with(board, wall))
    return (
        length + (length >= LONG_SEGMENT) * marker_on_offer(board, WALL_MARKER)
        + encloses * marker_on_offer(board, ENCLOSURE_MARKER)
    )


# What a legal action of the seat pays it at once.
cdef inline int points_for(const Board* board, int seat, Action step) noexcept nogil:
    cdef int verb = verb_of(step)
    if verb == GRAZE:
        return graze_points(board, object_of(step), seat)
    if verb == WEST_WALL or verb == NORTH_WALL:
        return wall_points(board, wall_of(step))
    if verb == WORM and board.supply[seat] == 1:
        return marker_on_offer(board, WORMS_MARKER)
    if verb == NURSERY and popcount(board.nurseries[seat]) == NURSERIES - 1:
        return marker_on_offer(board, NURSERIES_MARKER)
    return 0


# Half of its best graze, and its way towards two markers.
cdef inline float potential_of(const Board* board, int seat) noexcept nogil:
    cdef float worms = marker_on_offer(board, WORMS_MARKER) * max(0, WORMS_AFTER_FLOCK - board.supply[seat])
    cdef float nurseries = marker_on_offer(board, NURSERIES_MARKER) * popcount(board.nurseries[seat])
    return (best_graze(board, seat) + worms / WORMS_AFTER_FLOCK + nurseries / NURSERIES) / 2


# The seat's lead over the mean of the others. Each has its score, and its potential until the end is triggered.
cdef inline float greedy_value(const void* state, int seat) noexcept nogil:
    cdef const Board* board = <const Board*>state
    cdef Scores scores
    cdef float worth, lead = 0
    cdef int other
    score(board, &scores)
    for other in range(board.players):
        worth = scores.totals[other] + (0 if board.closer or board.phase == OVER else potential_of(board, other))
        lead += worth if other == seat else -worth / (board.players - 1)
    return lead
