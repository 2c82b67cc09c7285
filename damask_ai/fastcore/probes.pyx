"""The parts of a game's `Rules` that otherwise only the search calls, for the checks and the adapters."""
from libc.stdint cimport uint16_t, uint64_t

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, FULL, MAX_ACTIONS, MAX_ACTIVE, NOBODY, Action, ActionList, Dealer, Features, Rules,
    Verdict, action_list, seed_dealer,
)
from damask_ai.fastcore.rng cimport Rng
from damask_ai.fastcore.state cimport State

MOST_ACTIVE_FEATURES = MAX_ACTIVE


def longest_list(State state not None):
    return state.rules.max_actions


def hides_actions(State state not None):
    return state.rules.hides_actions != 0


def feature_counts(State state not None):
    return state.rules.feature_count, state.rules.action_feature_count


def grown_feature_count(State state not None):
    return state.rules.grown_feature_count if state.rules.grown_features else 0


def features(State state not None, int seat, bint grown=False):
    cdef Features found
    if not state.rules.feature_count or state.mover == NOBODY or not 0 <= seat < state.seat_count:
        return []
    state = state.determinize(0)
    if grown and state.rules.grown_features:
        state.rules.grown_features(state.raw(), 1 << seat, &found)
    else:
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


def with_data(State state not None, bytes data not None):
    if len(data) != state.rules.state_size:
        raise ValueError(f"a state of this game has {state.rules.state_size} bytes, not {len(data)}")
    state = state.clone()
    state.data = data
    return state


def missing_functions(State state not None):
    cdef const Rules* rules = state.rules
    given = {
        "seat_count": rules.seat_count != NULL,
        "mover": rules.mover != NULL,
        "legal_actions": rules.legal_actions != NULL,
        "chance_outcomes": rules.chance_outcomes != NULL,
        "allows_unlisted": rules.allows_unlisted != NULL,
        "search_actions": rules.search_actions != NULL,
        "unfold": rules.unfold != NULL,
        "apply": rules.apply != NULL,
        "sample_draw": rules.sample_draw != NULL,
        "deal": rules.deal != NULL,
        "observe": rules.observe != NULL,
        "hide": rules.hide != NULL,
        "determinize": rules.determinize != NULL,
        "judge": rules.judge != NULL,
        "greedy_value": rules.greedy_value != NULL,
        "playout": rules.playout != NULL,
        "features": rules.features != NULL or not rules.feature_count,
        "action_features": rules.action_features != NULL or not rules.feature_count,
    }
    return [name for name, is_given in given.items() if not is_given]
