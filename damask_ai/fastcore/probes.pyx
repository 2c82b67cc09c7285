"""The parts of a game's `Rules` that otherwise only the search calls, for the checks and the adapters."""
from libc.stdint cimport uint16_t, uint64_t

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, FULL, MAX_ACTIONS, MAX_ACTIVE, NOBODY, Action, ActionList, Dealer, Features, Verdict,
    action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport Rng
from damask_ai.fastcore.state cimport State


def longest_list(State state not None):
    return state.rules.max_actions


def hides_actions(State state not None):
    return state.rules.hides_actions != 0


def feature_counts(State state not None):
    return state.rules.feature_count, state.rules.action_feature_count


def features(State state not None, int seat):
    cdef Features found
    if not state.rules.feature_count or state.mover == NOBODY or not 0 <= seat < state.seat_count:
        return []
    state = state.determinize(0)
    state.rules.features(state.raw(), 1 << seat, &found)
    if not 0 <= found.counts[seat] <= MAX_ACTIVE:
        raise ValueError(f"a seat has {found.counts[seat]} active features; the limit is {MAX_ACTIVE}")
    return [found.active[seat][index] for index in range(found.counts[seat])]


def action_features(State state not None):
    cdef Action items[MAX_ACTIONS]
    cdef uint16_t found[MAX_ACTIONS * ACTION_WIDTH]
    cdef ActionList actions = action_list(items, state.rules.max_actions)
    state.require_decision()
    if not state.rules.feature_count:
        return []
    state = state.determinize(0)
    state.rules.search_actions(state.raw(), FULL, &actions)
    state.rules.action_features(state.raw(), &actions, found)
    return [found[index] for index in range(actions.count * ACTION_WIDTH)]


def rewards(State state not None):
    cdef Verdict verdict
    state.rules.judge(state.raw(), &verdict)
    return [verdict.rewards[seat] for seat in range(state.seat_count)]


def dealt(State state not None, uint64_t seed):
    cdef Dealer dealer
    state = state.determinize(seed)
    seed_dealer(&dealer, seed)
    if state.mover == CHANCE:
        state.rules.deal(state.raw(), &dealer, 0)
    return state


def played_out(State state not None, uint64_t seed):
    cdef Dealer dealer
    cdef Rng rng
    state = state.determinize(seed)
    seed_dealer(&dealer, seed)
    rng.counter = ~seed
    state.rules.playout(state.raw(), &dealer, &rng)
    return state
