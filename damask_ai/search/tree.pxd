# The tree's memory: one block, from which nodes are cut and never given back.
from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock, PyThread_type_lock
from libc.float cimport FLT_MAX
from libc.math cimport nextafterf
from libc.stdint cimport int16_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from damask_ai.fastcore.rng cimport scramble
from damask_ai.search.sync cimport Lock


cdef enum:
    UNIT = 8                 # Nodes are found by their offset in these, so 32 bits reach 32 GiB.
    NO_NODE = 0
    MOVED = 0
    MOST_PLAIN_VISITS = 1 << 17
    CHUNK_BYTES = 1 << 16    # What a thread takes from the block at a time, in bytes.

cdef struct Edge:
    uint32_t key             # The action as the searching seat sees it, or what it saw of some draws.
    uint32_t child
    uint32_t visits
    uint32_t available       # Visits to its node in which the action could be chosen.
    float value              # The mean reward of the seat that chooses it.
    float prior              # Not normalised, since the available edges differ from deal to deal.

# Its edges follow it in memory.
cdef struct Node:
    int16_t mover
    uint16_t count
    uint16_t capacity        # MOVED once it has grown, and then the child of its first edge is its new place.
    Lock lock

cdef struct Tree:
    char* memory
    size_t size
    size_t used
    PyThread_type_lock lock
    bint has_memos           # Whether each edge has a *memo*: one more number, for the selection rule's own use.

# The part of the block that one thread cuts from.
cdef struct Chunk:
    size_t next
    size_t end


cdef inline Node* node_at(const Tree* tree, uint32_t offset) noexcept nogil:
    return <Node*>(tree.memory + <size_t>offset * UNIT)


cdef inline Edge* edges_of(const Node* node) noexcept nogil:
    return <Edge*>(node + 1)


# Memos follow the room for the edges, so that a tree without them pays nothing.
cdef inline double* memos_after(const Edge* edges, int capacity) noexcept nogil:
    return <double*>(edges + capacity)


cdef inline bint take_chunk(Tree* tree, Chunk* chunk, size_t size) noexcept nogil:
    size = max(size, <size_t>CHUNK_BYTES)
    PyThread_acquire_lock(tree.lock, WAIT_LOCK)
    cdef bint fits = tree.used + size <= tree.size
    if fits:
        chunk.next = tree.used
        tree.used += size
        chunk.end = tree.used
    PyThread_release_lock(tree.lock)
    return fits


# `capacity` is at least 1. Returns NO_NODE once the tree is full.
cdef inline uint32_t new_node(Tree* tree, Chunk* chunk, int mover, int capacity) noexcept nogil:
    cdef size_t size = sizeof(Node) + capacity * (sizeof(Edge) + tree.has_memos * sizeof(double))
    if chunk.next + size > chunk.end and not take_chunk(tree, chunk, size):
        return NO_NODE
    cdef uint32_t offset = <uint32_t>(chunk.next // UNIT)
    cdef Node* node = node_at(tree, offset)
    chunk.next += size
    node.mover = mover
    node.count = 0
    node.capacity = capacity
    node.lock = 0
    if tree.has_memos:
        memset(memos_after(edges_of(node), capacity), 0, capacity * sizeof(double))
    return offset


# Adds an edge to the node below `parent`, and returns its index, or -1 if the tree is full. A node that
# has no room moves, so only its parent may point to it.
cdef inline int add_edge(Tree* tree, Chunk* chunk, Edge* parent, uint32_t key) noexcept nogil:
    cdef Node* node = node_at(tree, parent.child)
    cdef Node* larger
    cdef uint32_t offset
    if node.count == node.capacity:
        offset = new_node(tree, chunk, node.mover, node.count * 3 // 2 + 2) if node.count < 40000 else NO_NODE
        if offset == NO_NODE:
            return -1
        larger = node_at(tree, offset)
        larger.count = node.count
        memcpy(edges_of(larger), edges_of(node), node.count * sizeof(Edge))
        if tree.has_memos:
            memcpy(
                memos_after(edges_of(larger), larger.capacity), memos_after(edges_of(node), node.capacity),
                node.count * sizeof(double),
            )
        node.capacity, edges_of(node)[0].child = MOVED, offset
        parent.child = offset
        node = larger
    edges_of(node)[node.count] = Edge(key=key, child=NO_NODE, visits=0, available=0, value=0, prior=1)
    node.count += 1
    return node.count - 1


# The index of the edge with `key`, or -1. Games list their actions in a steady order, so a search that
# starts just after the last match seldom goes far.
cdef inline int find_edge(const Node* node, uint32_t key, int start) noexcept nogil:
    cdef const Edge* edges = edges_of(node)
    cdef int index
    for index in range(start, node.count):
        if edges[index].key == key:
            return index
    for index in range(start):
        if edges[index].key == key:
            return index
    return -1


# Adds `change` to the sum of the edge's rewards. After many visits that moves the mean by less than a float can hold,
# and plain rounding would lose it. So it is then rounded up or down at random, in proportion, which has no bias.
cdef inline void shift_value(Edge* edge, float change) noexcept nogil:
    if edge.visits <= MOST_PLAIN_VISITS:
        edge.value += change / edge.visits
        return
    cdef double exact = edge.value + <double>change / edge.visits
    cdef float below = <float>exact if <float>exact <= exact else nextafterf(<float>exact, -FLT_MAX)
    cdef float above = nextafterf(below, FLT_MAX)
    cdef double luck = (scramble(edge.visits) >> 32) / 4294967296.0
    edge.value = above if luck * (<double>above - below) < exact - below else below


cdef inline void add_visit(Edge* edge, float reward) noexcept nogil:
    edge.visits += 1
    shift_value(edge, reward - edge.value)
