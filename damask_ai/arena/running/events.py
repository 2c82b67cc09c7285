"""Swiss events and knockouts, in which each round is seated by the results of those before it.

An event holds only what follows from its games, so reading them again resumes it.
"""

import itertools
import math
from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from damask_ai.arena.running.pairing import swiss_tables
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.running.tables import Table
from damask_ai.arena.statistics.results import Deal, solo_points


@dataclass(frozen=True)
class Round:
    tables: list[dict[str, float]]
    """The games that each entrant won, from the table's first to its last."""
    byes: list[str]


@dataclass(frozen=True, kw_only=True)
class Place:
    name: str
    place: int
    """Entrants that nothing parts have the same."""
    points: float | None = None
    """In a Swiss event, as is `buchholz`."""
    buchholz: float | None = None
    out_in_round: int | None = None
    """In a knockout, unless it has won or is still in."""


@dataclass(frozen=True)
class EventResult:
    planned_rounds: int
    rounds: list[Round]
    """Those that are complete. Only they count for the places."""
    places: list[Place]
    """Best first."""


class _Merit(NamedTuple):
    """Of an entrant at one table. The greater did better."""

    wins: float = 0.0
    seats_beaten: int = 0
    games_finished: int = 0
    score: int = 0


class Event(ABC):
    table_counts: list[int]
    """For each round."""

    def __init__(self, settings: Settings) -> None:
        self._names, self._seats, self._deals = settings.names, settings.table_size, settings.deals
        self.rounds: list[Round] = []
        self._sittings: list[Deal] = []

    @property
    def is_over(self) -> bool:
        return len(self.rounds) == len(self.table_counts)

    def add(self, deal: Deal) -> None:
        """In the order of the schedule."""
        self._sittings.append(deal)
        count = self.table_counts[len(self.rounds)]
        if len(self._sittings) < count * self._deals:
            return
        tables = [_merits(self._sittings[place::count]) for place in range(count)]
        seated = {entrant for table in tables for entrant in table}
        byes = [entrant for entrant in self._contenders() if entrant not in seated]
        self._score(tables, byes)
        shown = [{self._names[entrant]: merit.wins for entrant, merit in table.items()} for table in tables]
        self.rounds.append(Round(shown, [self._names[entrant] for entrant in byes]))
        self._sittings = []

    def result(self) -> EventResult:
        return EventResult(len(self.table_counts), self.rounds, self._places())

    @abstractmethod
    def next_tables(self) -> list[Table]: ...

    @abstractmethod
    def _contenders(self) -> list[int]: ...

    @abstractmethod
    def _score(self, tables: list[dict[int, _Merit]], byes: list[int]) -> None: ...

    @abstractmethod
    def _places(self) -> list[Place]: ...


