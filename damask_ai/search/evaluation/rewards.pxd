# What a search maximises, where that is not the game's own reward.
from libc.float cimport FLT_MAX

from damask_ai.fastcore.game cimport Verdict
from damask_ai.search.context cimport SearchParams


cdef enum:
    SCALES_PER_WIN = 4       # A lead of this many point scales weighs as much as a sure win.


# The rest of the reward is the chance of winning. Alone, a seat plays for its score.
cdef inline float lead_weight(int seat_count) noexcept nogil:
    return 1 if seat_count == 1 else 0.4


# Over the best other seat; alone, over the score that wins.
cdef inline float lead_of(const SearchParams* params, const Verdict* verdict, int seat) noexcept nogil:
    cdef float rival = params.rules.solo_target if params.seat_count == 1 else -FLT_MAX
    cdef int other
    for other in range(params.seat_count):
        if other != seat:
            rival = max(rival, verdict.scores[other])
    return verdict.scores[seat] - rival


# Mixes winning with the lead, so that a bot still plays sensibly in a game that is won or lost.
cdef inline void reward_win_and_lead(const SearchParams* params, Verdict* verdict) noexcept nogil:
    cdef float weight = lead_weight(params.seat_count)
    cdef int seat
    for seat in range(params.seat_count):
        verdict.rewards[seat] = (
            (1 - weight) * verdict.wins[seat]
            + weight * lead_of(params, verdict, seat) / (SCALES_PER_WIN * params.rules.point_scale)
        )


cdef inline void reward_win(const SearchParams* params, Verdict* verdict) noexcept nogil:
    cdef int seat
    for seat in range(params.seat_count):
        verdict.rewards[seat] = verdict.wins[seat]


# Each seat's own score, whatever the others have.
cdef inline void reward_score(const SearchParams* params, Verdict* verdict) noexcept nogil:
    cdef int seat
    for seat in range(params.seat_count):
        verdict.rewards[seat] = verdict.scores[seat] / (SCALES_PER_WIN * params.point_scale)
