# A hash of any game's state. Equal positions have equal bytes: see game.pxd.
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from damask_ai.fastcore.rng cimport scramble


cdef inline uint64_t hash_state(const void* state, int size) noexcept nogil:
    cdef const unsigned char* data = <const unsigned char*>state
    cdef uint64_t word = 0, mixed = 0
    cdef int index
    for index in range(size // 8):
        memcpy(&word, data + 8 * index, 8)
        mixed = (mixed ^ word) * 0x9E3779B97F4A7C15ULL
        mixed ^= mixed >> 32
    for index in range(size - size % 8, size):
        word = word << 8 | data[index]
    return scramble(mixed + word)
