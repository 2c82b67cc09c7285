# Sets of up to 128 members.
from libc.stdint cimport uint64_t

from damask_ai.fastcore.carcassonne.types cimport Set


cdef inline bint has(Set members, int member) noexcept nogil:
    return (members.low if member < 64 else members.high) >> (member & 63) & 1


cdef inline void flip(Set* members, int member) noexcept nogil:
    members.low ^= <uint64_t>(member < 64) << (member & 63)
    members.high ^= <uint64_t>(member >= 64) << (member & 63)


cdef inline void insert(Set* members, int member) noexcept nogil:
    members.low |= <uint64_t>(member < 64) << (member & 63)
    members.high |= <uint64_t>(member >= 64) << (member & 63)


cdef inline void unite(Set* members, Set more) noexcept nogil:
    members.low |= more.low
    members.high |= more.high


cdef inline uint64_t bits_in_nibbles(uint64_t bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    return (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)


cdef inline int count_common(Set one, Set other) noexcept nogil:
    cdef uint64_t sums = bits_in_nibbles(one.low & other.low) + bits_in_nibbles(one.high & other.high)
    sums = (sums & 0x0F0F0F0F0F0F0F0FULL) + (sums >> 4 & 0x0F0F0F0F0F0F0F0FULL)
    return sums * 0x0101010101010101ULL >> 56


cdef inline int popcount(Set members) noexcept nogil:
    return count_common(members, members)
