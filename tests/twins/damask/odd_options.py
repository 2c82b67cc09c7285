"""Seeded options that lean towards the ends of each range, where bags and piles run out."""

import random

from .pieces import ALL_DAMASKS, COLOURS, PATTERNS, STANDARD_DECK, STANDARD_FAVOURS, heap
from .state import Options


def odd_options(seed, players=None):
    rng = random.Random(f"options {seed} {players}")
    players = players or rng.randint(1, 4)
    return Options(
        players=players,
        seasons=rng.choice([2, 3]),
        spokes=rng.choice([7, 13, 26, rng.randint(7, 26)]),
        passes=rng.choice([1, max(players, 2), 6, rng.randint(1, 6)]),
        deck=_odd_deck(rng),
        favour_mix=_odd_favour_mix(rng),
    )


def _odd_deck(rng):
    size = rng.choice([24, 24, rng.randint(25, 119), 120, None])
    return frozenset(rng.sample(sorted(ALL_DAMASKS), size)) if size else STANDARD_DECK


def _odd_favour_mix(rng):
    size = rng.choice([1, rng.randint(2, 6), rng.randint(7, 29), 30, None, None])
    if size is None:
        return STANDARD_FAVOURS
    kinds = rng.sample(COLOURS + PATTERNS, rng.choice([1, 3, 10, 10]))
    return heap(rng.choices(kinds, k=size))
