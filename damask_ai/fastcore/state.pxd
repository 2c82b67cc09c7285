cimport cython

from damask_ai.fastcore.game cimport Action, Dealer, Rules


@cython.final
cdef class State:
    cdef const Rules* rules
    cdef readonly bytes data   # The game's struct. It never changes once Python can see it.
    cdef readonly bint turn_ended

    cdef void* raw(self) noexcept
    cdef State clone(self)
    cdef int require_decision(self) except -1
    cdef bint is_legal(self, Action move) noexcept
    cdef int require_playable(self, list actions) except -1


@cython.final
cdef class Streams:
    cdef Dealer dealer
