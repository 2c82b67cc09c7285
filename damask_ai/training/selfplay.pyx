"""Self-play, which turns a network into samples for the next."""
from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from damask_ai.fastcore.game cimport ACTION_WIDTH, MAX_ACTIVE, MAX_SEATS, NOBODY, Rules, Verdict, seed_dealer
from damask_ai.fastcore.state cimport State
from damask_ai.search.evaluation.network cimport Network
from damask_ai.training.by_lookahead cimport decide_by_lookahead
from damask_ai.training.by_search cimport close_searcher, decide_by_search, open_searcher
from damask_ai.training.context cimport LISTED, LONGEST_GAME, Decision, PolicySample, SelfPlay, ValueSample, evaluate

import numpy as np


cdef float NO_RIVAL = -1000   # As a margin.

VALUE_SAMPLE = np.dtype([
    ("to_come", "f4"), ("win", "f4"), ("margins", "f4", MAX_SEATS - 1), ("seat", "u2"), ("count", "u2"),
    ("active", "u2", MAX_ACTIVE),
])
POLICY_SAMPLE = np.dtype([
    ("targets", "f4", LISTED), ("leads", "f4", LISTED), ("listed", "u2"), ("count", "u2"),
    ("active", "u2", MAX_ACTIVE), ("actions", "u2", (LISTED, ACTION_WIDTH)),
])
assert VALUE_SAMPLE.itemsize == sizeof(ValueSample) and POLICY_SAMPLE.itemsize == sizeof(PolicySample)


# Until the game ends, `to_come` holds the score so far.
cdef void start_value_samples(SelfPlay* play, const Verdict* expected) noexcept nogil:
    cdef ValueSample* sample
    cdef int seat, rival
    for seat in range(play.seats):
        sample = &play.values[play.value_count]
        play.value_count += 1
        memset(sample, 0, sizeof(ValueSample))
        sample.to_come = play.features.scores[seat]
        sample.seat, sample.count = seat, play.features.counts[seat]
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
        memset(&decision.regret, 0, sizeof(Verdict))
        rules.apply(play.state, play.decide(play, &decision.regret))
        evaluate(play, play.state, &decision.expected)
        if rules.mover(play.state) != NOBODY:
            start_value_samples(play, &decision.expected)
        rules.deal(play.state, &play.dealer, 0)
    rules.judge(play.state, &final)
    finish_value_samples(play, decisions, &final, trace)
    for seat in range(play.seats):
        mean += final.scores[seat] / play.seats
    return mean


def self_play(Network network not None, list starts not None, uint64_t seed, float trace, exploration=None):
    cdef const Rules* rules = network.model.rules
    cdef size_t stride = (rules.state_size + 63) // 64 * 64
    cdef SelfPlay* play = <SelfPlay*>calloc(1, sizeof(SelfPlay))
    cdef bytearray states = bytearray(4 * stride), values = bytearray(), policies = bytearray()
    cdef const void* first
    cdef State start
    cdef float score
    if not play:
        raise MemoryError
    play.model, play.rules, play.rng.counter = &network.model, rules, ~seed
    play.state = states
    play.view, play.determinized, play.after = play.state + stride, play.state + 2 * stride, play.state + 3 * stride
    seed_dealer(&play.dealer, seed)
    scores = []
    try:
        play.decide = decide_by_lookahead
        if exploration is not None:
            play.decide = decide_by_search
            open_searcher(play, exploration)
        for start in starts:
            network.require_game(start)
            play.seats, first = start.seat_count, start.raw()
            with nogil:
                score = play_game(play, first, trace)
            scores.append(score)
            values += (<char*>play.values)[:play.value_count * sizeof(ValueSample)]
            policies += (<char*>play.policies)[:play.policy_count * sizeof(PolicySample)]
    finally:
        close_searcher(play)
        free(play)
    return np.frombuffer(values, VALUE_SAMPLE), np.frombuffer(policies, POLICY_SAMPLE), scores
