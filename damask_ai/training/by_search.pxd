# The method of self-play that searches each decision, and teaches the policy what the search found.
#
# Most searches are quick, which finishes many games for the value. A few are deep, and only those become samples
# for the policy (playout cap randomization; Wu 2019).
from cpython.pythread cimport PyThread_allocate_lock, PyThread_free_lock
from libc.float cimport FLT_MAX
from libc.stdint cimport uint16_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, FULL, MAX_ACTIONS, Action, ActionList, Verdict, action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport random_below, random_bits
from damask_ai.search.context cimport MAX_DEPTH, Root, SearchParams, SearchThread
from damask_ai.search.evaluation.by_network cimport network_evaluator
from damask_ai.search.evaluation.network cimport policy_logits
from damask_ai.search.evaluation.rewards cimport SCALES_PER_WIN
from damask_ai.search.iteration cimport determinize, run_iteration
from damask_ai.search.outcomes cimport choose_outcomes
from damask_ai.search.selection.gumbel cimport improve_policy, noisy_logit, select_by_gumbel
from damask_ai.search.selection.puct cimport select_by_puct
from damask_ai.search.tree cimport UNIT, Edge, Tree
from damask_ai.training.context cimport (
    EPSILON_ONE_IN, LISTED, POLICY_SHARE, PolicySample, SelfPlay, deal_view, evaluate_action, set_regret,
)


# Each search halves its actions down to one: n actions take n log2(n) iterations.
cdef enum:
    QUICK_ACTIONS = 4
    QUICK_ITERATIONS = 8
    DEEP_ACTIONS = 16
    DEEP_ITERATIONS = 64
    TREE_BYTES = 8 << 20

cdef struct Searcher:
    SearchParams params
    SearchThread thread
    Tree tree
    Root root
    float exploration
    Edge edges[MAX_ACTIONS]
    float values[MAX_ACTIONS]     # Completed, for each of `edges`.
    float improved[MAX_ACTIONS]   # The improved policy's logits, likewise.


# Sets `play.workspace`. The caller closes it, even after an error.
cdef inline int open_searcher(SelfPlay* play, float exploration) except -1:
    cdef Searcher* searcher = <Searcher*>calloc(1, sizeof(Searcher))
    if not searcher:
        raise MemoryError
    play.workspace = searcher
    searcher.exploration = exploration
    searcher.tree.size, searcher.tree.memory = TREE_BYTES, <char*>malloc(TREE_BYTES)
    searcher.tree.lock = PyThread_allocate_lock()
    searcher.thread.state = malloc(play.rules.state_size)
    searcher.thread.spare_state = malloc(play.rules.state_size)
    if not (searcher.tree.memory and searcher.tree.lock and searcher.thread.state and searcher.thread.spare_state):
        raise MemoryError
    return 0


cdef inline void close_searcher(SelfPlay* play) noexcept:
    cdef Searcher* searcher = <Searcher*>play.workspace
    if not searcher:
        return
    if searcher.tree.lock:
        PyThread_free_lock(searcher.tree.lock)
    free(searcher.tree.memory)
    free(searcher.thread.state)
    free(searcher.thread.spare_state)
    free(searcher)


# Sets up a new search of the mover's view, which is in `play.view`, among the first `count` of `play.actions`.
cdef inline void set_up_search(SelfPlay* play, Searcher* searcher, int count, int considered) noexcept nogil:
    cdef SearchParams* params = &searcher.params
    cdef SearchThread* thread = &searcher.thread
    cdef int index
    params.rules, params.view, params.tree = play.rules, play.view, &searcher.tree
    params.seat, params.seat_count = play.rules.mover(play.view), play.seats
    params.select, params.select_at_root, params.plans = select_by_puct, select_by_gumbel, considered
    params.evaluator, params.follow_draws = network_evaluator(play.model), choose_outcomes
    params.max_depth, params.exploration, params.temperature = MAX_DEPTH, searcher.exploration, 1
    params.outcome_seed, thread.rng.counter = random_bits(&play.rng), random_bits(&play.rng)
    seed_dealer(&thread.dealer, random_bits(&play.rng))
    searcher.tree.used, thread.chunk.next, thread.chunk.end = UNIT, 0, 0
    memset(&searcher.root, 0, sizeof(Root))
    memset(searcher.edges, 0, count * sizeof(Edge))
    searcher.root.edges, searcher.root.count = searcher.edges, count
    for index in range(count):
        searcher.edges[index].key, searcher.edges[index].prior = play.actions[index], 1
        thread.new_actions[index], thread.new_edges[index] = play.actions[index], index
    determinize(params, thread)
    params.evaluator.set_priors(params, thread, searcher.edges, count)


