# For the rules that learn more from a reward than an edge's mean. Such a rule notes each choice that it makes, and its
# `LearningRule` goes through the notes after the back-up.
from damask_ai.search.context cimport Note, SearchParams, SearchThread
from damask_ai.search.path cimport lock_step
from damask_ai.search.tree cimport Edge, Node, memos_after


# The memos of `edges`, which are all those of the root or of one node.
cdef inline double* memos_of(const SearchThread* thread, const Edge* edges) noexcept nogil:
    return memos_after(edges, thread.root.count if edges == thread.root.edges else (<const Node*>edges - 1).capacity)


# Notes that the next step of the path will be the edge with this index.
cdef inline Note* add_note(SearchThread* thread, int index) noexcept nogil:
    cdef Note* note = &thread.notes[thread.note_count]
    thread.note_count += 1
    note.step, note.index = &thread.path[thread.length], index
    return note


# The caller then calls `release`.
cdef inline Edge* lock_noted_edge(const SearchParams* params, SearchThread* thread, const Note* note) noexcept nogil:
    return lock_step(params, thread, note.step) if params.is_shared else note.step.edge
