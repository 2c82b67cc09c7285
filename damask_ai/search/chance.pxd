# Chance nodes. What the searching seat sees of a draw splits the tree, is merged, or is a horizon: see game.pxd.
from libc.stdint cimport uint32_t, uint64_t

from damask_ai.fastcore.game cimport CHANCE, HORIZON, MAX_SIGHTINGS, MERGED, Action, ActionList, action_list
from damask_ai.fastcore.rng cimport scramble
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.path cimport enter_node, take_edge
from damask_ai.search.tree cimport NO_NODE, Edge, add_edge, edges_of, find_edge, new_node, node_at


# Takes the edge with `key` at the node below `parent`, and adds it if need be. Returns NULL if the tree is full.
cdef inline Edge* take_outcome(
    const SearchParams* params, SearchThread* thread, Edge* parent, uint32_t key
) noexcept nogil:
    enter_node(params, thread, parent)
    cdef int found = find_edge(node_at(params.tree, parent.child), key, 0)
    if found < 0:
        found = add_edge(params.tree, &thread.chunk, parent, key)
    if found < 0:
        return NULL
    return take_edge(params, thread, edges_of(node_at(params.tree, parent.child)), found, params.seat)


# Takes the edge below `parent` for what the searching seat has just seen. Returns NULL if the tree cannot go on.
cdef inline Edge* split(const SearchParams* params, SearchThread* thread, Edge* parent, uint32_t seen) noexcept nogil:
    if parent.child == NO_NODE:
        parent.child = new_node(params.tree, &thread.chunk, CHANCE, 2)
    if parent.child == NO_NODE or node_at(params.tree, parent.child).mover != CHANCE:
        return NULL
    return take_outcome(params, thread, parent, seen)


cdef inline uint32_t name_sightings(const ActionList* draws) noexcept nogil:
    cdef uint64_t name = 0
    cdef int index
    for index in range(draws.count):
        name = scramble(name + draws.items[index] + 1)
    return <uint32_t>name


# Splits by the face-down pieces that the action just made has shown the searching seat, if there are any.
cdef inline Edge* follow_sightings(const SearchParams* params, SearchThread* thread, Edge* parent) noexcept nogil:
    cdef Action items[MAX_SIGHTINGS]
    cdef ActionList draws = action_list(items, MAX_SIGHTINGS)
    params.rules.sightings(thread.state, params.seat, &draws)
    return split(params, thread, parent, name_sightings(&draws)) if draws.count else parent


# Follows all that chance does after `edge`. Returns the edge that the next decision hangs from, or NULL.
cdef inline Edge* follow_chance(const SearchParams* params, SearchThread* thread, Edge* edge) noexcept nogil:
    if params.rules.sightings and not params.sees_all:
        edge = follow_sightings(params, thread, edge)
    if edge and params.rules.mover(thread.state) == CHANCE:
        return params.follow_draws(params, thread, edge)
    return edge


# The chance rule that ends the tree at a horizon, after its draws.
cdef inline Edge* stop_at_horizons(const SearchParams* params, SearchThread* thread, Edge* edge) noexcept nogil:
    cdef uint32_t seen = params.rules.deal(thread.state, &thread.dealer, params.seat)
    if seen == MERGED:
        return edge
    return NULL if seen == HORIZON else split(params, thread, edge, seen)
