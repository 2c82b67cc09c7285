# One iteration of single-observer ISMCTS (Cowling, Powley and Whitehouse 2012).

cdef enum:
    MAX_DEPTH = 128

# What all threads of a search read and none writes.
cdef struct Setting:
    const Rules* rules
    const void* view
    Tree* tree
    int seat
    int seat_count
    float exploration
    bint flat             # Nothing grows below the root, and its actions take turns.

# One thread's own memory.
cdef struct Walker:
    Rng rng
    Dealer dealer
    Plot plot
    void* state
    void* spare_state
    int depth
    Edge* path[MAX_DEPTH]
    int choosers[MAX_DEPTH]
    Action actions[MAX_ACTIONS]
    int offered[MAX_ACTIONS]       # For each of `actions`, the index of its edge.


# UCB1, with an edge's availability in place of its node's visits. Returns an index into `offered`.
cdef inline int select_by_ucb(
    const Setting* setting, Edge* edges, const int* offered, int count, Rng* rng
) noexcept nogil:
    cdef Edge* edge
    cdef int index, best = 0, untried = 0
    cdef uint32_t available = 0
    cdef float bound, scale = 0, best_bound = -FLT_MAX
    for index in range(count):
        untried += edges[offered[index]].visits == 0
    if untried:
        untried = random_below(rng, untried)
        for index in range(count):
            untried -= edges[offered[index]].visits == 0
            if untried < 0:
                return index
    for index in range(count):
        edge = &edges[offered[index]]
        if edge.available != available:
            available = edge.available
            scale = setting.exploration * setting.exploration * logf(available)
        bound = -<float>edge.visits if setting.flat else edge.value + sqrtf(scale / edge.visits)
        best = index if bound > best_bound else best
        best_bound = max(bound, best_bound)
    return best


# Actions that look alike share an edge. One of them, at random, stands for the rest in this iteration.
cdef int merge_lookalikes(Walker* walker, int count) noexcept nogil:
    cdef int alike[MAX_ACTIONS]
    cdef int index, other, kept = 0
    for index in range(count):
        other = 0
        while other < kept and walker.offered[other] != walker.offered[index]:
            other += 1
        if other == kept:
            walker.offered[kept] = walker.offered[index]
            alike[kept] = 0
            kept += 1
        alike[other] += 1
        if random_below(&walker.rng, alike[other]) == 0:
            walker.actions[other] = walker.actions[index]
    return kept


# Lists the actions of this deal at the node below `parent`, adding the node and its edges as needed.
# Returns how many there are, or 0 if the tree cannot go on.
cdef inline int offer_actions(const Setting* setting, Walker* walker, Edge* parent, int mover) noexcept nogil:
    cdef const Rules* rules = setting.rules
    cdef ActionList actions = action_list(walker.actions, rules.max_actions)
    cdef bint masked = rules.hides_actions and mover != setting.seat
    cdef bint is_new = parent.child == NO_NODE
    cdef int index, found = -1
    cdef uint32_t key
    rules.search_actions(walker.state, FULL, &actions)
    if is_new:
        parent.child = new_node(setting.tree, &walker.plot, mover, actions.count)
    if parent.child == NO_NODE or node_at(setting.tree, parent.child).mover != mover:
        return 0
    for index in range(actions.count):
        key = rules.observe(walker.state, actions.items[index], setting.seat) if masked else actions.items[index]
        found = find_edge(node_at(setting.tree, parent.child), key, found + 1) if masked or not is_new else -1
        if found < 0:
            found = add_edge(setting.tree, &walker.plot, parent, key)
            if found < 0:
                return 0
        walker.offered[index] = found
    return merge_lookalikes(walker, actions.count) if masked else actions.count


# The edge below `parent` for what the searching seat has just seen drawn; NULL if the tree cannot go on.
cdef Edge* follow_sighting(const Setting* setting, Walker* walker, Edge* parent, uint32_t seen) noexcept nogil:
    if parent.child == NO_NODE:
        parent.child = new_node(setting.tree, &walker.plot, CHANCE, 2)
    if parent.child == NO_NODE or node_at(setting.tree, parent.child).mover != CHANCE:
        return NULL
    cdef int found = find_edge(node_at(setting.tree, parent.child), seen, 0)
    if found < 0:
        found = add_edge(setting.tree, &walker.plot, parent, seen)
    return &edges_of(node_at(setting.tree, parent.child))[found] if found >= 0 else NULL


cdef inline void descend(const Setting* setting, Walker* walker, Edge* edge, Action action) noexcept nogil:
    cdef const Rules* rules = setting.rules
    cdef Edge* edges
    cdef uint32_t seen
    cdef int index, count, mover = setting.seat
    walker.depth = 0
    while True:
        walker.path[walker.depth] = edge
        walker.choosers[walker.depth] = mover
        walker.depth += 1
        rules.apply(walker.state, action)
        if edge.visits == 0 or setting.flat or walker.depth == MAX_DEPTH:
            return
        seen = rules.deal(walker.state, &walker.dealer, setting.seat)
        mover = rules.mover(walker.state)
        if seen == HORIZON or mover == NOBODY:
            return
        if seen != MERGED:
            edge = follow_sighting(setting, walker, edge, seen)
        count = offer_actions(setting, walker, edge, mover) if edge else 0
        if not count:
            return
        edges = edges_of(node_at(setting.tree, edge.child))
        for index in range(count):
            edges[walker.offered[index]].available += 1
        index = select_by_ucb(setting, edges, walker.offered, count, &walker.rng)
        edge = &edges[walker.offered[index]]
        action = walker.actions[index]


cdef inline void back_up(Walker* walker, const Verdict* verdict) noexcept nogil:
    cdef Edge* edge
    cdef int depth
    for depth in range(walker.depth):
        edge = walker.path[depth]
        edge.visits += 1
        edge.value += (verdict.rewards[walker.choosers[depth]] - edge.value) / edge.visits


cdef void check_sample(const Setting* setting, Walker* walker) noexcept nogil:
    memcpy(walker.spare_state, walker.state, setting.rules.state_size)
    setting.rules.hide(walker.spare_state, setting.seat)
    require(memcmp(walker.spare_state, setting.view, setting.rules.state_size) == 0, "a deal fits its view")


# `edge` is the root's edge that this iteration takes.
cdef void run_iteration(const Setting* setting, Walker* walker, Edge* edge, Verdict* verdict) noexcept nogil:
    # Step 1. Deal what the seat cannot see.
    memcpy(walker.state, setting.view, setting.rules.state_size)
    setting.rules.determinize(walker.state, &walker.rng)
    if CHECKED:
        check_sample(setting, walker)
    # Step 2. Follow actions that are possible in this deal, as far as a new edge.
    descend(setting, walker, edge, edge.key)
    # Step 3. Value the leaf for every seat.
    setting.rules.playout(walker.state, &walker.dealer, &walker.rng)
    setting.rules.judge(walker.state, verdict)
    # Step 4. Credit each action to the seat that chose it.
    back_up(walker, verdict)
