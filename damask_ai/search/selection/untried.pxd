# For the rules that try every edge once before they compare any.
from damask_ai.fastcore.rng cimport random_below
from damask_ai.search.context cimport SearchThread
from damask_ai.search.tree cimport Edge


# The place of a random one among the offered edges that have no visit; -1 if there is none.
cdef inline int random_untried(SearchThread* thread, const Edge* edges, int count) noexcept nogil:
    cdef int index, untried = 0
    for index in range(count):
        untried += edges[thread.offered[index]].visits == 0
    if untried:
        untried = random_below(&thread.rng, untried)
        for index in range(count):
            untried -= edges[thread.offered[index]].visits == 0
            if untried < 0:
                return index
    return -1
