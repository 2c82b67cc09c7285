# The tree's memory: one block, from which nodes are cut and never given back.
from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock, PyThread_type_lock
from libc.stdint cimport int16_t, uint16_t, uint32_t
from libc.string cimport memcpy


cdef enum:
    UNIT = 8                 # Nodes are found by their offset in these, so 32 bits reach 32 GiB.
    NO_NODE = 0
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
    uint32_t capacity

cdef struct Tree:
    char* memory
    size_t size
    size_t used
    PyThread_type_lock lock

# The part of the block that one thread cuts from.
cdef struct Chunk:
    size_t next
    size_t end


cdef inline Node* node_at(const Tree* tree, uint32_t offset) noexcept nogil:
    return <Node*>(tree.memory + <size_t>offset * UNIT)


cdef inline Edge* edges_of(const Node* node) noexcept nogil:
    return <Edge*>(node + 1)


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


# Returns NO_NODE once the tree is full.
cdef inline uint32_t new_node(Tree* tree, Chunk* chunk, int mover, int capacity) noexcept nogil:
    cdef size_t size = sizeof(Node) + capacity * sizeof(Edge)
    if chunk.next + size > chunk.end and not take_chunk(tree, chunk, size):
        return NO_NODE
    cdef uint32_t offset = <uint32_t>(chunk.next // UNIT)
    cdef Node* node = node_at(tree, offset)
    chunk.next += size
    node.mover = mover
    node.count = 0
    node.capacity = capacity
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
