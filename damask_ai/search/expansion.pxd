# Matches the actions of one determinization with a node's edges, and adds the edges that are missing.
from libc.string cimport memset

from damask_ai.fastcore.game cimport FULL, MAX_ACTIONS, Action, ActionList, action_list
from damask_ai.fastcore.rng cimport random_below
from damask_ai.search.context cimport SearchParams, SearchThread, is_masked
from damask_ai.search.tree cimport NO_NODE, Edge, Node, add_edge, edges_of, find_edge, new_node, node_at


cdef inline Action* keys_of(const SearchParams* params, SearchThread* thread) noexcept nogil:
    return &thread.keys[0] if is_masked(params, thread) else &thread.actions[0]


# Lists the mover's actions. Returns False if there is no decision here, or if the node below `thread.parent`
# belongs to another mover, which can happen when different draws share a node.
cdef inline bint list_actions(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef ActionList actions = action_list(thread.actions, params.rules.max_actions)
    cdef int index
    thread.mover = params.rules.mover(thread.state)
    if thread.mover < 0:
        return False
    if thread.parent.child != NO_NODE and node_at(params.tree, thread.parent.child).mover != thread.mover:
        return False
    params.rules.search_actions(thread.state, FULL, &actions)
    thread.action_count = actions.count
    for index in range(actions.count if is_masked(params, thread) else 0):
        thread.keys[index] = params.rules.observe(thread.state, thread.actions[index], params.seat)
    return True


# Fills in `thread.offered` if there is a node. Returns whether every action has an edge.
cdef inline bint find_edges(const SearchParams* params, SearchThread* thread) noexcept nogil:
    if thread.parent.child == NO_NODE:
        return False
    cdef const Node* node = node_at(params.tree, thread.parent.child)
    cdef const Action* keys = keys_of(params, thread)
    cdef int index, found = -1
    cdef bint has_all = True
    for index in range(thread.action_count):
        found = find_edge(node, keys[index], found + 1)
        thread.offered[index] = found
        has_all &= found >= 0
    return has_all


# A policy's logits can be compared only within one determinization. So the likeliest of the old edges on offer is
# rated again beside the new ones, and the new priors are scaled as it takes to give that edge its old prior back.
cdef inline void add_priors(const SearchParams* params, SearchThread* thread, Edge* edges, int added) noexcept nogil:
    cdef int index, anchor = -1
    for index in range(thread.action_count):
        if 0 <= thread.offered[index] < thread.new_edges[0]:
            if anchor < 0 or edges[thread.offered[index]].prior > edges[thread.offered[anchor]].prior:
                anchor = index
    if anchor < 0:
        params.evaluator.set_priors(params, thread, edges, added)
        return
    cdef Edge* old = &edges[thread.offered[anchor]]
    cdef float prior = old.prior
    thread.new_actions[added], thread.new_edges[added] = thread.actions[anchor], thread.offered[anchor]
    params.evaluator.set_priors(params, thread, edges, added + 1)
    for index in range(added):
        edges[thread.new_edges[index]].prior *= prior / old.prior
    old.prior = prior


# Gives each listed action an edge, and each new edge a prior. Returns False if the tree is full.
cdef inline bint expand(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef Edge* parent = thread.parent
    cdef const Action* keys = keys_of(params, thread)
    cdef bint is_new = parent.child == NO_NODE, may_repeat = is_masked(params, thread)
    cdef int index, found = 0, added = 0
    if is_new:
        parent.child = new_node(params.tree, &thread.chunk, thread.mover, thread.action_count)
        if parent.child == NO_NODE:
            return False
    for index in range(thread.action_count):
        if not is_new and thread.offered[index] >= 0:
            continue
        found = find_edge(node_at(params.tree, parent.child), keys[index], 0) if may_repeat else -1
        if found < 0:
            found = add_edge(params.tree, &thread.chunk, parent, keys[index])
            if found < 0:
                break
            thread.new_actions[added], thread.new_edges[added] = thread.actions[index], found
            added += 1
        thread.offered[index] = found
    # The only action of a new node needs no prior.
    if added and (thread.action_count > 1 or not is_new):
        if is_new:
            params.evaluator.set_priors(params, thread, edges_of(node_at(params.tree, parent.child)), added)
        else:
            add_priors(params, thread, edges_of(node_at(params.tree, parent.child)), added)
    return found >= 0


# Actions that look alike share an edge. One of them, at random, stands for the rest in this iteration.
# Returns how many are left.
cdef inline int merge_lookalikes(SearchThread* thread) noexcept nogil:
    cdef int alike[MAX_ACTIONS]
    cdef char met[256]  # By an edge's low bits. Most edges are met once, and this spares them the scan.
    cdef int index, other, kept = 0
    memset(met, 0, sizeof(met))
    for index in range(thread.action_count):
        other = 0 if met[thread.offered[index] & 255] else kept
        met[thread.offered[index] & 255] = True
        while other < kept and thread.offered[other] != thread.offered[index]:
            other += 1
        if other == kept:
            thread.offered[kept] = thread.offered[index]
            alike[kept] = 0
            kept += 1
        alike[other] += 1
        if random_below(&thread.rng, alike[other]) == 0:
            thread.actions[other] = thread.actions[index]
    return kept
