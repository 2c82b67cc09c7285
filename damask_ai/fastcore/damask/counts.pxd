# Heaps of cubes, favours and damasks, packed into words so that most questions need no loop.
from libc.stdint cimport uint64_t

from damask_ai.fastcore.damask.types cimport COLOURS, FAVOUR_KINDS, Cubes, DamaskSet, Favours


cdef extern from *:
    """
    #define CUBE_ONES 0x0000010101010101ULL
    #define FAVOUR_ONES 0x0041041041041041ULL
    """
    const uint64_t CUBE_ONES     # One of each colour.
    const uint64_t FAVOUR_ONES   # One of each kind.


cdef inline Cubes cubes(int colour, int count) noexcept nogil:
    return <Cubes>count << 8 * colour


cdef inline int cube_count(Cubes heap, int colour) noexcept nogil:
    return heap >> 8 * colour & 255


# Multiplying by ones leaves in each field the sum of the fields up to it.
cdef inline int cube_total(Cubes heap) noexcept nogil:
    return cube_count(heap * CUBE_ONES, COLOURS - 1)


# One cube of each colour that the heap has.
cdef inline Cubes one_of_each(Cubes heap) noexcept nogil:
    return (heap + 127 * CUBE_ONES) >> 7 & CUBE_ONES


cdef inline int colour_count(Cubes heap) noexcept nogil:
    return cube_total(one_of_each(heap))


# The colour of cube number `index`, with the heap laid out by colour: how many running sums it has passed.
cdef inline int nth_cube(Cubes heap, int index) noexcept nogil:
    cdef uint64_t running_sums = heap * CUBE_ONES
    return cube_total(((128 + index) * CUBE_ONES - running_sums) >> 7 & CUBE_ONES)


cdef inline Favours favours(int kind, int count) noexcept nogil:
    return <Favours>count << 6 * kind


cdef inline int favour_count(Favours heap, int kind) noexcept nogil:
    return heap >> 6 * kind & 63


cdef inline int favour_total(Favours heap) noexcept nogil:
    return favour_count(heap * FAVOUR_ONES, FAVOUR_KINDS - 1)


cdef inline int nth_favour(Favours heap, int index) noexcept nogil:
    cdef uint64_t running_sums = heap * FAVOUR_ONES
    return favour_total(((32 + index) * FAVOUR_ONES - running_sums) >> 5 & FAVOUR_ONES)


# What `wanted` has beyond `held`, kind by kind.
cdef inline Favours shortfall(Favours wanted, Favours held) noexcept nogil:
    cdef uint64_t differences = (wanted | 32 * FAVOUR_ONES) - held
    return differences & (differences >> 5 & FAVOUR_ONES) * 31


cdef inline bint has_damask(const DamaskSet* heap, int damask) noexcept nogil:
    return heap.words[damask >> 6] >> (damask & 63) & 1


cdef inline void toggle_damask(DamaskSet* heap, int damask) noexcept nogil:
    heap.words[damask >> 6] ^= <uint64_t>1 << (damask & 63)


cdef inline bint any_damask(const DamaskSet* heap) noexcept nogil:
    return (heap.words[0] | heap.words[1]) != 0
