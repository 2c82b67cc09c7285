# The path of one iteration, and all that lets several threads walk one tree.
#
# Alone, a thread holds pointers to the tree's edges. In a shared tree it locks one node at a time, and carries a copy
# of the edge that it took, because a node that grows moves. Each edge that it takes gets a virtual loss: a visit with a
# poor reward, which steers other threads elsewhere until the back-up puts the true reward in its place.
from libc.stdint cimport uint32_t

from damask_ai.fastcore.game cimport Verdict
from damask_ai.search.context cimport SearchParams, SearchThread, Step
from damask_ai.search.sync cimport lock, unlock
from damask_ai.search.tree cimport MOVED, NO_NODE, Edge, Node, add_visit, edges_of, node_at, shift_value


# How far below the expected reward a virtual loss is. Rewards of good actions differ by a few hundredths.
cdef inline float virtual_loss() noexcept nogil:
    return 0.1


# Locks the node that is, or has moved from, `offset`. Returns where it is now.
cdef inline uint32_t lock_node(const SearchParams* params, uint32_t offset) noexcept nogil:
    cdef Node* node = node_at(params.tree, offset)
    lock(&node.lock)
    while node.capacity == MOVED:
        offset = edges_of(node)[0].child
        unlock(&node.lock)
        node = node_at(params.tree, offset)
        lock(&node.lock)
    return offset


# Locks the node of a step, and returns the step's edge in it.
cdef inline Edge* lock_step(const SearchParams* params, SearchThread* thread, Step* step) noexcept nogil:
    if step.node == NO_NODE:
        thread.held = &thread.root.lock
        lock(thread.held)
        return &thread.root.edges[step.index]
    step.node = lock_node(params, step.node)
    thread.held = &node_at(params.tree, step.node).lock
    return &edges_of(node_at(params.tree, step.node))[step.index]


cdef inline void release(SearchThread* thread) noexcept nogil:
    if thread.held:
        unlock(thread.held)
        thread.held = NULL


cdef inline void enter_root(const SearchParams* params, SearchThread* thread) noexcept nogil:
    if params.is_shared:
        thread.held = &thread.root.lock
        lock(thread.held)


# Call it before reading or adding the edges of the node below `parent`, which is the last edge that was taken.
cdef inline void enter_node(const SearchParams* params, SearchThread* thread, Edge* parent) noexcept nogil:
    if params.is_shared and parent.child != NO_NODE:
        parent.child = lock_node(params, parent.child)
        thread.held = &node_at(params.tree, parent.child).lock


# Unlocks that node, and if it is new or has moved, tells the true edge above it. When two threads have each made the
# node, the second one's is lost once its iteration ends.
cdef inline void leave_node(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef Edge* parent
    if not params.is_shared:
        return
    release(thread)
    if thread.length and thread.carried.edge.child != thread.carried.child:
        parent = lock_step(params, thread, &thread.path[thread.carried.step])
        parent.child = lock_node(params, parent.child if parent.child != NO_NODE else thread.carried.edge.child)
        unlock(&node_at(params.tree, parent.child).lock)
        release(thread)


cdef inline float mean_value(const Edge* edges, int count) noexcept nogil:
    cdef float visits = 0, values = 0
    cdef int index
    for index in range(count):
        visits += edges[index].visits
        values += edges[index].visits * edges[index].value
    return values / max(visits, 1)


# Adds `edges[index]` to the path, and leaves its node. Returns the edge to go on from, with its visits so far.
cdef inline Edge* take_edge(
    const SearchParams* params, SearchThread* thread, Edge* edges, int index, int chooser
) noexcept nogil:
    cdef Step* step = &thread.path[thread.length]
    cdef Edge taken
    step.edge, step.chooser = &edges[index], chooser
    if not params.is_shared:
        thread.length += 1
        return step.edge
    taken = edges[index]
    step.node, step.index = thread.carried.edge.child if thread.length else NO_NODE, index
    cdef int count = node_at(params.tree, step.node).count if thread.length else thread.root.count
    step.virtual_reward = (taken.value if taken.visits else mean_value(edges, count)) - virtual_loss()
    add_visit(&edges[index], step.virtual_reward)
    leave_node(params, thread)
    thread.carried.edge, thread.carried.child, thread.carried.step = taken, taken.child, thread.length
    thread.length += 1
    return &thread.carried.edge


# Credits each edge of the path with the reward of the seat that chose it.
cdef inline void back_up(const SearchParams* params, SearchThread* thread, const Verdict* verdict) noexcept nogil:
    cdef Step* step
    cdef int index
    for index in range(thread.length):
        step = &thread.path[index]
        if params.is_shared:
            shift_value(lock_step(params, thread, step), verdict.rewards[step.chooser] - step.virtual_reward)
            release(thread)
        else:
            add_visit(step.edge, verdict.rewards[step.chooser])
