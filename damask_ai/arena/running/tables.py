"""The tables of a round robin or a gauntlet, in an order that keeps the standings fair at any moment.

Stored games are found by their numbers, which follow from this order, so it must never change.
"""

import functools
import itertools
import math
import random
from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np

Table = tuple[int, ...]
"""Entrants that meet, by index."""

MAX_TABLES: Final = 100_000


def fair_tables(entrants: Sequence[int], seats: int) -> list[Table]:
    """Every group of `seats`, or about MAX_TABLES of them if there are more."""
    return [tuple(entrants[place] for place in table) for table in _fair_places(len(entrants), seats)]


@functools.lru_cache(maxsize=4)
def _fair_places(count: int, seats: int) -> list[Table]:
    """Put the entrants on a circle, and turn one table all the way round it: that orbit gives each the same number
    of games. The next orbit is always the one whose distances on the circle have been used least, which spreads
    each entrant's games over its opponents."""
    starts = _orbit_starts(count, seats)
    distances = np.zeros((len(starts), count // 2 + 1))
    for row, start in zip(distances, starts, strict=True):
        for low, high in itertools.combinations(start, 2):
            row[min(high - low, count - high + low)] += 1
    # Only half as many pairs lie opposite each other, so an orbit brings each of them together twice as often.
    weighted = distances * [1 + (2 * distance == count) for distance in range(count // 2 + 1)]
    crowding = (weighted * distances).sum(axis=1)
    tables: list[Table] = []
    for _ in starts:
        chosen = int(crowding.argmin())
        crowding += 2 * (weighted @ distances[chosen])
        crowding[chosen] = math.inf
        tables += _in_sweeps([*dict.fromkeys(_turned(starts[chosen], by, count) for by in range(count))])
    return tables


def _orbit_starts(count: int, seats: int) -> list[Table]:
    if math.comb(count, seats) <= MAX_TABLES:
        tables = [(0, *rest) for rest in itertools.combinations(range(1, count), seats - 1)]
    else:
        rng = random.Random(0)
        tables = [tuple(rng.sample(range(count), seats)) for _ in range(MAX_TABLES // count)]
    return [*dict.fromkeys(min(_turned(table, -place, count) for place in table) for table in tables)]


def _turned(table: Table, by: int, count: int) -> Table:
    return tuple(sorted((place + by) % count for place in table))


def _in_sweeps(tables: list[Table]) -> Iterator[Table]:
    """No entrant plays twice in one sweep."""
    while tables:
        seated: set[int] = set()
        waiting = []
        for table in tables:
            if seated.isdisjoint(table):
                seated.update(table)
                yield table
            else:
                waiting.append(table)
        tables = waiting
