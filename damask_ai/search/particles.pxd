# A pool of weighted determinizations of one view. Each is kept as the seed that deals it, so the pool's size does
# not depend on the game's.
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from damask_ai.fastcore.rng cimport Rng, random_fraction


cdef enum:
    MAX_PARTICLES = 8192
    CACHED_WEIGHTS = 2048

cdef struct CachedWeight:
    uint64_t deal                    # The hash of a determinized state.
    double weight                    # 0 in an empty entry.

cdef struct Particles:
    int count
    int64_t draws                    # How many determinizations the pool has been asked for.
    uint64_t seeds[MAX_PARTICLES]
    double totals[MAX_PARTICLES]     # The sum of the weights up to and including each particle.
    CachedWeight cache[CACHED_WEIGHTS]   # Late in a game few deals fit a view, so most particles repeat another.


cdef inline void clear_particles(Particles* pool) noexcept nogil:
    pool.count, pool.draws = 0, 0
    memset(pool.cache, 0, sizeof(pool.cache))


cdef inline void add_particle(Particles* pool, uint64_t seed, double weight) noexcept nogil:
    pool.seeds[pool.count] = seed
    pool.totals[pool.count] = weight + (pool.totals[pool.count - 1] if pool.count else 0)
    pool.count += 1


# The seed of one particle, chosen in proportion to its weight. The pool is not empty.
cdef inline uint64_t draw_particle(const Particles* pool, Rng* rng) noexcept nogil:
    cdef double target = random_fraction(rng) * pool.totals[pool.count - 1]
    cdef int middle, low = 0, high = pool.count - 1
    while low < high:
        middle = (low + high) // 2
        if pool.totals[middle] > target:
            high = middle
        else:
            low = middle + 1
    return pool.seeds[low]
