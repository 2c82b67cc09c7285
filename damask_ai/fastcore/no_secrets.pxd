# For a game in which nothing is private, so that a view is the state itself. Plug-ins may use these.
from damask_ai.fastcore.game cimport Action
from damask_ai.fastcore.rng cimport Rng


cdef inline bint allows_unlisted(const void* state, Action move) noexcept nogil:
    return False


cdef inline Action observe(const void* state, Action move, int seat) noexcept nogil:
    return move


cdef inline void hide(void* state, int seat) noexcept nogil:
    pass


cdef inline void determinize(void* state, Rng* rng) noexcept nogil:
    pass
