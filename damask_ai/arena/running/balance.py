"""How a game plays with one bot in every seat, for each combination of some options."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Final, NamedTuple

from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import match_settings
from damask_ai.arena.running.referee import play_game
from damask_ai.arena.running.runner import check_entrants
from damask_ai.arena.running.schedule import Fixture, Schedule
from damask_ai.arena.statistics.intervals import Interval, Sample
from damask_ai.arena.statistics.results import SeatResult
from damask_ai.errors import quote
from damask_ai.games.gamefile import tidy, tidy_key
from damask_ai.games.loading import read_history

MAX_VARIANTS: Final = 400


@dataclass(frozen=True)
class Estimate:
    mean: float | None
    interval: Interval | None


@dataclass(frozen=True)
class SeatBalance:
    share: float | None
    """Of the wins; alone, against the game."""
    interval: Interval
    score: Estimate


@dataclass(frozen=True)
class Part:
    points: Estimate
    """For one seat."""
    winners_lead: Estimate
    """The winners' points less the other seats', in the games that had both."""


@dataclass(frozen=True, kw_only=True)
class Variant:
    """One combination of the options. Each game is one observation."""

    options: dict[str, str]
    """Those that vary."""
    players: int
    games: int
    seats: list[SeatBalance]
    turns: Estimate
    """Of all the seats together."""
    score: Part
    parts: dict[str, Part]


@dataclass(frozen=True, kw_only=True)
class Balance:
    game: str
    bot: str
    options: dict[str, str]
    """Those that all the variants share."""
    seed: int
    variants: list[Variant]


class _Outcome(NamedTuple):
    seats: tuple[SeatResult, ...]
    parts: list[dict[str, int]]


def read_grid(axes: Sequence[str], fixed: Mapping[str, object]) -> list[dict[str, str]]:
    """Every combination of each `KEY=A,B`. Values that are lists are parted by semicolons instead."""
    grid: dict[str, list[str]] = {}
    for axis in axes:
        name, _, text = axis.partition("=")
        values = [value.strip() for value in text.split(";" if ";" in text else ",") if value.strip()]
        if not values:
            raise ValueError(f"--vary: {quote(axis)} is not of the form KEY=VALUE,VALUE")
        if (key := tidy_key(tidy(name))) in grid or key in (tidy_key(tidy(each)) for each in fixed):
            raise ValueError(f"--vary: {quote(key)} is given twice")
        grid[key] = list(dict.fromkeys(values))
    if (size := math.prod(map(len, grid.values()))) > MAX_VARIANTS:
        raise ValueError(f"--vary: the grid has {size:,} combinations; the limit is {MAX_VARIANTS}")
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]


class Study:
    """The variants take turns, so a study that is cut short has as many games of each. They share their seeds."""

    def __init__(
        self, bot: str, game: str, options: Mapping[str, object], grid: list[dict[str, str]], games: int, seed: int
    ) -> None:
        self._games = games
        self._schedules: list[Schedule] = []
        self._totals: list[_Totals] = []
        for varied in grid:
            try:
                settings = match_settings(bot, bot, game, {**options, **varied}, 0, seed)
            except ValueError as reason:
                where = ", ".join(f"{key}={value}" for key, value in varied.items())
                raise ValueError(f"with {where}: {reason}" if varied else str(reason)) from None
            self._schedules.append(Schedule(replace(settings, games=games * settings.table_size)))
            self._totals.append(_Totals(varied, settings.players))

    def run(self, executor: Executor, on_game: Callable[[], None]) -> None:
        for schedule in self._schedules:
            check_entrants(schedule.settings, executor)
        with closing(executor.map(_play, self._fixtures())) as outcomes:
            for totals, outcome in zip(itertools.cycle(self._totals), outcomes):
                totals.add(outcome)
                on_game()

    def _fixtures(self) -> Iterator[Fixture]:
        """One game of each deal, since with the same bot in every seat there is nothing to swap."""
        for deal in range(self._games):
            for schedule in self._schedules:
                yield schedule.fixture(schedule.numbers[deal * schedule.settings.table_size])

    def result(self) -> Balance:
        settings, variants = self._schedules[0].settings, [totals.variant() for totals in self._totals]
        shared = {key: value for key, value in settings.options.items() if key not in variants[0].options}
        bot = settings.entrants[0].name
        return Balance(game=settings.game, bot=bot, options=shared, seed=settings.seed, variants=variants)


def _play(fixture: Fixture) -> _Outcome:
    game = play_game(fixture)
    if cause := next((seat.forfeit for seat in game.seats if seat.forfeit), None):
        raise ValueError(f"--bot: it forfeited a game, which would skew the figures: {cause}")
    history = read_history(game.record)
    return _Outcome(game.seats, history.game_type.score_parts(history.state))


class _PartTotals:
    def __init__(self, games: int = 0, leads: int = 0) -> None:
        """A part that first appears after some games was worth nothing in them."""
        self.points, self.leads = Sample(games), Sample(leads)

    def add(self, points: Sequence[int], seats: Sequence[SeatResult]) -> None:
        self.points.add(fmean(points))
        winners = [each for each, seat in zip(points, seats, strict=True) if seat.win]
        if 0 < len(winners) < len(seats):
            self.leads.add(fmean(winners) - (sum(points) - sum(winners)) / (len(seats) - len(winners)))

    def part(self) -> Part:
        return Part(_estimate(self.points), _estimate(self.leads))


class _Totals:
    def __init__(self, options: dict[str, str], players: int) -> None:
        self._options, self._turns, self._score = options, Sample(), _PartTotals()
        self._seats = [(Sample(), Sample()) for _ in range(players)]
        self._parts: dict[str, _PartTotals] = defaultdict(
            lambda: _PartTotals(self._turns.count, self._score.leads.count)
        )

    def add(self, outcome: _Outcome) -> None:
        seats, parts = outcome
        for name in dict.fromkeys(itertools.chain(self._parts, *parts)):
            self._parts[name].add([each.get(name, 0) for each in parts], seats)
        self._score.add([seat.score for seat in seats], seats)
        self._turns.add(sum(seat.turns for seat in seats))
        for seat, (wins, scores) in zip(seats, self._seats, strict=True):
            wins.add(seat.win)
            scores.add(seat.score)

    def variant(self) -> Variant:
        return Variant(
            options=self._options,
            players=len(self._seats),
            games=self._turns.count,
            seats=[SeatBalance(wins.mean, wins.share_interval(), _estimate(scores)) for wins, scores in self._seats],
            turns=_estimate(self._turns),
            score=self._score.part(),
            parts={name: totals.part() for name, totals in self._parts.items()},
        )


def _estimate(sample: Sample) -> Estimate:
    return Estimate(sample.mean, sample.mean_interval())
