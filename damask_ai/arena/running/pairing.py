"""Seats one round of a Swiss event: neighbours in the standings meet, unless they have met before."""

import itertools
from collections.abc import Sequence
from typing import Final

from damask_ai.arena.running.tables import Table

Meetings = Sequence[Sequence[int]]
"""How often each two entrants have shared a table."""

# The search is bounded by steps and not by time, so that a resumed event gets the same tables.
SEARCH_STEPS: Final = 20_000
BYE_CHOICES: Final = 12


def swiss_tables(order: list[int], seats: int, met: Meetings, byes: Sequence[int]) -> list[Table]:
    """`order` is best first. Those left over are the lowest of those with the fewest byes, unless others' byes
    would save a rematch."""
    spare = len(order) % seats
    due = sorted(order, key=byes.__getitem__, reverse=True)[::-1]
    most = byes[due[spare - 1]] if spare else 0
    certain = [entrant for entrant in due[:spare] if byes[entrant] < most]
    choices = itertools.combinations([each for each in due if byes[each] == most], spare - len(certain))
    tried = []
    for chosen in itertools.islice(choices, BYE_CHOICES):
        playing = [entrant for entrant in order if entrant not in (*certain, *chosen)]
        tried.append(_searched(playing, _swapped(_greedy(playing, seats, met), met), met))
        if not _rematches(tried[-1], met):
            break
    best = min(tried, key=lambda tables: _rematches(tables, met))
    return [tuple(table) for table in best]


def _cost(entrant: int, others: Sequence[int], met: Meetings) -> int:
    return sum(met[entrant][other] for other in others)


def _rematches(tables: list[list[int]], met: Meetings) -> int:
    return sum(met[one][other] for table in tables for one, other in itertools.combinations(table, 2))


def _greedy(order: list[int], seats: int, met: Meetings) -> list[list[int]]:
    waiting, tables = list(order), []
    while waiting:
        table: list[int] = []
        for _ in range(seats):
            table.append(min(waiting, key=lambda entrant: _cost(entrant, table, met)))
            waiting.remove(table[-1])
        tables.append(table)
    return tables


def _swapped(tables: list[list[int]], met: Meetings) -> list[list[int]]:
    """Exchanges two entrants for as long as that saves a rematch, and tries the nearest tables first."""
    pairs = [(tables[low], tables[low + gap]) for gap in range(1, len(tables)) for low in range(len(tables) - gap)]
    improved = bool(_rematches(tables, met))
    while improved:
        improved = False
        for one, other in pairs:
            if not (before := _rematches([one, other], met)):
                continue
            for here, there in itertools.product(reversed(range(len(one))), range(len(other))):
                one[here], other[there] = other[there], one[here]
                if _rematches([one, other], met) < before:
                    improved = True
                    break
                one[here], other[there] = other[there], one[here]
    return tables


def _searched(order: list[int], best: list[list[int]], met: Meetings) -> list[list[int]]:
    """Branch and bound, for tables with fewer rematches than `best`."""
    seats, bound, steps = len(best[0]), _rematches(best, met), 0

    def extend(seated: list[int], waiting: list[int], start: int, cost: int) -> None:
        nonlocal best, bound, steps
        if not waiting:
            best, bound = [seated[first : first + seats] for first in range(0, len(seated), seats)], cost
            return
        table = seated[len(seated) - len(seated) % seats :]
        for place in range(start, len(waiting)) if table else [0]:
            if (steps := steps + 1) > SEARCH_STEPS:
                return
            if (total := cost + _cost(waiting[place], table, met)) < bound:
                extend([*seated, waiting[place]], waiting[:place] + waiting[place + 1 :], place, total)

    extend([], order, 0, 0)
    return best
