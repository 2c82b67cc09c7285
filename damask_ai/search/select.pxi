# The rules that pick an edge among those available. Each returns an index into `offered`.

# UCB1, with an edge's availability in place of its node's visits.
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


# PUCT (Silver and others 2017), also with availability. An untried edge is taken to be a little worse than
# the tried ones.
cdef inline int select_by_prior(const Setting* setting, Edge* edges, const int* offered, int count) noexcept nogil:
    cdef const Edge* edge
    cdef int index, best = 0, untried = -1
    cdef uint32_t available = 0
    cdef float bound, scale = 0, priors = 0, visits = 0, values = 0, top_prior = -1, best_bound = -FLT_MAX
    cdef int tried[MAX_ACTIONS]
    cdef int tried_count = 0
    for index in range(count):
        edge = &edges[offered[index]]
        priors += edge.prior
        tried[tried_count] = index
        tried_count += edge.visits > 0
        bound = edge.prior if edge.visits == 0 else -1
        untried = index if bound > top_prior else untried
        top_prior = max(bound, top_prior)
    if not tried_count:
        return untried
    priors = setting.exploration / priors
    for index in range(tried_count):
        edge = &edges[offered[tried[index]]]
        visits += edge.visits
        values += edge.visits * edge.value
        bound = edge.value + priors * sqrtf(edge.available) * edge.prior / (1 + edge.visits)
        best = tried[index] if bound > best_bound else best
        best_bound = max(bound, best_bound)
    if untried < 0:
        return best
    edge = &edges[offered[untried]]
    bound = values / visits - UNTRIED_PENALTY + priors * sqrtf(edge.available) * edge.prior
    return untried if bound > best_bound else best


cdef inline int select(const Setting* setting, Walker* walker, Edge* edges, int count) noexcept nogil:
    if setting.model:
        return select_by_prior(setting, edges, walker.offered, count)
    return select_by_ucb(setting, edges, walker.offered, count, &walker.rng)


# Gives each of the walker's fresh edges its prior, from the state that the walker is in.
cdef void set_priors(const Setting* setting, Walker* walker, Edge* edges, int count) noexcept nogil:
    cdef ActionList fresh = action_list(walker.fresh, MAX_ACTIONS)
    cdef int index
    fresh.count = count
    weigh(setting.model, walker.state, &fresh, &walker.features, walker.action_features, walker.logits)
    for index in range(count):
        edges[walker.fresh_edges[index]].prior = expf(
            min(max(walker.logits[index] / setting.temperature, <float>-60), <float>60)
        )
