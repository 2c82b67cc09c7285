# For a game that the highest scores win, with no tie-break.
from libc.math cimport expf

from damask_ai.fastcore.game cimport Verdict


# The rewards are a softmax of the scores over `scale` points, which tells a narrow loss from a rout.
cdef inline void judge_by_scores(const int* totals, int seats, float scale, Verdict* verdict) noexcept nogil:
    cdef int seat, top = totals[0], winners = 0
    cdef float weights = 0
    for seat in range(1, seats):
        top = max(top, totals[seat])
    for seat in range(seats):
        verdict.scores[seat] = totals[seat]
        verdict.rewards[seat] = expf((totals[seat] - top) / scale)
        weights += verdict.rewards[seat]
        winners += totals[seat] == top
    for seat in range(seats):
        verdict.rewards[seat] /= weights
        verdict.wins[seat] = <float>(totals[seat] == top) / winners
