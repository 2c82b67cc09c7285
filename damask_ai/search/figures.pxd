# What a hint shows of each of the root's actions. It is gathered only on request, and never steers the search.
from libc.math cimport expf, powf

from damask_ai.fastcore.game cimport MAX_SEATS, NOBODY, Verdict
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.evaluation.rewards cimport lead_of


cdef enum:
    GROUPS = 32
    BATCHES = 8

# What turns the network's chances into true ones.
cdef struct Calibration:
    float confidence      # A power of the odds, since a search keeps a lead better than the network expects.
    float optimism        # In log odds: what the searching seat gains by knowing its own hand while its rivals do not.

# Sums over the iterations through one action, for the searching seat.
cdef struct Figures:
    double count
    double wins
    double lead
    double scores[MAX_SEATS]
    # Iterations that follow one sampled outcome share its luck, so the error of the mean is judged between groups.
    double group_counts[GROUPS]
    double group_wins[GROUPS]
    # So do iterations that are close in time, while the tree favours one line. Each batch is a run of them.
    double batch_counts[BATCHES]
    double batch_wins[BATCHES]
    int batch_doublings   # A full batch has 2 to this power.


cdef inline float calibrated(float chance, Calibration calibration) noexcept nogil:
    return 1 / (1 + expf(calibration.optimism) * powf((1 - chance) / max(chance, <float>1e-9), calibration.confidence))


# When the batches are full, each pair becomes one.
cdef inline void add_to_batch(Figures* figures, float chance) noexcept nogil:
    cdef int batch = <long>figures.count >> figures.batch_doublings
    if batch == BATCHES:
        for batch in range(BATCHES // 2):
            figures.batch_counts[batch] = figures.batch_counts[2 * batch] + figures.batch_counts[2 * batch + 1]
            figures.batch_wins[batch] = figures.batch_wins[2 * batch] + figures.batch_wins[2 * batch + 1]
        for batch in range(BATCHES // 2, BATCHES):
            figures.batch_counts[batch] = figures.batch_wins[batch] = 0
        figures.batch_doublings += 1
        batch = BATCHES // 2
    figures.batch_counts[batch] += 1
    figures.batch_wins[batch] += chance


# Adds the iteration that `thread` has just made.
cdef inline void add_iteration(
    Figures* figures, const SearchParams* params, const SearchThread* thread, const Verdict* verdict,
    Calibration calibration,
) noexcept nogil:
    cdef float chance = verdict.wins[params.seat]
    cdef int seat, group = (thread.sample or <long>figures.count) % GROUPS
    if (calibration.confidence != 1 or calibration.optimism) and params.rules.mover(thread.state) != NOBODY:
        chance = calibrated(chance, calibration)
    for seat in range(params.seat_count):
        figures.scores[seat] += verdict.scores[seat]
    figures.group_counts[group] += 1
    figures.group_wins[group] += chance
    add_to_batch(figures, chance)
    figures.count += 1
    figures.wins += chance
    figures.lead += lead_of(params, verdict, params.seat)


# The cluster-robust estimate, for clusters with these counts and sums.
cdef inline double variance_between(
    const Figures* figures, const double* counts, const double* wins, int clusters
) noexcept nogil:
    cdef double excess, total = 0, mean = figures.wins / max(figures.count, 1)
    cdef int cluster
    for cluster in range(clusters if figures.count else 0):
        excess = (wins[cluster] - counts[cluster] * mean) / figures.count
        total += excess * excess
    return total


# Of the mean chance. Each estimate misses the luck that the other sees, so the larger is the better.
cdef inline double variance_of_mean(const Figures* figures) noexcept nogil:
    return max(
        variance_between(figures, figures.group_counts, figures.group_wins, GROUPS),
        variance_between(figures, figures.batch_counts, figures.batch_wins, BATCHES),
    )
