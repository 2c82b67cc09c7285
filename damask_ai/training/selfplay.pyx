"""Self-play one action deep, which turns a network into lessons for the next."""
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
from damask_ai.search.network cimport Model, Network, evaluate, weigh

import numpy as np


cdef enum:
    TRIED = 10            # Actions valued at a decision; the policy picks them, with noise.
    LONGEST_GAME = 2000   # Decisions. A game that an untrained network drags past it teaches nothing.
    POLICY_SHARE = 4      # One decision in so many becomes a lesson for the policy.
    WHIM = 40             # One in so many is made at random among those tried.

# In point scales.
cdef float CHOICE_TEMPERATURE = 0.02
cdef float NO_RIVAL = -1000

# One seat, just after an action.
cdef packed struct ValueLesson:
    float to_come                    # Points, in point scales.
    float win
    float margins[MAX_SEATS - 1]     # Each rival's expected lead over the seat, in point scales.
    uint16_t count
    uint16_t active[MAX_ACTIVE + 1]

cdef packed struct PolicyLesson:
    float worths[TRIED]              # The mover's expected lead after each action, in point scales.
    uint16_t tried
    uint16_t count
    uint16_t active[MAX_ACTIVE]
    uint16_t actions[TRIED * ACTION_WIDTH]

VALUE_LESSON = np.dtype([
    ("to_come", "f4"), ("win", "f4"), ("margins", "f4", MAX_SEATS - 1), ("count", "u2"),
    ("active", "u2", MAX_ACTIVE + 1),
])
POLICY_LESSON = np.dtype([
    ("worths", "f4", TRIED), ("tried", "u2"), ("count", "u2"), ("active", "u2", MAX_ACTIVE),
    ("actions", "u2", (TRIED, ACTION_WIDTH)),
])
assert VALUE_LESSON.itemsize == sizeof(ValueLesson) and POLICY_LESSON.itemsize == sizeof(PolicyLesson)

cdef struct Decision:
    Verdict expected      # After the action that was made.
    Verdict regret        # What the best action was expected to bring beyond it.

cdef struct Table:
    const Model* model
    const Rules* rules
    int seats
    Rng rng
    Dealer dealer
    char* state
    char* sample
    char* after
    int value_count
    int policy_count
    Features features
    Action actions[MAX_ACTIONS]
    float logits[MAX_ACTIONS]
    uint16_t action_features[MAX_ACTIONS * ACTION_WIDTH]
    Decision decisions[LONGEST_GAME]
    ValueLesson values[LONGEST_GAME * MAX_SEATS]
    PolicyLesson policies[LONGEST_GAME]


cdef inline float gumbel(Rng* rng) noexcept nogil:
    return -logf(-logf(random_fraction(rng)))


cdef inline void assess(Table* table, const void* state, Verdict* verdict) noexcept nogil:
    if table.rules.mover(state) == NOBODY:
        table.rules.judge(state, verdict)
    else:
        evaluate(table.model, state, &table.features, verdict)


# The seat's lead over the mean of the others, in point scales.
cdef inline float worth(const Table* table, const Verdict* verdict, int seat) noexcept nogil:
    cdef float lead = verdict.scores[seat]
    cdef int rival
    for rival in range(table.seats):
        if rival != seat:
            lead -= verdict.scores[rival] / (table.seats - 1)
    return lead / table.rules.point_scale


# Picks up to TRIED actions from a flattened prior, and starts their lesson. Returns their number.
cdef int shortlist(Table* table, const ActionList* actions, Action* picked, PolicyLesson* lesson) noexcept nogil:
    cdef int place, index, best, seat = table.rules.mover(table.sample)
    weigh(table.model, table.sample, actions, &table.features, table.action_features, table.logits)
    memset(lesson, 0, sizeof(PolicyLesson))
    lesson.tried = min(actions.count, <int>TRIED)
    lesson.count = table.features.counts[seat]
    memcpy(lesson.active, table.features.active[seat], lesson.count * sizeof(uint16_t))
    for index in range(actions.count if actions.count > TRIED else 0):
        table.logits[index] += <float>1.5 * gumbel(&table.rng)
    for place in range(lesson.tried):
        best = 0
        for index in range(actions.count):
            best = index if table.logits[index] > table.logits[best] else best
        table.logits[best] = -1e30
        picked[place] = actions.items[best]
        memcpy(
            &lesson.actions[place * ACTION_WIDTH], &table.action_features[best * ACTION_WIDTH],
            ACTION_WIDTH * sizeof(uint16_t),
        )
    return lesson.tried


