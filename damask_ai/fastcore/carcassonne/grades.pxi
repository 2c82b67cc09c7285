# Coarser steps for larger numbers, so that each of the network's features is seen often.

cdef enum:
    GRADES = 13
    SIGNED_GRADES = 2 * GRADES - 1
    COUNTS = 8
    STAGES = 6

cdef uint8_t[30] GRADE_OF = [
    0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 11, 11, 11, 11, 11, 11, 11, 12,
]
cdef uint8_t[15] COUNT_OF = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7]
cdef uint8_t[27] STAGE_OF = [0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5]


# Of points.
cdef inline int grade(float points) noexcept nogil:
    return GRADE_OF[upto(<int>(points + <float>0.5), 29)]


cdef inline int signed_grade(float points) noexcept nogil:
    return GRADES - 1 + (grade(points) if points >= 0 else -grade(-points))


# Of tiles left that would serve.
cdef inline int count_grade(int count) noexcept nogil:
    return COUNT_OF[upto(count, 14)]


# Of a seat's turns left.
cdef inline int stage_of(int turns) noexcept nogil:
    return STAGE_OF[upto(turns, 26)]


# None, one, a few or many.
cdef inline int plenty(int count) noexcept nogil:
    return (count > 0) + (count > 1) + (count > 3)
