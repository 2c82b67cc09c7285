# Helps a game to number its features. Each `put` makes one feature of a group active and moves on to the
# next group, so a game lays out its features just by the order of its calls.
from libc.stdint cimport uint16_t

from damask_ai.fastcore.game cimport MAX_ACTIVE, require


cdef struct Encoder:
    uint16_t* active
    int count
    int base        # The first feature of the next group. Set it back to share groups among like things.
    bint enabled    # While it is off, groups are passed over.


cdef inline Encoder encoder(uint16_t* active, int base) noexcept nogil:
    return Encoder(active=active, count=0, base=base, enabled=True)


# For a value that may be outside [0, top].
cdef inline int upto(int value, int top) noexcept nogil:
    return max(0, min(value, top))


# `value` is one of `size`.
cdef inline void put(Encoder* out, int value, int size) noexcept nogil:
    require(not out.enabled or 0 <= value < size, "a feature is within its group")
    require(out.count < MAX_ACTIVE, "a seat's features fit their list")
    if out.enabled:
        out.active[out.count] = out.base + value
        out.count += 1
    out.base += size


# One feature for each combination.
cdef inline void put2(Encoder* out, int a, int a_size, int b, int b_size) noexcept nogil:
    require(not out.enabled or 0 <= b < b_size, "a feature is within its group")
    put(out, a * b_size + b, a_size * b_size)


cdef inline void put3(Encoder* out, int a, int a_size, int b, int b_size, int c, int c_size) noexcept nogil:
    require(not out.enabled or 0 <= b < b_size, "a feature is within its group")
    put2(out, a * b_size + b, a_size * b_size, c, c_size)
