# Chance nodes. What the searching seat sees of a draw splits the tree, is merged, or is a horizon: see game.pxd.
from libc.math cimport sqrtf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport (
    CHANCE, HORIZON, MAX_SIGHTINGS, MERGED, Action, ActionList, Dealer, action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport scramble
from damask_ai.search.context cimport SearchParams, SearchThread, extend_path
from damask_ai.search.tree cimport NO_NODE, Edge, Node, add_edge, edges_of, find_edge, new_node, node_at


cdef enum:
    WIDENING = -3                # As a node's mover: its edges are a few of the outcomes of a horizon.
    VISITS_BEFORE_WIDENING = 2


# The edge below `parent` for what the searching seat has just seen; NULL if the tree cannot go on.
cdef inline Edge* split(const SearchParams* params, SearchThread* thread, Edge* parent, uint32_t seen) noexcept nogil:
    if parent.child == NO_NODE:
        parent.child = new_node(params.tree, &thread.chunk, CHANCE, 2)
    if parent.child == NO_NODE or node_at(params.tree, parent.child).mover != CHANCE:
        return NULL
    cdef int found = find_edge(node_at(params.tree, parent.child), seen, 0)
    if found < 0:
        found = add_edge(params.tree, &thread.chunk, parent, seen)
    return &edges_of(node_at(params.tree, parent.child))[found] if found >= 0 else NULL


# Splits by the face-down pieces that the action just made has shown the searching seat, if there are any.
cdef inline Edge* follow_sightings(const SearchParams* params, SearchThread* thread, Edge* parent) noexcept nogil:
    cdef Action items[MAX_SIGHTINGS]
    cdef ActionList draws = action_list(items, MAX_SIGHTINGS)
    cdef uint64_t name = 0
    cdef int index
    params.rules.sightings(thread.state, params.seat, &draws)
    for index in range(draws.count):
        name = scramble(name + items[index] + 1)
    return split(params, thread, parent, <uint32_t>name) if draws.count else parent


# Follows all that chance does after `edge`. Returns the edge that the next decision hangs from, or NULL.
cdef inline Edge* follow_chance(const SearchParams* params, SearchThread* thread, Edge* edge) noexcept nogil:
    if params.rules.sightings:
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


# Follows the least visited of a few outcomes, and adds more as the visits grow (double progressive widening;
# Couetoux and others 2011). Outcome k comes from the same streams at every horizon of one depth, so that luck
# favours no action over its siblings.
cdef inline Edge* follow_outcome(const SearchParams* params, SearchThread* thread, Edge* parent) noexcept nogil:
    cdef Node* node = node_at(params.tree, parent.child)
    cdef Dealer dealer
    cdef int index, outcome = 0
    if parent.visits < VISITS_BEFORE_WIDENING:
        return NULL
    if node.count < sqrtf(parent.visits + 1 - VISITS_BEFORE_WIDENING):
        outcome = add_edge(params.tree, &thread.chunk, parent, node.count)
        if outcome < 0:
            return NULL
        node = node_at(params.tree, parent.child)
    for index in range(node.count):
        outcome = index if edges_of(node)[index].visits < edges_of(node)[outcome].visits else outcome
    thread.horizons += 1
    seed_dealer(&dealer, scramble(params.outcome_seed + (<uint64_t>thread.horizons << 32) + outcome))
    params.rules.deal(thread.state, &dealer, params.seat)
    extend_path(thread, &edges_of(node)[outcome], params.seat)
    return &edges_of(node)[outcome]


# The chance rule that goes on below a horizon. It suits an evaluator that can value a state before its draws: when
# it first meets a horizon it takes the draws back, so that the leaf's value is an average over them.
cdef inline Edge* widen_at_horizons(const SearchParams* params, SearchThread* thread, Edge* edge) noexcept nogil:
    if edge.child != NO_NODE:
        if node_at(params.tree, edge.child).mover == WIDENING:
            return follow_outcome(params, thread, edge)
        return stop_at_horizons(params, thread, edge)
    memcpy(thread.spare_state, thread.state, params.rules.state_size)
    cdef uint32_t seen = params.rules.deal(thread.state, &thread.dealer, params.seat)
    if seen != HORIZON:
        return edge if seen == MERGED else split(params, thread, edge, seen)
    memcpy(thread.state, thread.spare_state, params.rules.state_size)
    edge.child = new_node(params.tree, &thread.chunk, WIDENING, 0)
    return NULL
