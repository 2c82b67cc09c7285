# Sets as the bits of one word. Plug-ins may use these.
from libc.stdint cimport uint8_t, uint64_t

from damask_ai.fastcore.rng cimport Rng, random_below


cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static int bits_lowest(unsigned long long bits) { unsigned long at; _BitScanForward64(&at, bits); return at; }
    #else
    #define bits_lowest __builtin_ctzll
    #endif
    """
    # The index of the lowest member of a set that is not empty.
    int lowest_bit "bits_lowest"(uint64_t bits) noexcept nogil


# `popcount` for one byte, in fewer steps.
cdef inline uint8_t popcount8(uint8_t bits) noexcept nogil:
    bits = bits - (bits >> 1 & 0x55)
    bits = (bits & 0x33) + (bits >> 2 & 0x33)
    return <uint8_t>(bits + (bits >> 4)) & 15


cdef inline int popcount(uint64_t bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return (bits + (bits >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


# The index of a member, each as likely as any other, of a set that is not empty.
cdef inline int random_bit(uint64_t members, Rng* rng) noexcept nogil:
    cdef int _skipped
    for _skipped in range(random_below(rng, popcount(members))):
        members &= members - 1
    return lowest_bit(members)
