# PUCT (Silver and others 2017), with an edge's availability in place of its node's visits.
from libc.float cimport FLT_MAX
from libc.math cimport sqrtf

from damask_ai.fastcore.game cimport MAX_ACTIONS
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.tree cimport Edge


# The first-play urgency: an edge with no visit is taken to be this much worse than the mean of the others.
cdef inline float first_play_reduction() noexcept nogil:
    return 0.03


# The highest value + c * prior * sqrt(available) / (1 + visits), where the offered priors add up to 1.
cdef inline int select_by_puct(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef const int* offered = thread.offered
    cdef const Edge* edge
    cdef int index, best = 0, untried = -1, tried_count = 0
    cdef float bound, scale, priors = 0, visits = 0, values = 0, top_prior = -1, best_bound = -FLT_MAX
    cdef int tried[MAX_ACTIONS]
    # Of the edges with no visit, only the one with the highest prior can win.
    for index in range(count):
        edge = &edges[offered[index]]
        priors += edge.prior
        tried[tried_count] = index
        tried_count += edge.visits > 0
        bound = edge.prior if edge.visits == 0 else -1
        untried = index if bound > top_prior else untried
        top_prior = max(bound, top_prior)
    if not tried_count:
        return untried
    scale = params.exploration / priors
    for index in range(tried_count):
        edge = &edges[offered[tried[index]]]
        visits += edge.visits
        values += edge.visits * edge.value
        bound = edge.value + scale * sqrtf(edge.available) * edge.prior / (1 + edge.visits)
        best = tried[index] if bound > best_bound else best
        best_bound = max(bound, best_bound)
    if untried < 0:
        return best
    edge = &edges[offered[untried]]
    bound = values / visits - first_play_reduction() + scale * sqrtf(edge.available) * edge.prior
    return untried if bound > best_bound else best
