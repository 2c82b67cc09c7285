# The root rule of gumbel.pxd for a search of any length, which may stop at any time and start with visits.
#
# It makes one sequential halving after another. The first considers 16 actions, and each later one twice as many, until
# it has them all. A phase has as many selections as its halving has actions. The root's memos hold its edges' indexes,
# with the survivors first.
from libc.stdint cimport int64_t, uint32_t

from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.path cimport mean_value
from damask_ai.search.selection.gumbel cimport noisy_logit, value_scale
from damask_ai.search.selection.notes cimport memos_of
from damask_ai.search.tree cimport Edge


cdef enum:
    FIRST_WIDTH = 16


# The last phase has two or three survivors.
cdef inline int phase_count(int width) noexcept nogil:
    cdef int phases = 1
    while width >> phases > 1:
        phases += 1
    return phases


# Moves the best `kept` of the first `survivors` in `order` to its front. An edge with no visit has the mean value.
cdef inline void keep_best(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int* order, int survivors, int kept
) noexcept nogil:
    cdef float* scores = thread.logits
    cdef float mean = mean_value(edges, thread.root.count)
    cdef const Edge* edge
    cdef uint32_t most_visits = 0
    cdef int index, place, best
    for index in range(thread.root.count):
        most_visits = max(most_visits, edges[index].visits)
    for index in range(survivors):
        edge = &edges[order[index]]
        scores[index] = noisy_logit(params, edge) + value_scale(most_visits) * (edge.value if edge.visits else mean)
    for place in range(kept):
        best = place
        for index in range(place + 1, survivors):
            best = index if scores[index] > scores[best] else best
        order[place], order[best] = order[best], order[place]
        scores[best] = scores[place]


cdef inline int select_by_halving(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef int* order = <int*>memos_of(thread, edges)
    cdef int64_t selection = thread.root.selections - 1
    cdef int index, width = min(count, <int>FIRST_WIDTH)
    while width < count and selection >= width * phase_count(width):
        selection -= width * phase_count(width)
        width = min(2 * width, count)
    cdef int phase = <int>(selection // width % phase_count(width)), place = <int>(selection % width)
    if place == 0:
        for index in range(0 if phase else count):
            order[index] = index
        keep_best(params, thread, edges, order, width >> (phase - 1) if phase else count, width >> phase)
    return order[place % (width >> phase)]
