# For a game in which nothing is private, so that a view is the state itself.

cdef bint allows_unlisted(const void* state, Action move) noexcept nogil:
    return False


cdef Action observe(const void* state, Action move, int seat) noexcept nogil:
    return move


cdef void hide(void* state, int seat) noexcept nogil:
    pass


cdef void determinize(void* state, Rng* rng) noexcept nogil:
    pass
