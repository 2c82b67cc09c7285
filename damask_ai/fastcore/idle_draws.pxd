# Optional, and only for the exact solver, which follows just one outcome of an idle draw.
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New

# Of a state in which a draw is owed: whether every outcome leaves each seat the same chances and scores to play for.
ctypedef bint (*IdleTest)(const void* state) noexcept nogil


# For `GameType.idle_draws`.
cdef inline object export_idle_test(IdleTest is_idle):
    return PyCapsule_New(<void*>is_idle, "damask_ai.IdleTest", NULL)


cdef inline IdleTest import_idle_test(object exported) except? NULL:
    return NULL if exported is None else <IdleTest>PyCapsule_GetPointer(exported, "damask_ai.IdleTest")
