# A rule for the root when a caller wants several plans. PUCT alone would starve all but its favourite.
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.tree cimport Edge


cdef enum:
    RUNNER_UP_SHARE = 4      # One selection in so many leaves out the leaders.


# Drops the most visited of the offered edges, and returns how many are left.
cdef inline int drop_leader(const Edge* edges, int* offered, int count) noexcept nogil:
    cdef int index, leader = 0
    for index in range(count):
        leader = index if edges[offered[index]].visits > edges[offered[leader]].visits else leader
    offered[leader] = offered[count - 1]
    return count - 1


# The search's usual rule, but now and then without the first, the first two, and so on. `params.plans` is above 1.
cdef inline int select_with_runners_up(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef int _dropped, leaders = 1 + <int>(thread.root.selections // RUNNER_UP_SHARE % (params.plans - 1))
    if thread.root.selections % RUNNER_UP_SHARE == 0:
        for _dropped in range(min(leaders, count - 1)):
            count = drop_leader(edges, thread.offered, count)
    return params.select(params, thread, edges, count)
