# UCB1-Tuned (Auer, Cesa-Bianchi and Fischer 2002), which explores an edge less if its rewards vary little.
# An edge's memo is the sum of the squares of its rewards.
from libc.float cimport FLT_MAX
from libc.math cimport logf, sqrtf
from libc.stdint cimport uint32_t

from damask_ai.fastcore.game cimport Verdict
from damask_ai.search.context cimport Note, SearchParams, SearchThread
from damask_ai.search.path cimport release
from damask_ai.search.selection.notes cimport add_note, lock_noted_edge, memos_of
from damask_ai.search.selection.untried cimport random_untried
from damask_ai.search.tree cimport Edge


# The highest value + c * sqrt(doubt * min(1/4, variance + sqrt(2 * doubt))), where doubt is ln(available) / visits.
cdef inline int highest_tuned_bound(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef const double* squares = memos_of(thread, edges)
    cdef const Edge* edge
    cdef uint32_t available = 0
    cdef float bound, doubt, variance, logarithm = 0, best_bound = -FLT_MAX
    cdef int index, best = 0
    for index in range(count):
        edge = &edges[thread.offered[index]]
        if edge.available != available:
            available, logarithm = edge.available, logf(edge.available)
        doubt = logarithm / edge.visits
        variance = max(<float>(squares[thread.offered[index]] / edge.visits) - edge.value * edge.value, <float>0)
        bound = edge.value + params.exploration * sqrtf(doubt * min(variance + sqrtf(2 * doubt), <float>0.25))
        best = index if bound > best_bound else best
        best_bound = max(bound, best_bound)
    return best


cdef inline int select_by_tuned_ucb(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef int best = random_untried(thread, edges, count)
    if best < 0:
        best = highest_tuned_bound(params, thread, edges, count)
    add_note(thread, thread.offered[best])
    return best


cdef inline void add_squares(const SearchParams* params, SearchThread* thread, const Verdict* verdict) noexcept nogil:
    cdef const Note* note
    cdef double reward
    while thread.note_count:
        thread.note_count -= 1
        note = &thread.notes[thread.note_count]
        reward = verdict.rewards[note.step.chooser]
        memos_of(thread, lock_noted_edge(params, thread, note) - note.index)[note.index] += reward * reward
        release(thread)