# The mover judges on one deal of its own view, as a bot must.
cdef Action decide(Table* table, Verdict* regret) noexcept nogil:
    cdef const Rules* rules = table.rules
    cdef ActionList actions = action_list(table.actions, rules.max_actions)
    cdef PolicyLesson* lesson = &table.policies[table.policy_count]
    cdef Action picked[TRIED]
    cdef Verdict verdicts[TRIED]
    cdef int index, best = 0, chosen = 0, seat = rules.mover(table.state)
    cdef float noisy, top = -1e30
    memcpy(table.sample, table.state, rules.state_size)
    rules.hide(table.sample, seat)
    rules.determinize(table.sample, &table.rng)
    rules.search_actions(table.sample, FULL, &actions)
    memset(regret, 0, sizeof(Verdict))
    if actions.count == 1:
        return actions.items[0]
    for index in range(shortlist(table, &actions, picked, lesson)):
        memcpy(table.after, table.sample, rules.state_size)
        rules.apply(table.after, picked[index])
        assess(table, table.after, &verdicts[index])
        lesson.worths[index] = worth(table, &verdicts[index], seat)
        best = index if lesson.worths[index] > lesson.worths[best] else best
        noisy = lesson.worths[index] + CHOICE_TEMPERATURE * gumbel(&table.rng)
        chosen = index if noisy > top else chosen
        top = max(top, noisy)
    if random_below(&table.rng, WHIM) == 0:
        chosen = random_below(&table.rng, lesson.tried)
    for index in range(table.seats):
        regret.scores[index] = verdicts[best].scores[index] - verdicts[chosen].scores[index]
        regret.wins[index] = verdicts[best].wins[index] - verdicts[chosen].wins[index]
    table.policy_count += random_below(&table.rng, POLICY_SHARE) == 0
    return picked[chosen]


# Until the game ends, `to_come` holds the score so far.
cdef void start_value_lessons(Table* table, const Verdict* expected) noexcept nogil:
    cdef ValueLesson* lesson
    cdef int seat, rival
    for seat in range(table.seats):
        lesson = &table.values[table.value_count]
        table.value_count += 1
        memset(lesson, 0, sizeof(ValueLesson))
        lesson.to_come = table.features.scores[seat]
        lesson.count = table.features.counts[seat]
        memcpy(lesson.active, table.features.active[seat], lesson.count * sizeof(uint16_t))
        for rival in range(MAX_SEATS - 1):
            lesson.margins[rival] = NO_RIVAL
        if table.seats == 1:
            lesson.margins[0] = (table.rules.solo_target - <float>0.5 - expected.scores[0]) / table.rules.point_scale
        for rival in range(table.seats - 1):
            lesson.margins[rival] = (
                expected.scores[rival + (rival >= seat)] - expected.scores[seat]
            ) / table.rules.point_scale


# TD(lambda) returns (Sutton 1988). Adding each regret back makes them those of the best actions, so that
# exploring does not teach the network to expect mistakes. Chances look further ahead, since they serve
# to calibrate the scores.
cdef void finish_value_lessons(Table* table, int decisions, const Verdict* final, float trace) noexcept nogil:
    cdef const Decision* decision
    cdef ValueLesson* lesson
    cdef float score, win, win_trace = 1 - (1 - trace) / 4
    cdef int seat, index
    for seat in range(table.seats):
        score, win = final.scores[seat], final.wins[seat]
        for index in range(decisions - 1, -1, -1):
            decision = &table.decisions[index]
            if index * table.seats < table.value_count:
                lesson = &table.values[index * table.seats + seat]
                lesson.to_come = (score - lesson.to_come) / table.rules.point_scale
                lesson.win = win
            score = trace * score + (1 - trace) * decision.expected.scores[seat] + decision.regret.scores[seat]
            win = win_trace * win + (1 - win_trace) * decision.expected.wins[seat] + decision.regret.wins[seat]


# Returns the mean final score.
cdef float play_game(Table* table, const void* start, float trace) noexcept nogil:
    cdef const Rules* rules = table.rules
    cdef Decision* decision
    cdef Verdict final
    cdef float mean = 0
    cdef int seat, decisions = 0
    table.value_count = table.policy_count = 0
    memcpy(table.state, start, rules.state_size)
    rules.determinize(table.state, &table.rng)
    rules.deal(table.state, &table.dealer, 0)
    while rules.mover(table.state) != NOBODY:
        if decisions == LONGEST_GAME:
            table.value_count = 0
            break
        decision = &table.decisions[decisions]
        decisions += 1
        rules.apply(table.state, decide(table, &decision.regret))
        assess(table, table.state, &decision.expected)
        if rules.mover(table.state) != NOBODY:
            start_value_lessons(table, &decision.expected)
        rules.deal(table.state, &table.dealer, 0)
    rules.judge(table.state, &final)
    finish_value_lessons(table, decisions, &final, trace)
    for seat in range(table.seats):
        mean += final.scores[seat] / table.seats
    return mean


def self_play(Network network not None, list starts not None, uint64_t seed, float trace):
    cdef const Rules* rules = network.model.rules
    cdef size_t stride = (rules.state_size + 63) // 64 * 64
    cdef Table* table = <Table*>calloc(1, sizeof(Table))
    cdef bytearray states = bytearray(3 * stride), values = bytearray(), policies = bytearray()
    cdef const void* first
    cdef State start
    cdef float score
    if not table:
        raise MemoryError
    table.model, table.rules, table.rng.counter = &network.model, rules, ~seed
    table.state = states
    table.sample, table.after = table.state + stride, table.state + 2 * stride
    seed_dealer(&table.dealer, seed)
    scores = []
    try:
        for start in starts:
            network.require_game(start)
            table.seats, first = start.seat_count, start.raw()
            with nogil:
                score = play_game(table, first, trace)
            scores.append(score)
            values += (<char*>table.values)[:table.value_count * sizeof(ValueLesson)]
            policies += (<char*>table.policies)[:table.policy_count * sizeof(PolicyLesson)]
    finally:
        free(table)
    return np.frombuffer(values, VALUE_LESSON), np.frombuffer(policies, POLICY_LESSON), scores
