# The evaluator that plays a leaf out at random, and takes the game's own rewards.
from damask_ai.fastcore.game cimport Verdict
from damask_ai.search.context cimport Evaluator, SearchParams, SearchThread
from damask_ai.search.tree cimport Edge


cdef inline void evaluate_by_playout(const SearchParams* params, SearchThread* thread, Verdict* verdict) noexcept nogil:
    params.rules.playout(thread.state, &thread.dealer, &thread.rng)
    params.rules.judge(thread.state, verdict)


cdef inline void keep_priors_even(
    const SearchParams* params, SearchThread* thread, Edge* edges, int count
) noexcept nogil:
    pass


cdef inline Evaluator playout_evaluator() noexcept nogil:
    return Evaluator(evaluate=evaluate_by_playout, set_priors=keep_priors_even, model=NULL)
