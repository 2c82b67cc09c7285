"""Self-play one action deep, which turns a network into samples for the next."""
from libc.math cimport logf
from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, FULL, MAX_ACTIONS, MAX_ACTIVE, MAX_SEATS, NOBODY, Action, ActionList, Dealer, Features, Rules,
    Verdict, action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport Rng, random_below, random_fraction
from damask_ai.fastcore.state cimport State
from damask_ai.search.evaluation.network cimport Model, Network, policy_logits, predict_values

import numpy as np


cdef enum:
    TRIED = 10            # Actions valued at a decision; the policy picks them, with noise.
    LONGEST_GAME = 2000   # Decisions. A game that an untrained network drags past it teaches nothing.
    POLICY_SHARE = 4      # One decision in so many becomes a sample for the policy.
    EPSILON_ONE_IN = 40   # One in so many is made at random among those tried.

# In point scales.
cdef float CHOICE_TEMPERATURE = 0.02
cdef float NO_RIVAL = -1000

# One seat, just after an action.
cdef packed struct ValueSample:
    float to_come                    # Points, in point scales.
    float win
    float margins[MAX_SEATS - 1]     # Each rival's expected lead over the seat, in point scales.
    uint16_t count
    uint16_t active[MAX_ACTIVE + 1]

cdef packed struct PolicySample:
    float leads[TRIED]              # The mover's expected lead after each action, in point scales.
    uint16_t tried
    uint16_t count
    uint16_t active[MAX_ACTIVE]
    uint16_t actions[TRIED * ACTION_WIDTH]

VALUE_SAMPLE = np.dtype([
    ("to_come", "f4"), ("win", "f4"), ("margins", "f4", MAX_SEATS - 1), ("count", "u2"),
    ("active", "u2", MAX_ACTIVE + 1),
])
POLICY_SAMPLE = np.dtype([
    ("leads", "f4", TRIED), ("tried", "u2"), ("count", "u2"), ("active", "u2", MAX_ACTIVE),
    ("actions", "u2", (TRIED, ACTION_WIDTH)),
])
assert VALUE_SAMPLE.itemsize == sizeof(ValueSample) and POLICY_SAMPLE.itemsize == sizeof(PolicySample)

cdef struct Decision:
    Verdict expected      # After the action that was made.
    Verdict regret        # What the best action was expected to bring beyond it.

cdef struct SelfPlay:
    const Model* model
    const Rules* rules
    int seats
    Rng rng
    Dealer dealer
    char* state
    char* determinized
    char* after
    int value_count
    int policy_count
    Features features
    Action actions[MAX_ACTIONS]
    float logits[MAX_ACTIONS]
    uint16_t action_features[MAX_ACTIONS * ACTION_WIDTH]
    Decision decisions[LONGEST_GAME]
    ValueSample values[LONGEST_GAME * MAX_SEATS]
    PolicySample policies[LONGEST_GAME]


cdef inline float gumbel(Rng* rng) noexcept nogil:
    return -logf(-logf(random_fraction(rng)))


cdef inline void evaluate(SelfPlay* play, const void* state, Verdict* verdict) noexcept nogil:
    if play.rules.mover(state) == NOBODY:
        play.rules.judge(state, verdict)
    else:
        predict_values(play.model, state, &play.features, verdict)


# The seat's lead over the mean of the others, in point scales.
cdef inline float mean_lead(const SelfPlay* play, const Verdict* verdict, int seat) noexcept nogil:
    cdef float lead = verdict.scores[seat]
    cdef int rival
    for rival in range(play.seats):
        if rival != seat:
            lead -= verdict.scores[rival] / (play.seats - 1)
    return lead / play.rules.point_scale


# Picks up to TRIED actions from a flattened prior, and starts their sample. Returns their number.
cdef int shortlist(SelfPlay* play, const ActionList* actions, Action* picked, PolicySample* sample) noexcept nogil:
    cdef int place, index, best, seat = play.rules.mover(play.determinized)
    policy_logits(play.model, play.determinized, actions, &play.features, play.action_features, play.logits)
    memset(sample, 0, sizeof(PolicySample))
    sample.tried = min(actions.count, <int>TRIED)
    sample.count = play.features.counts[seat]
    memcpy(sample.active, play.features.active[seat], sample.count * sizeof(uint16_t))
    for index in range(actions.count if actions.count > TRIED else 0):
        play.logits[index] += <float>1.5 * gumbel(&play.rng)
    for place in range(sample.tried):
        best = 0
        for index in range(actions.count):
            best = index if play.logits[index] > play.logits[best] else best
        play.logits[best] = -1e30
        picked[place] = actions.items[best]
        memcpy(
            &sample.actions[place * ACTION_WIDTH], &play.action_features[best * ACTION_WIDTH],
            ACTION_WIDTH * sizeof(uint16_t),
        )
    return sample.tried


