# UCB1 (Auer, Cesa-Bianchi and Fischer 2002), with an edge's availability in place of its node's visits.
from libc.float cimport FLT_MAX
from libc.math cimport logf, sqrtf
from libc.stdint cimport uint32_t

from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.selection.untried cimport random_untried
from damask_ai.search.tree cimport Edge


# The highest value + c * sqrt(ln(available) / visits).
cdef inline int select_by_ucb(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef const Edge* edge
    cdef uint32_t available = 0
    cdef float bound, scale = 0, best_bound = -FLT_MAX
    cdef int index, best = random_untried(thread, edges, count)
    if best >= 0:
        return best
    best = 0
    for index in range(count):
        edge = &edges[thread.offered[index]]
        # Most edges of a node have the same availability, and the logarithm is slow.
        if edge.available != available:
            available = edge.available
            scale = params.exploration * params.exploration * logf(available)
        bound = edge.value + sqrtf(scale / edge.visits)
        best = index if bound > best_bound else best
        best_bound = max(bound, best_bound)
    return best
