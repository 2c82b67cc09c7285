# Sets of up to 128 members.
from libc.stdint cimport uint64_t

from damask_ai.fastcore.bits cimport popcount as count_bits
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


cdef inline Set without(Set members, Set others) noexcept nogil:
    return Set(members.low & ~others.low, members.high & ~others.high)


cdef inline bint meets(Set one, Set other) noexcept nogil:
    return (one.low & other.low | one.high & other.high) != 0


cdef inline int count_common(Set one, Set other) noexcept nogil:
    return count_bits(one.low & other.low) + count_bits(one.high & other.high)


cdef inline int popcount(Set members) noexcept nogil:
    return count_common(members, members)
