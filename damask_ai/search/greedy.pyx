"""The best rest of a turn by the game's greedy formula."""
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc

from damask_ai.fastcore.game cimport Action, Dealer, seed_dealer
from damask_ai.fastcore.state cimport State
from damask_ai.search.lookahead cimport scratch_size, value_after


def greedy_values(State view not None, list actions not None, uint64_t seed):
    cdef Dealer dealer
    cdef Action action
    cdef float value
    view.require_decision()
    cdef State sample = view.hide(view.mover).determinize(seed)
    sample.require_playable(actions)
    cdef const void* state = sample.raw()
    cdef char* scratch = <char*>malloc(scratch_size(view.rules))
    if not scratch:
        raise MemoryError
    seed_dealer(&dealer, ~seed)
    values = []
    try:
        for action in actions:
            with nogil:
                value = value_after(sample.rules, state, action, dealer, scratch, 1)
            values.append(value)
    finally:
        free(scratch)
    return values
