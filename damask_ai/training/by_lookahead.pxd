# The method of self-play that looks one action deep.
from libc.stdint cimport uint16_t
from libc.string cimport memcpy, memset

from damask_ai.fastcore.game cimport ACTION_WIDTH, FULL, Action, ActionList, Rules, Verdict, action_list
from damask_ai.fastcore.rng cimport random_below
from damask_ai.search.evaluation.network cimport policy_logits
from damask_ai.search.selection.gumbel cimport gumbel
from damask_ai.training.context cimport (
    EPSILON_ONE_IN, POLICY_SHARE, PolicySample, SelfPlay, deal_view, evaluate_action, set_regret,
)


cdef enum:
    TRIED = 10            # Actions valued at a decision; the policy picks them, with noise.


# In point scales: an action that is worse by this much is made 1/e as often.
cdef inline float choice_temperature() noexcept nogil:
    return 0.02


# In point scales: an action that is worse by this much gets 1/e of the prior.
cdef inline float policy_temperature() noexcept nogil:
    return 0.05


# The seat's lead over the mean of the others, in point scales.
cdef inline float mean_lead(const SelfPlay* play, const Verdict* verdict, int seat) noexcept nogil:
    cdef float lead = verdict.scores[seat]
    cdef int rival
    for rival in range(play.seats):
        if rival != seat:
            lead -= verdict.scores[rival] / (play.seats - 1)
    return lead / play.rules.point_scale


# Picks up to TRIED actions from a flattened prior, and starts their sample. Returns their number.
cdef inline int shortlist(
    SelfPlay* play, const ActionList* actions, Action* picked, PolicySample* sample
) noexcept nogil:
    cdef int place, index, best, seat = play.rules.mover(play.determinized)
    policy_logits(play.model, play.determinized, actions, &play.features, play.action_features, play.logits)
    memset(sample, 0, sizeof(PolicySample))
    sample.listed = min(actions.count, <int>TRIED)
    sample.count = play.features.counts[seat]
    memcpy(sample.active, play.features.active[seat], sample.count * sizeof(uint16_t))
    for index in range(actions.count if actions.count > TRIED else 0):
        play.logits[index] += <float>1.5 * gumbel(&play.rng)
    for place in range(sample.listed):
        best = 0
        for index in range(actions.count):
            best = index if play.logits[index] > play.logits[best] else best
        play.logits[best] = -1e30
        picked[place] = actions.items[best]
        memcpy(
            &sample.actions[place * ACTION_WIDTH], &play.action_features[best * ACTION_WIDTH],
            ACTION_WIDTH * sizeof(uint16_t),
        )
    return sample.listed


cdef inline Action decide_by_lookahead(SelfPlay* play, Verdict* regret) noexcept nogil:
    cdef const Rules* rules = play.rules
    cdef ActionList actions = action_list(play.actions, rules.max_actions)
    cdef PolicySample* sample = &play.policies[play.policy_count]
    cdef Action picked[TRIED]
    cdef Verdict verdicts[TRIED]
    cdef int index, best = 0, chosen = 0, seat = rules.mover(play.state)
    cdef float noisy, top = -1e30
    deal_view(play)
    rules.search_actions(play.determinized, FULL, &actions)
    if actions.count == 1:
        return actions.items[0]
    for index in range(shortlist(play, &actions, picked, sample)):
        evaluate_action(play, picked[index], &verdicts[index])
        sample.leads[index] = mean_lead(play, &verdicts[index], seat)
        sample.targets[index] = sample.leads[index] / policy_temperature()
        best = index if sample.leads[index] > sample.leads[best] else best
        noisy = sample.leads[index] + choice_temperature() * gumbel(&play.rng)
        chosen = index if noisy > top else chosen
        top = max(top, noisy)
    if random_below(&play.rng, EPSILON_ONE_IN) == 0:
        chosen = random_below(&play.rng, sample.listed)
    set_regret(play, &verdicts[best], &verdicts[chosen], regret)
    play.policy_count += random_below(&play.rng, POLICY_SHARE) == 0
    return picked[chosen]
