# Determinizations that are weighted by how likely the policy finds the other seats' past decisions in them
# (importance sampling). The past is rebuilt from each deal of the view, never from the true game.
from libc.math cimport expf
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport FULL, MAX_ACTIONS, MAX_REWOUND, Action, ActionList, action_list, add
from damask_ai.fastcore.rng cimport Rng, random_bits
from damask_ai.search.context cimport SearchParams, SearchThread
from damask_ai.search.evaluation.network cimport Model, policy_logits
from damask_ai.search.hashing cimport hash_state
from damask_ai.search.particles cimport (
    CACHED_WEIGHTS, MAX_PARTICLES, CachedWeight, Particles, add_particle, draw_particle,
)


# The pool grows with the search, so its cost is a part of the budget: quickly at first, and then slowly.
cdef enum:
    EARLY_PARTICLES = 256
    EARLY_PARTICLES_PER_DRAW = 8
    DRAWS_PER_LATE_PARTICLE = 8


# Below 1, since a seat that searches takes the policy's favourites more often than the policy does.
cdef inline float choice_temperature() noexcept nogil:
    return 0.5


# The share of decisions that are taken to be made at random. It is the floor that keeps every deal possible.
cdef inline float odd_move_share() noexcept nogil:
    return 0.05


# The chance that the mover of `thread.state` makes `action`.
cdef inline float likelihood_of(const SearchParams* params, SearchThread* thread, Action action) noexcept nogil:
    cdef ActionList actions = action_list(thread.actions, MAX_ACTIONS)
    cdef float top, total = 0
    cdef int index, chosen = 0
    params.rules.search_actions(thread.state, FULL, &actions)
    while chosen < actions.count and thread.actions[chosen] != action:
        chosen += 1
    if chosen == actions.count:   # A person may do what the search leaves out.
        add(&actions, action)
    if actions.count == 1:
        return 1
    policy_logits(
        <const Model*>params.policy, thread.state, &actions, &thread.features, thread.action_features, thread.logits
    )
    top = thread.logits[0]
    for index in range(actions.count):
        top = max(top, thread.logits[index])
    for index in range(actions.count):
        thread.logits[index] = expf((thread.logits[index] - top) / choice_temperature())
        total += thread.logits[index]
    return (1 - odd_move_share()) * thread.logits[chosen] / total + odd_move_share() / actions.count


# The likelihood of all the other seats' decisions that led to `thread.state`, which it overwrites.
cdef inline double weigh(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef Action items[MAX_REWOUND]
    cdef ActionList past = action_list(items, MAX_REWOUND)
    cdef double weight = 1
    cdef int index
    params.rules.rewind(thread.state, &past)
    for index in range(past.count):
        if params.rules.mover(thread.state) != params.seat:
            weight *= likelihood_of(params, thread, items[index])
        params.rules.apply(thread.state, items[index])
    return weight


cdef inline void deal_from_seed(const SearchParams* params, SearchThread* thread, uint64_t seed) noexcept nogil:
    cdef Rng rng = Rng(counter=seed)
    memcpy(thread.state, params.view, params.rules.state_size)
    params.rules.determinize(thread.state, &rng)


cdef inline void grow_pool(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef uint64_t seed = random_bits(&thread.rng)
    deal_from_seed(params, thread, seed)
    cdef uint64_t deal = hash_state(thread.state, params.rules.state_size)
    cdef CachedWeight* cached = &thread.particles.cache[deal % CACHED_WEIGHTS]
    if cached.deal != deal or not cached.weight:
        cached[0] = CachedWeight(deal=deal, weight=weigh(params, thread))
    add_particle(&thread.particles, seed, cached.weight)


# The seed of a deal that fits the view, drawn in proportion to its weight. It overwrites `thread.state`.
cdef inline uint64_t believed_seed(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef Particles* pool = &thread.particles
    cdef int _added
    pool.draws += 1
    if pool.count < EARLY_PARTICLES:
        for _added in range(EARLY_PARTICLES_PER_DRAW):
            grow_pool(params, thread)
    elif pool.count < MAX_PARTICLES and pool.draws % DRAWS_PER_LATE_PARTICLE == 0:
        grow_pool(params, thread)
    return draw_particle(pool, &thread.rng)


# Whether another seat has made a decision that the game can take back. It overwrites `thread.state`.
cdef inline bint has_evidence(const SearchParams* params, SearchThread* thread) noexcept nogil:
    cdef Action items[MAX_REWOUND]
    cdef ActionList past = action_list(items, MAX_REWOUND)
    cdef int index
    if not params.rules.rewind:
        return False
    deal_from_seed(params, thread, 0)
    params.rules.rewind(thread.state, &past)
    for index in range(past.count):
        if params.rules.mover(thread.state) != params.seat:
            return True
        params.rules.apply(thread.state, items[index])
    return False
