# A rule for the root: Gumbel sampling with sequential halving (Danihelka and others 2022), as in mctx.
#
# It samples `params.plans` actions from the priors without replacement, and then halves them phase by phase. Each
# phase takes about `params.plans` iterations, and the last two actions share any that are left, so the rule needs no
# budget. The root starts with no visits.
from libc.float cimport FLT_MAX
from libc.math cimport logf
from libc.stdint cimport int64_t, uint32_t

from damask_ai.fastcore.rng cimport Rng, random_fraction, scramble
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.tree cimport Edge


cdef enum:
    VISIT_OFFSET = 50    # The paper's c_visit. Its c_scale is 1 here, since rewards are of the order of 0 to 1.


cdef inline float gumbel(Rng* rng) noexcept nogil:
    return -logf(-logf(random_fraction(rng)))


# The edge's logit plus its noise, which is the same throughout a search.
cdef inline float noisy_logit(const SearchParams* params, const Edge* edge) noexcept nogil:
    cdef Rng rng = Rng(counter=scramble(~params.outcome_seed + edge.key))
    return logf(edge.prior) + gumbel(&rng)


# What a value is multiplied by before it is added to a logit. Values count for more as the search goes on.
cdef inline float value_scale(uint32_t most_visits) noexcept nogil:
    return VISIT_OFFSET + most_visits


# The visits that an edge must have to be a candidate at a selection, which counts from 0.
cdef inline uint32_t considered_visits(int plans, int count, int64_t selection) noexcept nogil:
    cdef int survivors = min(plans, count), sweeps
    cdef uint32_t visits = 0
    while survivors > 2:
        sweeps = plans // survivors
        if selection < sweeps * survivors:
            break
        selection -= sweeps * survivors
        visits += sweeps
        survivors = max(2, survivors // 2)
    return visits + <uint32_t>(selection // survivors)


cdef inline int select_by_gumbel(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef const Edge* edge
    cdef uint32_t most_visits = 0, visits = considered_visits(params.plans, count, thread.root.selections - 1)
    cdef float score, top = -FLT_MAX
    cdef int index, best = 0
    for index in range(count):
        most_visits = max(most_visits, edges[thread.offered[index]].visits)
    for index in range(count):
        edge = &edges[thread.offered[index]]
        if edge.visits == visits:
            score = noisy_logit(params, edge) + value_scale(most_visits) * edge.value
            best = index if score > top else best
            top = max(score, top)
    return best


# Sets each edge's completed value, and its logit in the improved policy. An edge with no visit is given the mean
# value of the others, weighted by their priors. At least one has a visit.
cdef inline void improve_policy(const Edge* edges, int count, float* values, float* logits) noexcept nogil:
    cdef double priors = 0, total = 0
    cdef uint32_t most_visits = 0
    cdef int index
    for index in range(count):
        most_visits = max(most_visits, edges[index].visits)
        if edges[index].visits:
            priors += edges[index].prior
            total += <double>edges[index].prior * edges[index].value
    for index in range(count):
        values[index] = edges[index].value if edges[index].visits else <float>(total / priors)
        logits[index] = logf(edges[index].prior) + value_scale(most_visits) * values[index]
