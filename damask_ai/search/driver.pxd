# Runs iterations on one thread or several, until a limit.
#
# Threads share the root. One claims a root action for a batch of iterations and has its whole subtree to itself
# meanwhile, so nothing below the root needs a lock.
from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock
from libc.stdint cimport int64_t, uint32_t

from damask_ai.fastcore.game cimport Verdict
from damask_ai.search.clock cimport now
from damask_ai.search.context cimport Root, SearchParams, SearchThread
from damask_ai.search.figures cimport Figures, add_iteration
from damask_ai.search.iteration cimport run_iteration, select_at_root
from damask_ai.search.tree cimport Edge


cdef extern from *:
    """
    typedef struct { volatile int raised; } DamaskAiFlag;
    """
    ctypedef struct Flag "DamaskAiFlag":
        int raised

cdef enum:
    LARGEST_BATCH = 64
    ITERATIONS_PER_CLOCK_CHECK = 4

# The search for one decision.
cdef struct Progress:
    Root root
    Figures* figures         # For each of the root's edges.
    bint* is_claimed         # Likewise.
    bint gathers_figures
    float confidence         # For `add_iteration`.
    bint is_shared           # Whether several threads work on it.
    int64_t started          # Iterations, including those under way.
    int64_t target


cdef inline void iterate(
    const SearchParams* params, SearchThread* thread, const Progress* progress, Root* root, Figures* figures
) noexcept nogil:
    cdef Verdict verdict
    cdef int first = run_iteration(params, thread, root, &verdict)
    if progress.gathers_figures:
        add_iteration(&figures[first], params, thread, &verdict, progress.confidence)


cdef inline int run_alone(const SearchParams* params, SearchThread* thread, Progress* progress) noexcept nogil:
    if progress.started >= progress.target:
        return 0
    iterate(params, thread, progress, &progress.root, progress.figures)
    progress.started += 1
    return 1


# It works on a root of its own, with a copy of the one edge, so that threads do not write to the same cache lines.
cdef inline int run_batch(const SearchParams* params, SearchThread* thread, Progress* progress) noexcept nogil:
    cdef Edge edge
    cdef Figures figures
    cdef Root own = Root(edges=&edge, count=1, visits=0, selections=0)
    cdef int _done, index = -1, size = 0
    PyThread_acquire_lock(params.tree.lock, WAIT_LOCK)
    if progress.started < progress.target:
        index = select_at_root(params, thread, &progress.root, progress.is_claimed)
    if index >= 0:
        edge, figures = progress.root.edges[index], progress.figures[index]
        size = <int>min(progress.target - progress.started, <int64_t>min(1 + edge.visits // 4, <uint32_t>LARGEST_BATCH))
        progress.is_claimed[index] = True
        progress.started += size
        progress.root.visits += size
    PyThread_release_lock(params.tree.lock)
    if not size:
        return 0
    for _done in range(size):
        iterate(params, thread, progress, &own, &figures)
    PyThread_acquire_lock(params.tree.lock, WAIT_LOCK)
    progress.root.edges[index], progress.figures[index] = edge, figures
    progress.is_claimed[index] = False
    PyThread_release_lock(params.tree.lock)
    return size


# Iterates until the target, the deadline or either flag. The first iteration always runs.
cdef inline void run_until(
    const SearchParams* params, SearchThread* thread, Progress* progress, double deadline, Flag* stop, Flag* halt
) noexcept nogil:
    cdef int done, unchecked = 0
    while True:
        done = run_batch(params, thread, progress) if progress.is_shared else run_alone(params, thread, progress)
        if not done or stop.raised or halt.raised:
            return
        unchecked += done
        if unchecked >= ITERATIONS_PER_CLOCK_CHECK:
            unchecked = 0
            if now() >= deadline:
                return
