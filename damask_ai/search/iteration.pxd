# One iteration of ISMCTS (Cowling, Powley and Whitehouse 2012). docs/search.md works through one.
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcmp, memcpy

from damask_ai.fastcore.game cimport CHECKED, Action, Verdict, require, seed_dealer
from damask_ai.search.beliefs cimport believed_seed, deal_from_seed
from damask_ai.search.chance cimport follow_chance
from damask_ai.search.context cimport Root, SearchParams, SearchThread, is_masked
from damask_ai.search.expansion cimport expand, find_edges, list_actions, merge_lookalikes
from damask_ai.search.observers cimport enter_information_set, leave_information_set
from damask_ai.search.path cimport back_up, enter_node, enter_root, leave_node, take_edge
from damask_ai.search.tree cimport Edge, edges_of, node_at


# Fills in what the seat cannot see, so that the state is a whole game that fits its view.
cdef inline void determinize(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef uint64_t seed
    if params.deal_count:
        deal_from_seed(params, thread, thread.deal_seed)
        seed_dealer(&thread.dealer, ~thread.deal_seed)
    elif params.weighs_deals:
        seed = believed_seed(params, thread)
        deal_from_seed(params, thread, seed)
        thread.sample = 1 + <uint16_t>seed   # Iterations that draw one particle share its luck.
    else:
        memcpy(thread.state, params.view, params.rules.state_size)
        params.rules.determinize(thread.state, &thread.rng)
    if CHECKED:
        memcpy(thread.spare_state, thread.state, params.rules.state_size)
        if params.deal_count or not params.sees_all:   # The oracle's view is the whole state.
            params.rules.hide(thread.spare_state, params.seat)
        require(memcmp(thread.spare_state, params.view, params.rules.state_size) == 0, "a deal fits its view")


# Returns the index of one of the root's edges, and takes it.
cdef inline int select_at_root(const SearchParams* params, SearchThread* thread, Edge** taken) noexcept nogil:
    cdef Root* root = thread.root
    cdef int index
    enter_root(params, thread)
    root.visits += 1
    root.selections += 1
    for index in range(root.count):
        root.edges[index].available = root.visits
        thread.offered[index] = index
    index = thread.offered[params.select_at_root(params, thread, root.edges, root.count)]
    taken[0] = take_edge(params, thread, root.edges, index, params.seat)
    return index


# Takes an edge at the decision that the path has reached, where every action has one. Sets `action` to its own.
cdef inline Edge* select_edge(const SearchParams* params, SearchThread* thread, Action* action) noexcept nogil:
    cdef Edge* edges = edges_of(node_at(params.tree, thread.parent.child))
    cdef int index, count = merge_lookalikes(thread) if is_masked(params, thread) else thread.action_count
    for index in range(count):
        edges[thread.offered[index]].available += 1
    index = params.select(params, thread, edges, count)
    action[0] = thread.actions[index]
    return take_edge(params, thread, edges, thread.offered[index], thread.mover)


# Makes the action of the edge just taken, and goes on down the tree by the selection rule. Returns False at a leaf,
# and True at a decision that must first be expanded.
cdef inline bint select(const SearchParams* params, SearchThread* thread, Edge* edge, Action action) noexcept nogil:
    while True:
        thread.depth += 1
        if params.information_sets and thread.mover != params.seat:
            edge = leave_information_set(params, thread, action)
        params.rules.apply(thread.state, action)
        if not edge or edge.visits == 0 or thread.depth >= params.max_depth:
            return False
        thread.parent = follow_chance(params, thread, edge)
        if params.information_sets and thread.parent:
            thread.parent = enter_information_set(params, thread, thread.parent)
        if not thread.parent or not list_actions(params, thread):
            return False
        enter_node(params, thread, thread.parent)
        if not find_edges(params, thread):
            return True
        edge = select_edge(params, thread, &action)


# Returns the index of the root's edge that it took, and leaves the leaf's value in `verdict`.
cdef inline int run_iteration(
    const SearchParams* params, SearchThread* thread, Root* root, Verdict* verdict
) noexcept nogil:
    cdef Action action
    cdef Edge* edge
    thread.root, thread.length, thread.depth, thread.chance_depth, thread.sample = root, 0, 0, 0, 0
    thread.mover = params.seat

    # Step 1. Select at the root, whose actions are the same in every determinization, and draw one.
    cdef int first = select_at_root(params, thread, &edge)
    determinize(params, thread)

    # Step 2. Select among the actions that this determinization allows, for as long as the tree knows them.
    cdef bint needs_edges = select(params, thread, edge, edge.key)

    # Step 3. Expand: add the missing edges, and take one. Another determinization may already have visited this
    # node, so the rule can prefer an old edge, and then the selection goes on.
    while needs_edges and expand(params, thread):
        edge = select_edge(params, thread, &action)
        needs_edges = select(params, thread, edge, action)
    leave_node(params, thread)

    # Step 4. Evaluate the leaf for every seat.
    params.evaluator.evaluate(params, thread, verdict)
    if params.reward:
        params.reward(params, verdict)

    # Step 5. Back up: credit each edge with the reward of the seat that chose it.
    back_up(params, thread, verdict)
    if params.learn:
        params.learn(params, thread, verdict)
    return first
