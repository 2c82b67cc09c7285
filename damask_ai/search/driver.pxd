# Runs iterations until a limit. Any number of threads may do so at once, on one tree.
from libc.stdint cimport int64_t

from damask_ai.fastcore.game cimport Verdict
from damask_ai.search.clock cimport now
from damask_ai.search.context cimport Root, SearchParams, SearchThread
from damask_ai.search.figures cimport Calibration, Figures, add_iteration
from damask_ai.search.iteration cimport run_iteration
from damask_ai.search.path cimport enter_root, release
from damask_ai.search.pimc cimport Deal, enter_deal, leave_deal
from damask_ai.search.sync cimport is_raised


cdef enum:
    ITERATIONS_PER_CLOCK_CHECK = 4   # A power of two.

# The search for one decision. The root's lock guards all of it.
cdef struct Progress:
    Root root
    Figures* figures         # For each of the root's edges; NULL unless they are wanted.
    Calibration calibration
    int64_t started          # Iterations, including those under way.
    int64_t target
    Deal* deals              # NULL unless the search has a few fixed deals.


cdef inline bint claim_iteration(const SearchParams* params, SearchThread* thread, Progress* progress) noexcept nogil:
    enter_root(params, thread)
    cdef bint is_left = progress.started < progress.target
    progress.started += is_left
    release(thread)
    return is_left


# Iterates until the deadline or either flag, and returns True; or until the target. The first iteration always runs.
cdef inline bint run_until(
    const SearchParams* params, SearchThread* thread, Progress* progress, double deadline, int* stop, int* halt
) noexcept nogil:
    cdef Verdict verdict
    cdef Root* root = &progress.root
    cdef int first, deal = 0, done = 0
    # An evaluator that looks ahead may take milliseconds for one iteration.
    cdef int unchecked = 0 if params.scratch_size else ITERATIONS_PER_CLOCK_CHECK - 1
    thread.root, thread.held = &progress.root, NULL
    while claim_iteration(params, thread, progress):
        if progress.deals:
            deal = enter_deal(params, thread, progress.deals)
            root = &progress.deals[deal].root
        first = run_iteration(params, thread, root, &verdict)
        if progress.deals:
            leave_deal(params, thread, &progress.root, deal, first, &verdict)
        if progress.figures:
            enter_root(params, thread)
            add_iteration(&progress.figures[first], params, thread, &verdict, progress.calibration)
            release(thread)
        done += 1
        if is_raised(stop) or is_raised(halt) or (done & unchecked == 0 and now() >= deadline):
            return True
    return False
