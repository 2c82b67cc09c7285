# EXP3 (Auer and others 2002), with the rates that Cowling, Powley and Whitehouse give it. It chooses at random, and so
# can find a mixed strategy.
#
# EXP3 needs each edge's total reward as if the edge had been taken whenever it was available. Here that total is
# value * available: a turn that passes the edge by adds its value, and one that takes it with probability p adds
# value + (reward - value) / p. The expectation of that is the reward, whatever p is.
from libc.float cimport FLT_MAX
from libc.math cimport M_E, expf, logf, sqrtf
from libc.stdint cimport uint32_t

from damask_ai.fastcore.game cimport Verdict
from damask_ai.fastcore.rng cimport random_fraction
from damask_ai.search.context cimport Note, SearchParams, SearchThread
from damask_ai.search.path cimport release
from damask_ai.search.selection.notes cimport add_note, lock_noted_edge
from damask_ai.search.selection.untried cimport random_untried
from damask_ai.search.tree cimport Edge, shift_value


# Sets `chances` to gamma / count + (1 - gamma) * softmax(gamma / count * total / c). All totals count the same number
# of turns, so that an edge loses nothing by being seldom available.
cdef inline void set_chances(
    const SearchParams* params, const SearchThread* thread, const Edge* edges, int count, float* chances
) noexcept nogil:
    cdef uint32_t turns = 1
    cdef float total = 0, top = -FLT_MAX
    cdef int index
    for index in range(count):
        turns = max(turns, edges[thread.offered[index]].available)
        top = max(top, edges[thread.offered[index]].value)
    cdef float gamma = min(sqrtf(count * logf(count) / (<float>(M_E - 1) * turns)), <float>1)
    cdef float scale = gamma / count * turns / max(params.exploration, <float>1e-6)
    for index in range(count):
        chances[index] = expf(scale * (edges[thread.offered[index]].value - top))
        total += chances[index]
    for index in range(count):
        chances[index] = gamma / count + (1 - gamma) * chances[index] / total


cdef inline int select_by_exp3(
    const SearchParams* params, SearchThread* thread, const Edge* edges, int count
) noexcept nogil:
    cdef float* chances = thread.logits
    cdef int chosen = random_untried(thread, edges, count)
    if chosen >= 0:
        return chosen
    set_chances(params, thread, edges, count, chances)
    cdef float point = random_fraction(&thread.rng)
    chosen = 0
    while chosen < count - 1 and point >= chances[chosen]:
        point -= chances[chosen]
        chosen += 1
    cdef const Edge* edge = &edges[thread.offered[chosen]]
    cdef Note* note = add_note(thread, thread.offered[chosen])
    # A value never moves past the reward itself.
    note.value, note.weight = edge.value, (edge.visits + 1) / max(chances[chosen] * edge.available, <float>1)
    return chosen


# The back-up has given each reward a weight of 1.
cdef inline void reweigh_rewards(
    const SearchParams* params, SearchThread* thread, const Verdict* verdict
) noexcept nogil:
    cdef const Note* note
    cdef float surprise
    while thread.note_count:
        thread.note_count -= 1
        note = &thread.notes[thread.note_count]
        surprise = verdict.rewards[note.step.chooser] - note.value
        shift_value(lock_noted_edge(params, thread, note), (note.weight - 1) * surprise)
        release(thread)
