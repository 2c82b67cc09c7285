# Helps the built-in games to turn counts into features. A *bucket* is one of the values that a feature can tell
# apart, and a group has a feature for each combination of its parts' buckets.
from damask_ai.fastcore.encoder cimport Encoder, put3, upto
from damask_ai.fastcore.game cimport require


cdef enum:
    FLAG = 2   # The buckets of a fact that is true or false.


# The bucket of a count. The last of the `size` also holds all that is larger, and the first all that is negative.
cdef inline int clip(int count, int size) noexcept nogil:
    return upto(count, size - 1)


# For a difference, with 0 in the middle bucket.
cdef inline int clip_signed(int difference, int size) noexcept nogil:
    return clip(difference + size // 2, size)


cdef inline void put4(
    Encoder* out, int a, int a_size, int b, int b_size, int c, int c_size, int d, int d_size
) noexcept nogil:
    require(not out.enabled or 0 <= b < b_size, "a feature is within its group")
    put3(out, a * b_size + b, a_size * b_size, c, c_size, d, d_size)