# The mover judges on one deal of its own view, as a bot must.
cdef Action decide(SelfPlay* play, Verdict* regret) noexcept nogil:
    cdef const Rules* rules = play.rules
    cdef ActionList actions = action_list(play.actions, rules.max_actions)
    cdef PolicySample* sample = &play.policies[play.policy_count]
    cdef Action picked[TRIED]
    cdef Verdict verdicts[TRIED]
    cdef int index, best = 0, chosen = 0, seat = rules.mover(play.state)
    cdef float noisy, top = -1e30
    memcpy(play.determinized, play.state, rules.state_size)
    rules.hide(play.determinized, seat)
    rules.determinize(play.determinized, &play.rng)
    rules.search_actions(play.determinized, FULL, &actions)
    memset(regret, 0, sizeof(Verdict))
    if actions.count == 1:
        return actions.items[0]
    for index in range(shortlist(play, &actions, picked, sample)):
        memcpy(play.after, play.determinized, rules.state_size)
        rules.apply(play.after, picked[index])
        evaluate(play, play.after, &verdicts[index])
        sample.leads[index] = mean_lead(play, &verdicts[index], seat)
        best = index if sample.leads[index] > sample.leads[best] else best
        noisy = sample.leads[index] + CHOICE_TEMPERATURE * gumbel(&play.rng)
        chosen = index if noisy > top else chosen
        top = max(top, noisy)
    if random_below(&play.rng, EPSILON_ONE_IN) == 0:
        chosen = random_below(&play.rng, sample.tried)
    for index in range(play.seats):
        regret.scores[index] = verdicts[best].scores[index] - verdicts[chosen].scores[index]
        regret.wins[index] = verdicts[best].wins[index] - verdicts[chosen].wins[index]
    play.policy_count += random_below(&play.rng, POLICY_SHARE) == 0
    return picked[chosen]


# Until the game ends, `to_come` holds the score so far.
cdef void start_value_samples(SelfPlay* play, const Verdict* expected) noexcept nogil:
    cdef ValueSample* sample
    cdef int seat, rival
    for seat in range(play.seats):
        sample = &play.values[play.value_count]
        play.value_count += 1
        memset(sample, 0, sizeof(ValueSample))
        sample.to_come = play.features.scores[seat]
        sample.count = play.features.counts[seat]
        memcpy(sample.active, play.features.active[seat], sample.count * sizeof(uint16_t))
        for rival in range(MAX_SEATS - 1):
            sample.margins[rival] = NO_RIVAL
        if play.seats == 1:
            sample.margins[0] = (play.rules.solo_target - <float>0.5 - expected.scores[0]) / play.rules.point_scale
        for rival in range(play.seats - 1):
            sample.margins[rival] = (
                expected.scores[rival + (rival >= seat)] - expected.scores[seat]
            ) / play.rules.point_scale


# TD(lambda) returns (Sutton 1988). Adding each regret back makes them those of the best actions, so that
# exploring does not teach the network to expect mistakes. Chances look further ahead, since they serve
# to calibrate the scores.
cdef void finish_value_samples(SelfPlay* play, int decisions, const Verdict* final, float trace) noexcept nogil:
    cdef const Decision* decision
    cdef ValueSample* sample
    cdef float score, win, win_trace = 1 - (1 - trace) / 4
    cdef int seat, index
    for seat in range(play.seats):
        score, win = final.scores[seat], final.wins[seat]
        for index in range(decisions - 1, -1, -1):
            decision = &play.decisions[index]
            if index * play.seats < play.value_count:
                sample = &play.values[index * play.seats + seat]
                sample.to_come = (score - sample.to_come) / play.rules.point_scale
                sample.win = win
            score = trace * score + (1 - trace) * decision.expected.scores[seat] + decision.regret.scores[seat]
            win = win_trace * win + (1 - win_trace) * decision.expected.wins[seat] + decision.regret.wins[seat]


# Returns the mean final score.
cdef float play_game(SelfPlay* play, const void* start, float trace) noexcept nogil:
    cdef const Rules* rules = play.rules
    cdef Decision* decision
    cdef Verdict final
    cdef float mean = 0
    cdef int seat, decisions = 0
    play.value_count = play.policy_count = 0
    memcpy(play.state, start, rules.state_size)
    rules.determinize(play.state, &play.rng)
    rules.deal(play.state, &play.dealer, 0)
    while rules.mover(play.state) != NOBODY:
        if decisions == LONGEST_GAME:
            play.value_count = 0
            break
        decision = &play.decisions[decisions]
        decisions += 1
        rules.apply(play.state, decide(play, &decision.regret))
        evaluate(play, play.state, &decision.expected)
        if rules.mover(play.state) != NOBODY:
            start_value_samples(play, &decision.expected)
        rules.deal(play.state, &play.dealer, 0)
    rules.judge(play.state, &final)
    finish_value_samples(play, decisions, &final, trace)
    for seat in range(play.seats):
        mean += final.scores[seat] / play.seats
    return mean


def self_play(Network network not None, list starts not None, uint64_t seed, float trace):
    cdef const Rules* rules = network.model.rules
    cdef size_t stride = (rules.state_size + 63) // 64 * 64
    cdef SelfPlay* play = <SelfPlay*>calloc(1, sizeof(SelfPlay))
    cdef bytearray states = bytearray(3 * stride), values = bytearray(), policies = bytearray()
    cdef const void* first
    cdef State start
    cdef float score
    if not play:
        raise MemoryError
    play.model, play.rules, play.rng.counter = &network.model, rules, ~seed
    play.state = states
    play.determinized, play.after = play.state + stride, play.state + 2 * stride
    seed_dealer(&play.dealer, seed)
    scores = []
    try:
        for start in starts:
            network.require_game(start)
            play.seats, first = start.seat_count, start.raw()
            with nogil:
                score = play_game(play, first, trace)
            scores.append(score)
            values += (<char*>play.values)[:play.value_count * sizeof(ValueSample)]
            policies += (<char*>play.policies)[:play.policy_count * sizeof(PolicySample)]
    finally:
        free(play)
    return np.frombuffer(values, VALUE_SAMPLE), np.frombuffer(policies, POLICY_SAMPLE), scores
