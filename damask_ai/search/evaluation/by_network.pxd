# The evaluator that asks a network: its value for a leaf, and its policy for the priors.
from libc.math cimport expf

from damask_ai.fastcore.game cimport MAX_ACTIONS, NOBODY, ActionList, Verdict, action_list
from damask_ai.search.context cimport Evaluator, SearchParams, SearchThread
from damask_ai.search.evaluation.network cimport Model, policy_logits, predict_values
from damask_ai.search.evaluation.rewards cimport reward_win_and_lead
from damask_ai.search.tree cimport Edge


cdef enum:
    LARGEST_EXPONENT = 60    # Keeps a prior, and a sum of many, within a float.


cdef inline void evaluate_by_network(const SearchParams* params, SearchThread* thread, Verdict* verdict) noexcept nogil:
    if params.rules.mover(thread.state) == NOBODY:
        params.rules.judge(thread.state, verdict)
    else:
        predict_values(<const Model*>params.evaluator.model, thread.state, &thread.features, verdict)
    reward_win_and_lead(params, verdict)


cdef inline void set_policy_priors(
    const SearchParams* params, SearchThread* thread, Edge* edges, int count
) noexcept nogil:
    cdef const Model* model = <const Model*>params.evaluator.model
    cdef ActionList actions = action_list(thread.new_actions, MAX_ACTIONS)
    cdef float exponent, limit = LARGEST_EXPONENT
    cdef int index
    actions.count = count
    policy_logits(model, thread.state, &actions, &thread.features, thread.action_features, thread.logits)
    for index in range(count):
        exponent = thread.logits[index] / params.temperature
        edges[thread.new_edges[index]].prior = expf(min(max(exponent, -limit), limit))


cdef inline Evaluator network_evaluator(const Model* model) noexcept nogil:
    return Evaluator(evaluate=evaluate_by_network, set_priors=set_policy_priors, model=model)
