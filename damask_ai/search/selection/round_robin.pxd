# Every edge in turn, as flat Monte Carlo does.
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.selection.untried cimport random_untried
from damask_ai.search.tree cimport Edge


cdef inline int select_in_turn(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef int index, best = random_untried(thread, edges, count)
    if best >= 0:
        return best
    best = 0
    for index in range(count):
        best = index if edges[thread.offered[index]].visits < edges[thread.offered[best]].visits else best
    return best
