# The chance rule of a search whose evaluator can value a state before its draws. It chooses the outcomes that it
# follows, where `stop_at_horizons` leaves them to luck.
from libc.math cimport sqrtf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport CHANCE, HORIZON, MERGED, ActionList, Dealer, action_list, seed_dealer
from damask_ai.fastcore.rng cimport scramble
from damask_ai.search.chance cimport split, stop_at_horizons, take_outcome
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.hashing cimport hash_state
from damask_ai.search.path cimport enter_node, take_edge
from damask_ai.search.tree cimport NO_NODE, Edge, Node, add_edge, edges_of, new_node, node_at


# As a node's mover.
cdef enum:
    STRATIFIED = -3              # There are few outcomes, and each is visited in proportion to its probability.
    WIDENING = -4                # There are many, and the edges are a sample of them.

cdef enum:
    MOST_STRATIFIED = 64         # Sequences of draws.
    VISITS_BEFORE_OUTCOMES = 2   # Of the edge above a horizon. They value the state before its draws.


# Lists the possible draws in `thread.actions`, with their weights in `thread.offered`.
cdef inline int list_draws(const SearchParams* params, SearchThread* thread, const void* state) noexcept nogil:
    cdef ActionList draws = action_list(thread.actions, params.rules.max_actions)
    params.rules.chance_outcomes(state, &draws, thread.offered)
    return draws.count


# Judges by one sequence of the draws that `state` owes, which it makes.
cdef inline bint has_few_outcomes(const SearchParams* params, SearchThread* thread, void* state) noexcept nogil:
    cdef int sequences = 1
    while params.rules.mover(state) == CHANCE and sequences <= MOST_STRATIFIED:
        sequences *= list_draws(params, thread, state)
        params.rules.apply(state, thread.actions[0])
    return sequences <= MOST_STRATIFIED


# Makes the draws that a number from 0 to 1 picks, as in arithmetic decoding: each draw takes a share of the range in
# proportion to its weight, and what is left of the number picks the next.
cdef inline void decode_draws(const SearchParams* params, SearchThread* thread, double point) noexcept nogil:
    cdef int index, count, total
    while params.rules.mover(thread.state) == CHANCE:
        count, total = list_draws(params, thread, thread.state), 0
        for index in range(count):
            total += thread.offered[index]
        point, index = point * total, 0
        while index < count - 1 and point >= thread.offered[index]:
            point -= thread.offered[index]
            index += 1
        point /= thread.offered[index]
        params.rules.apply(thread.state, thread.actions[index])


# Draws that lead to one view, as two dice do in either order, get one name from this.
cdef inline uint32_t name_view(const SearchParams* params, SearchThread* thread) noexcept nogil:
    memcpy(thread.spare_state, thread.state, params.rules.state_size)
    params.rules.hide(thread.spare_state, params.seat)
    return <uint32_t>hash_state(thread.spare_state, params.rules.state_size)


cdef inline uint64_t outcome_seed_at(uint64_t outcome_seed, int chance_depth, int outcome) noexcept nogil:
    return scramble(outcome_seed + (<uint64_t>(chance_depth + 1) << 32) + outcome)


# The same number at every chance node of one depth, so that luck favours no action over its siblings.
cdef inline uint64_t common_seed(const SearchParams* params, const SearchThread* thread, int outcome) noexcept nogil:
    return outcome_seed_at(params.outcome_seed, thread.chance_depth, outcome)


# Visit after visit steps round the range by the golden ratio, which spreads any run of them evenly. So the mean of the
# visits is the expectation over the outcomes, to within a visit or two for each.
cdef inline Edge* follow_stratum(const SearchParams* params, SearchThread* thread, Edge* parent) noexcept nogil:
    cdef uint64_t point = common_seed(params, thread, 0) + parent.visits * 0x9E3779B97F4A7C15ULL
    decode_draws(params, thread, (point >> 11) / 9007199254740992.0)
    thread.chance_depth += 1
    return take_outcome(params, thread, parent, name_view(params, thread))


# Follows the least visited outcome, and adds more as the visits grow (progressive widening; Couetoux and others 2011).
cdef inline Edge* follow_sample(const SearchParams* params, SearchThread* thread, Edge* parent) noexcept nogil:
    cdef Dealer dealer
    cdef int index, chosen = 0
    if parent.visits < VISITS_BEFORE_OUTCOMES:
        return NULL
    enter_node(params, thread, parent)
    cdef Node* node = node_at(params.tree, parent.child)
    if node.count < sqrtf(parent.visits + 1 - VISITS_BEFORE_OUTCOMES):
        chosen = add_edge(params.tree, &thread.chunk, parent, node.count)
        if chosen < 0:
            return NULL
        node = node_at(params.tree, parent.child)
    for index in range(node.count):
        chosen = index if edges_of(node)[index].visits < edges_of(node)[chosen].visits else chosen
    parent = take_edge(params, thread, edges_of(node), chosen, params.seat)
    seed_dealer(&dealer, common_seed(params, thread, chosen))
    params.rules.deal(thread.state, &dealer, params.seat)
    thread.chance_depth += 1
    thread.sample = thread.sample or chosen + 1
    return parent


# When it first meets a horizon it takes the draws back and ends the iteration, so that the leaf's value is an average.
cdef inline Edge* choose_outcomes(const SearchParams* params, SearchThread* thread, Edge* edge) noexcept nogil:
    if edge.child != NO_NODE:
        if node_at(params.tree, edge.child).mover == STRATIFIED:
            return follow_stratum(params, thread, edge)
        if node_at(params.tree, edge.child).mover == WIDENING:
            return follow_sample(params, thread, edge)
        return stop_at_horizons(params, thread, edge)
    memcpy(thread.spare_state, thread.state, params.rules.state_size)
    cdef uint32_t seen = params.rules.deal(thread.state, &thread.dealer, params.seat)
    if seen != HORIZON:
        return edge if seen == MERGED else split(params, thread, edge, seen)
    memcpy(thread.state, thread.spare_state, params.rules.state_size)
    cdef int rule = STRATIFIED if has_few_outcomes(params, thread, thread.spare_state) else WIDENING
    edge.child = new_node(params.tree, &thread.chunk, rule, 2)
    return NULL
