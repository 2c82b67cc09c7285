# The evaluator that asks Python. It holds the GIL only for the call, and hands over a copy of the determinization.
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport PyObject

from damask_ai.fastcore.game cimport CHANCE, NOBODY, Verdict
from damask_ai.fastcore.rng cimport random_bits
from damask_ai.fastcore.state cimport State
from damask_ai.search.context cimport Evaluator, SearchParams, SearchThread
from damask_ai.search.sync cimport set_flag
from damask_ai.search.tree cimport Edge


# The search owns what these point to.
cdef struct Callback:
    PyObject* function       # A `_LeafFunction`: see ismcts.pyi.
    PyObject* failures       # A list of what it has raised.
    int* halt                # Raised at a failure, which ends every thread's work after its iteration.


cdef inline State copy_of_state(const SearchParams* params, const SearchThread* thread):
    cdef State state = State.__new__(State)
    state.rules = params.rules
    state.data = PyBytes_FromStringAndSize(<const char*>thread.state, params.rules.state_size)
    return state


cdef inline void note_failure(const Callback* callback, object failure) noexcept:
    (<list>callback.failures).append(failure)
    set_flag(callback.halt, True)


cdef inline void ask_for_values(const SearchParams* params, SearchThread* thread, Verdict* verdict) noexcept with gil:
    cdef const Callback* callback = <const Callback*>params.evaluator.model
    cdef int seat
    if <list>callback.failures:
        return
    try:
        values = (<object>callback.function).values(copy_of_state(params, thread), random_bits(&thread.rng))
        for seat in range(params.seat_count):
            verdict.wins[seat] = values[seat]
    except BaseException as failure:
        note_failure(callback, failure)


# The function is given only decisions. A reward is a chance of winning, which the rules know at the end of a game.
cdef inline void evaluate_by_function(
    const SearchParams* params, SearchThread* thread, Verdict* verdict
) noexcept nogil:
    cdef int seat
    if params.rules.mover(thread.state) == CHANCE:
        params.rules.deal(thread.state, &thread.dealer, params.seat)
    params.rules.judge(thread.state, verdict)
    if params.rules.mover(thread.state) != NOBODY:
        ask_for_values(params, thread, verdict)
    for seat in range(params.seat_count):
        verdict.rewards[seat] = verdict.wins[seat]


cdef inline void set_function_priors(
    const SearchParams* params, SearchThread* thread, Edge* edges, int count
) noexcept nogil:
    cdef const Callback* callback = <const Callback*>params.evaluator.model
    cdef int index
    with gil:
        if <list>callback.failures:
            return
        try:
            actions = []
            for index in range(count):
                actions.append(thread.new_actions[index])
            state = copy_of_state(params, thread)
            priors = (<object>callback.function).priors(state, random_bits(&thread.rng), actions)
            for index in range(count):
                edges[thread.new_edges[index]].prior = priors[index]
        except BaseException as failure:
            note_failure(callback, failure)


cdef inline Evaluator function_evaluator(const Callback* callback) noexcept nogil:
    return Evaluator(evaluate=evaluate_by_function, set_priors=set_function_priors, model=callback)
