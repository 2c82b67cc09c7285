# The search's rewards and the greedy formula.
from libc.math cimport sqrtf
from libc.stdint cimport uint16_t

from damask_ai.fastcore.carcassonne.joining cimport is_complete, terrain_of
from damask_ai.fastcore.carcassonne.scoring cimport (
    FIELD_POINTS, MOST_HELD, Scores, extent, full_rate, leaders_of, list_held, points_of, score, settled,
    spare_followers,
)
from damask_ai.fastcore.carcassonne.sets cimport popcount
from damask_ai.fastcore.carcassonne.types cimport CLOISTER, FIELD, Board, Feature
from damask_ai.fastcore.game cimport Verdict
from damask_ai.fastcore.judging cimport judge_by_scores


cdef enum:
    REWARD_SCALE = 10   # Points.


cdef inline void judge(const void* state, Verdict* verdict) noexcept nogil:
    cdef Board spare
    cdef const Board* board = settled(state, &spare)
    cdef Scores scores
    score(board, &scores)
    judge_by_scores(scores.totals, board.players, REWARD_SCALE, verdict)


# In points. The last follower in a supply is worth the most, and none is worth anything at the end.
cdef inline float supply_worth(const Board* board, int seat) noexcept nogil:
    return min(<float>6, board.bag_size / (<float>3 * board.players)) * sqrtf(spare_followers(&board.seats[seat]))


# Halfway from what the feature pays now to what it would if it were completed as it stands.
cdef inline float rough_worth(const Board* board, const Feature* feature) noexcept nogil:
    cdef float full = FIELD_POINTS * popcount(feature.members) if terrain_of(feature) == FIELD else (
        9 if terrain_of(feature) == CLOISTER else full_rate(feature) * extent(board, feature)
    )
    cdef float now = points_of(board, feature)
    return now if is_complete(feature) else now + (full - now) * min(<float>0.5, board.bag_size / <float>20)


# The seat's lead over the mean of the others, with held features at their rough worth, and supplies.
cdef inline float greedy_value(const void* state, int seat) noexcept nogil:
    cdef Board spare
    cdef const Board* board = settled(state, &spare)
    cdef uint16_t names[MOST_HELD]
    cdef const Feature* feature
    cdef Scores scores
    cdef int index, other, held = list_held(board, names)
    cdef float worth, lead = 0
    score(board, &scores)
    for other in range(board.players):
        worth = scores.totals[other] + supply_worth(board, other)
        for index in range(held):
            feature = &board.features[names[index]]
            if leaders_of(feature.strengths) >> other & 1:
                worth += rough_worth(board, feature) - points_of(board, feature)
        lead += worth if other == seat else -worth / (board.players - 1)
    return lead
