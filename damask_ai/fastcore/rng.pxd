# SplitMix64 (Steele, Lea and Flood 2014): one word of state, so a stream is cheap to copy and to seed.
from libc.stdint cimport uint32_t, uint64_t


cdef struct Rng:
    uint64_t counter


cdef inline uint64_t scramble(uint64_t bits) noexcept nogil:
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline uint64_t random_bits(Rng* rng) noexcept nogil:
    rng.counter += 0x9E3779B97F4A7C15ULL
    return scramble(rng.counter)


# Uniform in [0, bound), with a bias below bound / 2^32. It always uses one value of the stream, which
# keeps two games from one seed in step.
cdef inline int random_below(Rng* rng, uint32_t bound) noexcept nogil:
    return <int>(((random_bits(rng) >> 32) * bound) >> 32)


# Uniform in (0, 1).
cdef inline float random_fraction(Rng* rng) noexcept nogil:
    return (<float>(random_bits(rng) >> 41) + <float>0.5) / <float>8388608.0
