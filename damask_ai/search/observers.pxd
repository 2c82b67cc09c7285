# Multiple-observer ISMCTS (Cowling, Powley and Whitehouse 2012). Another seat decides at a node of its own
# information set, which is found by a hash of its view. The searching seat's tree keeps only what it sees of that
# decision, so neither seat's choices depend on the other's secrets.
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport CHANCE, Action
from damask_ai.search.chance cimport split
from damask_ai.search.context cimport LONGEST_PATH, SearchParams, SearchThread
from damask_ai.search.hashing cimport hash_state
from damask_ai.search.tree cimport Edge, new_node


# The information sets are the leaves of a trie in the tree's block, so they share its limit on memory.
cdef enum:
    TRIE_LEVELS = 3
    TRIE_BITS = 4
    LONGEST_STRIDE = TRIE_LEVELS + 6   # The edges that one decision, and what is seen after it, can add to the path.


# The trie's top node has room for all its edges, so it never moves, and needs no edge above it.
cdef inline void add_observers(SearchParams* params, SearchThread* thread) noexcept nogil:
    params.information_sets = new_node(params.tree, &thread.chunk, CHANCE, 1 << TRIE_BITS)


# The edge that the mover's decision hangs from, or NULL if the tree cannot go on. `parent` is where the searching
# seat's tree has got to.
cdef inline Edge* enter_information_set(const SearchParams* params, SearchThread* thread, Edge* parent) noexcept nogil:
    cdef int level, mover = params.rules.mover(thread.state)
    if thread.length + LONGEST_STRIDE > LONGEST_PATH:
        return NULL
    if mover < 0 or mover == params.seat:
        return parent
    memcpy(thread.spare_state, thread.state, params.rules.state_size)
    params.rules.hide(thread.spare_state, mover)
    cdef uint64_t view = hash_state(thread.spare_state, params.rules.state_size)
    cdef Edge* edge = &thread.carried.edge
    thread.own_parent, thread.own_carried = parent, thread.carried
    edge.child = thread.carried.child = params.information_sets
    for level in range(TRIE_LEVELS):
        edge = split(params, thread, edge, (view >> level * TRIE_BITS) % (1 << TRIE_BITS))
        if not edge:
            return NULL
    return split(params, thread, edge, <uint32_t>(view >> 32))


# Goes back to the searching seat's tree, by what it sees of the action that another seat is about to make.
# Returns NULL if the tree is full.
cdef inline Edge* leave_information_set(const SearchParams* params, SearchThread* thread, Action action) noexcept nogil:
    thread.carried = thread.own_carried
    cdef Action seen = action if params.sees_all else params.rules.observe(thread.state, action, params.seat)
    return split(params, thread, thread.own_parent, seen)
