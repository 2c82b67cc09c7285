# What a hint shows of each of the root's actions. It is gathered only on request, and never steers the search.
from libc.math cimport powf

from damask_ai.fastcore.game cimport MAX_SEATS, NOBODY, Verdict
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.evaluation.rewards cimport lead_of


cdef enum:
    GROUPS = 32

# Sums over the iterations through one action, for the searching seat.
cdef struct Figures:
    double count
    double wins
    double lead
    double scores[MAX_SEATS]
    # Iterations that follow one sampled outcome share its luck, so the error of the mean is judged between groups.
    double group_counts[GROUPS]
    double group_wins[GROUPS]


# Raises the odds to the power `confidence`, since a search keeps a lead better than the network expects.
cdef inline float sharpened(float chance, float confidence) noexcept nogil:
    return 1 / (1 + powf((1 - chance) / max(chance, <float>1e-9), confidence))


# Adds the iteration that `thread` has just made.
cdef inline void add_iteration(
    Figures* figures, const SearchParams* params, const SearchThread* thread, const Verdict* verdict, float confidence
) noexcept nogil:
    cdef float chance = verdict.wins[params.seat]
    cdef int seat, group = (thread.sample or <long>figures.count) % GROUPS
    if confidence != 1 and params.rules.mover(thread.state) != NOBODY:
        chance = sharpened(chance, confidence)
    for seat in range(params.seat_count):
        figures.scores[seat] += verdict.scores[seat]
    figures.group_counts[group] += 1
    figures.group_wins[group] += chance
    figures.count += 1
    figures.wins += chance
    figures.lead += lead_of(params, verdict, params.seat)


# The variance of the mean chance, by the cluster-robust estimate.
cdef inline double variance_of_mean(const Figures* figures) noexcept nogil:
    cdef double excess, total = 0, mean = figures.wins / max(figures.count, 1)
    cdef int group
    for group in range(GROUPS if figures.count else 0):
        excess = (figures.group_wins[group] - figures.group_counts[group] * mean) / figures.count
        total += excess * excess
    return total