# The best by the improved policy among the actions that lasted to the final phase, whose visits differ by at most 1.
cdef inline int best_finalist(const Searcher* searcher) noexcept nogil:
    cdef unsigned int most_visits = 2
    cdef int index, best = -1
    for index in range(searcher.root.count):
        most_visits = max(most_visits, searcher.edges[index].visits)
    for index in range(searcher.root.count):
        if searcher.edges[index].visits + 1 >= most_visits:
            best = index if best < 0 or searcher.improved[index] > searcher.improved[best] else best
    return best


cdef inline int random_tried(SelfPlay* play, const Searcher* searcher) noexcept nogil:
    cdef int index, chosen = 0, tried = 0
    for index in range(searcher.root.count):
        if searcher.edges[index].visits:
            tried += 1
            chosen = index if random_below(&play.rng, tried) == 0 else chosen
    return chosen


# The sample lists the actions in the order of their noisy logits, so it holds all that were tried.
cdef inline void add_policy_sample(SelfPlay* play, Searcher* searcher) noexcept nogil:
    cdef PolicySample* sample = &play.policies[play.policy_count]
    cdef Action items[LISTED]
    cdef ActionList listed = action_list(items, LISTED)
    cdef int place, index, best, seat = searcher.params.seat
    play.policy_count += 1
    memset(sample, 0, sizeof(PolicySample))
    sample.listed = listed.count = min(searcher.root.count, <int>LISTED)
    for index in range(searcher.root.count):
        play.logits[index] = noisy_logit(&searcher.params, &searcher.edges[index])
    for place in range(listed.count):
        best = 0
        for index in range(searcher.root.count):
            best = index if play.logits[index] > play.logits[best] else best
        play.logits[best] = -FLT_MAX
        items[place] = searcher.edges[best].key
        sample.targets[place], sample.leads[place] = searcher.improved[best], SCALES_PER_WIN * searcher.values[best]
    policy_logits(play.model, play.determinized, &listed, &play.features, play.action_features, play.logits)
    sample.count = play.features.counts[seat]
    memcpy(sample.active, play.features.active[seat], sample.count * sizeof(uint16_t))
    memcpy(sample.actions, play.action_features, listed.count * ACTION_WIDTH * sizeof(uint16_t))


cdef inline Action decide_by_search(SelfPlay* play, Verdict* regret) noexcept nogil:
    cdef Searcher* searcher = <Searcher*>play.workspace
    cdef ActionList actions = action_list(play.actions, play.rules.max_actions)
    cdef Verdict leaf, after_best, after_chosen
    cdef int _iteration, best, chosen
    deal_view(play)
    play.rules.search_actions(play.determinized, FULL, &actions)
    if actions.count == 1:
        return actions.items[0]

    # Step 1. Search.
    cdef bint is_deep = random_below(&play.rng, POLICY_SHARE) == 0
    set_up_search(play, searcher, actions.count, DEEP_ACTIONS if is_deep else QUICK_ACTIONS)
    for _iteration in range(DEEP_ITERATIONS if is_deep else QUICK_ITERATIONS):
        run_iteration(&searcher.params, &searcher.thread, &searcher.root, &leaf)

    # Step 2. Improve the policy by the values that the search found.
    improve_policy(searcher.edges, actions.count, searcher.values, searcher.improved)
    if is_deep:
        add_policy_sample(play, searcher)

    # Step 3. Play the best action, or now and then another, so that the value also sees what bad moves lead to.
    best = best_finalist(searcher)
    if random_below(&play.rng, EPSILON_ONE_IN):
        return actions.items[best]
    chosen = random_tried(play, searcher)
    evaluate_action(play, actions.items[best], &after_best)
    evaluate_action(play, actions.items[chosen], &after_chosen)
    set_regret(play, &after_best, &after_chosen, regret)
    return actions.items[chosen]