class Swiss(Event):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        count = len(self._names)
        self.table_counts = [count // self._seats] * (settings.rounds or 0)
        self._met = [[0] * count for _ in range(count)]
        self._byes, self._wins = [0] * count, [0.0] * count
        # Two for each opponent beaten and one for each tie, so that equal points are exactly equal.
        self._halves = [0] * count

    def next_tables(self) -> list[Table]:
        return swiss_tables(self._contenders(), self._seats, self._met, self._byes)

    def _contenders(self) -> list[int]:
        return sorted(range(len(self._names)), key=self._standing, reverse=True)

    def _standing(self, entrant: int) -> tuple[float, float, float]:
        """Points, Buchholz and games won. A bye counts as a table of opponents with the entrant's own points."""
        rivals, own = self._seats - 1, self._halves[entrant]
        opponents = sum(times * halves for times, halves in zip(self._met[entrant], self._halves, strict=True))
        buchholz = (opponents + self._byes[entrant] * rivals * own) / (2 * rivals**2)
        return own / (2 * rivals), buchholz, round(self._wins[entrant], 6)

    def _score(self, tables: list[dict[int, _Merit]], byes: list[int]) -> None:
        for table in tables:
            for ours, theirs in itertools.permutations(table, 2):
                self._met[ours][theirs] += 1
                # The game's own score does not decide a table here: a drawn table is a result.
                one, other = table[ours][:2], table[theirs][:2]
                self._halves[ours] += (one > other) + (one >= other)
            for entrant, merit in table.items():
                self._wins[entrant] += merit.wins
        for entrant in byes:
            self._byes[entrant] += 1
            self._halves[entrant] += 2 * (self._seats - 1)

    def _places(self) -> list[Place]:
        order = self._contenders()
        standings = [self._standing(entrant) for entrant in order]
        return [
            Place(name=self._names[entrant], place=standings.index(each) + 1, points=each[0], buchholz=each[1])
            for entrant, each in zip(order, standings, strict=True)
        ]


class Knockout(Event):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        # Those still in, by seed. Whoever goes through takes the best seed of its table, which fixes the bracket.
        self._left = list(range(len(self._names)))
        self._out: list[Place] = []
        self.table_counts, self._losers = [], []
        count = len(self._left)
        while count > 1:
            # Each round aims at a field that fills its tables from then on: a power of the number of seats.
            target = 1
            while target * self._seats < count:
                target *= self._seats
            tables = min(math.ceil((count - target) / (self._seats - 1)), count // self._seats)
            self.table_counts.append(tables)
            self._losers.append(min(count - target, tables * (self._seats - 1)))
            count -= self._losers[-1]

    def next_tables(self) -> list[Table]:
        """The best seeds have the byes. The others are dealt to and fro, so that the best meets the worst."""
        count = self.table_counts[len(self.rounds)]
        playing = self._left[-count * self._seats :]
        rows = [playing[row * count : (row + 1) * count][:: -1 if row % 2 else 1] for row in range(self._seats)]
        return list(zip(*rows, strict=True))

    def _contenders(self) -> list[int]:
        return self._left

    def _score(self, tables: list[dict[int, _Merit]], byes: list[int]) -> None:
        losers, extra = divmod(self._losers[len(self.rounds)], len(tables))
        seeds = {self._left.index(entrant): entrant for entrant in byes}
        out = []
        for index, table in enumerate(tables):
            order = list(table)
            through = self._seats - losers - (index < extra)
            seeds.update(zip(sorted(map(self._left.index, order)), order[:through], strict=False))
            out += list(enumerate(order))[through:]
        self._left = [seeds[seed] for seed in sorted(seeds)]
        finishes = sorted(finish for finish, _ in out)
        self._out[:0] = [
            Place(
                name=self._names[entrant],
                place=len(self._left) + finishes.index(finish) + 1,
                out_in_round=len(self.rounds) + 1,
            )
            for finish, entrant in sorted(out)
        ]

    def _places(self) -> list[Place]:
        return [*(Place(name=self._names[entrant], place=1) for entrant in self._left), *self._out]


def open_event(settings: Settings) -> Event | None:
    """None for a run whose tables are all known from the start."""
    return Swiss(settings) if settings.mode == "swiss" else Knockout(settings) if settings.mode == "knockout" else None


def _merits(sittings: list[Deal]) -> dict[int, _Merit]:
    """Best first. Of equals, the one that is earlier in the list of entrants comes first."""
    games = defaultdict(list)
    for deal in sittings:
        for game in deal:
            for seat in game.seats:
                if len(game.seats) > 1:
                    win, beaten = seat.win, sum(other.rank > seat.rank for other in game.seats)
                else:
                    win, beaten = sum(solo_points(seat, other.seats[0]) for other in deal if other is not game), 0
                games[seat.entrant].append((win, beaten, not seat.forfeit, 0 if seat.forfeit else seat.score))
    merits = {}
    for entrant in sorted(games):
        wins, *rest = map(sum, zip(*games[entrant], strict=True))
        merits[entrant] = _Merit(round(wins, 6), *rest)
    return dict(sorted(merits.items(), key=lambda item: item[1], reverse=True))
