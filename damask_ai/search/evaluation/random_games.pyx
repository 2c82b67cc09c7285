"""Whole random games, to measure and to exercise a game's rules."""
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from damask_ai.fastcore.game cimport NOBODY, Dealer, Verdict, require, seed_dealer
from damask_ai.fastcore.rng cimport Rng
from damask_ai.fastcore.state cimport State


def play_random_games(State start not None, int count, uint64_t seed):
    cdef State scratch = start.clone()
    cdef const void* first = start.raw()
    cdef void* state = scratch.raw()
    cdef Dealer dealer
    cdef Verdict verdict
    cdef Rng rng
    cdef double total = 0
    cdef int _game
    rng.counter = ~seed
    seed_dealer(&dealer, seed)
    with nogil:
        for _game in range(count):
            memcpy(state, first, start.rules.state_size)
            start.rules.determinize(state, &rng)
            start.rules.playout(state, &dealer, &rng)
            require(start.rules.mover(state) == NOBODY, "a playout ends the game")
            start.rules.judge(state, &verdict)
            total += verdict.scores[0]
    return total / max(count, 1)
