# One iteration of single-observer ISMCTS (Cowling, Powley and Whitehouse 2012).

# Actions that look alike share an edge. One of them, at random, stands for the rest in this iteration.
cdef int merge_lookalikes(Walker* walker, int count) noexcept nogil:
    cdef int alike[MAX_ACTIONS]
    cdef char met[256]  # By an edge's low bits. Most edges are met once, and this spares them the scan.
    cdef int index, other, kept = 0
    memset(met, 0, sizeof(met))
    for index in range(count):
        other = 0 if met[walker.offered[index] & 255] else kept
        met[walker.offered[index] & 255] = True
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
    cdef int index, found = -1, fresh = 0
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
                break
            walker.fresh[fresh], walker.fresh_edges[fresh] = actions.items[index], found
            fresh += 1
        walker.offered[index] = found
    if fresh and setting.model and (actions.count > 1 or not is_new):
        set_priors(setting, walker, edges_of(node_at(setting.tree, parent.child)), fresh)
    if found < 0:
        return 0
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


# The same for what the action just made has shown it, if anything.
cdef Edge* follow_showing(const Setting* setting, Walker* walker, Edge* parent) noexcept nogil:
    cdef Action items[MAX_SIGHTINGS]
    cdef ActionList draws = action_list(items, MAX_SIGHTINGS)
    cdef uint64_t name = 0
    cdef int index
    setting.rules.sightings(walker.state, setting.seat, &draws)
    for index in range(draws.count):
        name = scramble(name + items[index] + 1)
    return follow_sighting(setting, walker, parent, <uint32_t>name) if draws.count else parent


cdef inline void pass_edge(Walker* walker, Edge* edge, int chooser) noexcept nogil:
    walker.path[walker.depth] = edge
    walker.choosers[walker.depth] = chooser
    walker.depth += 1


# Below a horizon, the tree follows a few sample outcomes, and more as it is visited more (double
# progressive widening; Couetoux and others 2011). Sample k comes from the same streams at every horizon,
# so that luck favours no action over its siblings. Returns the sample's edge, or NULL.
cdef Edge* follow_sample(const Setting* setting, Walker* walker, Edge* parent) noexcept nogil:
    cdef Node* node = node_at(setting.tree, parent.child)
    cdef Dealer dealer
    cdef int index, sample = 0
    if parent.visits < VISITS_BEFORE_SAMPLING:
        return NULL
    if node.count < sqrtf(parent.visits + 1 - VISITS_BEFORE_SAMPLING):
        sample = add_edge(setting.tree, &walker.plot, parent, node.count)
        if sample < 0:
            return NULL
        node = node_at(setting.tree, parent.child)
    for index in range(node.count):
        sample = index if edges_of(node)[index].visits < edges_of(node)[sample].visits else sample
    walker.horizons += 1
    seed_dealer(&dealer, scramble(setting.salt + (<uint64_t>walker.horizons << 32) + sample))
    setting.rules.deal(walker.state, &dealer, setting.seat)
    pass_edge(walker, &edges_of(node)[sample], setting.seat)
    return &edges_of(node)[sample]


# Makes the draws that are owed. Returns the edge that the next decision hangs from, or NULL if the tree
# ends here. The network judges a state before its draws, so then they are not made.
cdef inline Edge* follow_draws(const Setting* setting, Walker* walker, Edge* edge) noexcept nogil:
    cdef const Rules* rules = setting.rules
    cdef uint32_t seen
    if rules.mover(walker.state) != CHANCE:
        return edge
    if edge.child and node_at(setting.tree, edge.child).mover == SAMPLED:
        return follow_sample(setting, walker, edge)
    if setting.model and not edge.child:
        memcpy(walker.spare_state, walker.state, rules.state_size)
    seen = rules.deal(walker.state, &walker.dealer, setting.seat)
    if seen == MERGED:
        return edge
    if seen != HORIZON:
        return follow_sighting(setting, walker, edge, seen)
    if setting.model and not edge.child:
        memcpy(walker.state, walker.spare_state, rules.state_size)
        edge.child = new_node(setting.tree, &walker.plot, SAMPLED, 0)
    return NULL


cdef inline void descend(const Setting* setting, Walker* walker, Edge* edge, Action action) noexcept nogil:
    cdef const Rules* rules = setting.rules
    cdef Edge* edges
    cdef int index, count, mover = setting.seat
    walker.depth = walker.horizons = 0
    while True:
        pass_edge(walker, edge, mover)
        rules.apply(walker.state, action)
        if edge.visits == 0 or setting.flat or walker.depth >= MAX_DEPTH:
            return
        if rules.sightings:
            edge = follow_showing(setting, walker, edge)
            if not edge:
                return
        edge = follow_draws(setting, walker, edge)
        mover = rules.mover(walker.state)
        count = offer_actions(setting, walker, edge, mover) if edge and mover >= 0 else 0
        if not count:
            return
        edges = edges_of(node_at(setting.tree, edge.child))
        for index in range(count):
            edges[walker.offered[index]].available += 1
        index = select(setting, walker, edges, count)
        edge = &edges[walker.offered[index]]
        action = walker.actions[index]


cdef inline float lead_of(const Setting* setting, const Verdict* verdict, int seat) noexcept nogil:
    cdef float rival = setting.rules.solo_target if setting.seat_count == 1 else -FLT_MAX
    cdef int other
    for other in range(setting.seat_count):
        if other != seat:
            rival = max(rival, verdict.scores[other])
    return verdict.scores[seat] - rival


cdef inline float sharpened(const Setting* setting, float chance) noexcept nogil:
    return 1 / (1 + powf((1 - chance) / max(chance, <float>1e-9), setting.confidence))


# A learned bot's reward mixes winning with the lead, so that it plays sensibly in won and lost games.
# Alone, it plays for score.
cdef inline void value_by_network(const Setting* setting, Walker* walker, Verdict* verdict) noexcept nogil:
    cdef float weight = 1 if setting.seat_count == 1 else LEAD_WEIGHT
    cdef bint is_over = setting.rules.mover(walker.state) == NOBODY
    cdef int seat
    if is_over:
        setting.rules.judge(walker.state, verdict)
    else:
        evaluate(setting.model, walker.state, &walker.features, verdict)
    for seat in range(setting.seat_count):
        verdict.rewards[seat] = (
            (1 - weight) * verdict.wins[seat] + weight * lead_of(setting, verdict, seat) / (4 * setting.rules.point_scale)
        )
    if not is_over and setting.confidence != 1:
        verdict.wins[setting.seat] = sharpened(setting, verdict.wins[setting.seat])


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
    if setting.model:
        value_by_network(setting, walker, verdict)
    else:
        setting.rules.playout(walker.state, &walker.dealer, &walker.rng)
        setting.rules.judge(walker.state, verdict)
    # Step 4. Credit each action to the seat that chose it.
    back_up(walker, verdict)
