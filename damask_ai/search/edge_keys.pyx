"""The keys that a search gives to its edges, worked out for one state, so that a reader of the tree can name them."""
from libc.stdint cimport uint64_t

from damask_ai.fastcore.game cimport HORIZON, MAX_SIGHTINGS, MERGED, UNSEEN, Action, ActionList, action_list
from damask_ai.fastcore.state cimport State, Streams
from damask_ai.search.chance cimport name_sightings
from damask_ai.search.hashing cimport hash_state
from damask_ai.search.outcomes cimport STRATIFIED, WIDENING, outcome_seed_at

MERGED_DRAWS, HORIZON_DRAWS, UNSEEN_MOVE = MERGED, HORIZON, UNSEEN
STRATIFIED_MOVER, WIDENING_MOVER = STRATIFIED, WIDENING


def action_keys(State state not None, int seat):
    return [(state.rules.observe(state.raw(), action, seat), action) for action in state.search_actions()]


def sighting_key(State state not None, int seat):
    cdef Action items[MAX_SIGHTINGS]
    cdef ActionList draws = action_list(items, MAX_SIGHTINGS)
    if state.rules.sightings:
        state.rules.sightings(state.raw(), seat, &draws)
    return name_sightings(&draws), [items[index] for index in range(draws.count)]


def deal_key(State state not None, int seat, Streams streams not None):
    cdef State dealt = state.clone()
    return state.rules.deal(dealt.raw(), &streams.dealer, seat), dealt


def view_key(State state not None, int seat):
    cdef State view = state.hide(seat)
    return <Action>hash_state(view.raw(), view.rules.state_size)


def sample_seed(uint64_t outcome_seed, int chance_depth, int outcome):
    return outcome_seed_at(outcome_seed, chance_depth, outcome)
