"""What a stored run shows, as data. Only whole deals count."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from damask_ai.arena.running.combining import combine
from damask_ai.arena.running.entrants import Entrant, with_keys
from damask_ai.arena.running.events import EventResult, open_event
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.running.store import Store
from damask_ai.arena.running.tally import MatchResult, MatchTally, Standing, Tally
from damask_ai.arena.statistics.intervals import Interval, Sample
from damask_ai.arena.statistics.ratings import Ratings, fit
from damask_ai.arena.statistics.results import Deal, SeatResult, shared_seed, solo_points
from damask_ai.bots.spec import BUDGET_KEYS, split_spec
from damask_ai.errors import unknown

LISTED_FORFEITS = 20


@dataclass(frozen=True, kw_only=True)
class Rated(Standing):
    elo: float | None
    elo_interval: tuple[float | None, float | None] | None


@dataclass(frozen=True)
class Share:
    share: float | None
    interval: Interval


@dataclass(frozen=True)
class SeatFigures(Share):
    mean_score: float | None


@dataclass(frozen=True)
class ForfeitNote:
    game: int
    name: str
    cause: str


@dataclass(frozen=True)
class Ladder:
    """Entrants that differ only in their budget."""

    bot: str
    key: str
    rungs: list[tuple[float, str]]
    """Budgets, rising, with the entrants' names."""


@dataclass(frozen=True, kw_only=True)
class Report:
    mode: str
    game: str
    options: dict[str, str]
    players: int
    seed: int
    versions: list[str]
    games: int
    planned_games: int
    deals: int
    anchor: str
    ratings_are_bounded: bool
    standings: list[Rated]
    """Best first."""
    cross_table: dict[str, dict[str, Share]]
    """How often one entrant finished ahead of another."""
    seats: list[SeatFigures]
    ladders: list[Ladder]
    forfeits: list[ForfeitNote]
    """The first few; the export has them all."""
    match: MatchResult | None
    event: EventResult | None = None
    """The rounds and places of a Swiss event or a knockout, whose standings are in the order of the places."""
    left_out: list[str] = field(default_factory=list)
    """Entrants that could not be reached."""


def build_report(store: Store, anchor: str | None = None) -> Report:
    """Of the last stage, which in a tuning is the confirming match."""
    schedule = store.last_schedule()
    return _report(
        schedule.settings, lambda: store.whole_deals(schedule), len(schedule.numbers), store.versions(), anchor
    )


def combined_report(stores: Sequence[Store], anchor: str | None = None) -> Report:
    """Its seed is the first database's."""
    settings, deals = combine(stores)
    versions = sorted({version for store in stores for version in store.versions()})
    return replace(_report(settings, lambda: deals, sum(map(len, deals)), versions, anchor), mode="combined")


def _report(
    settings: Settings, deals: Callable[[], Iterable[Deal]], planned: int, versions: list[str], anchor: str | None
) -> Report:
    names, event = settings.names, open_event(settings)
    anchor = settings.anchor if anchor is None else anchor
    if anchor not in names:
        raise ValueError(f"--anchor: {unknown('entrant', anchor, names)}")

    tally = MatchTally(settings) if settings.mode == "match" else Tally(settings)
    details = _Details(names, settings.players)
    for deal in deals():
        tally.add(deal)
        details.add(deal)
        if event:
            event.add(deal)
        if tally.is_decided:
            break
    match = tally.result() if isinstance(tally, MatchTally) else None
    if match:
        standings, is_bounded = _match_standings(match, anchor), True
    else:
        ratings = fit(deals, len(names), names.index(anchor), has_rounds=settings.has_rounds)
        standings, is_bounded = _rated_standings(tally, ratings), ratings.is_bounded
    if outcome := event.result() if event else None:
        rated = {each.name: each for each in standings}
        standings = [rated[place.name] for place in outcome.places]
    return Report(
        mode=settings.mode,
        game=settings.game,
        options=dict(settings.options),
        players=settings.players,
        seed=settings.seed,
        versions=versions,
        games=tally.games,
        planned_games=tally.games if tally.is_decided else planned,
        deals=tally.deals,
        anchor=anchor,
        ratings_are_bounded=is_bounded,
        standings=standings,
        cross_table=details.cross_table(),
        seats=details.seats(),
        ladders=_ladders(settings.entrants),
        forfeits=details.forfeits,
        match=match,
        event=outcome,
        left_out=list(settings.left_out),
    )


def _rated_standings(tally: Tally, ratings: Ratings) -> list[Rated]:
    standings = [
        Rated(**vars(standing), elo=elo, elo_interval=interval)
        for standing, elo, interval in zip(tally.standings(), ratings.elo, ratings.intervals, strict=True)
    ]
    return sorted(standings, key=lambda each: math.inf if each.elo is None else -each.elo)


def _match_standings(match: MatchResult, anchor: str) -> list[Rated]:
    """With the match's own Elo, so that a report gives one figure."""
    first, second = match.bots
    elo, (low, high) = match.elo, match.elo_interval
    if first.name == anchor:
        elo, low, high = (each and -each for each in (elo, high, low))
    standings = [
        Rated(**vars(bot), elo=0.0, elo_interval=None)
        if bot.name == anchor
        else Rated(**vars(bot), elo=elo, elo_interval=(low, high))
        for bot in (first, second)
    ]
    return standings[::-1] if match.share is not None and match.share < match.even_share else standings


class _Details:
    def __init__(self, names: list[str], players: int) -> None:
        self._names, self._players = names, players
        self._meetings: defaultdict[tuple[int, int], Sample] = defaultdict(Sample)
        self._seats = [(Sample(), Sample()) for _ in range(players)] if players > 1 else []
        self.forfeits: list[ForfeitNote] = []

    def add(self, deal: Deal) -> None:
        points: defaultdict[tuple[int, int], float] = defaultdict(float)
        meetings: Counter[tuple[int, int]] = Counter()
        for seats in [game.seats for game in deal] if self._players > 1 else [tuple(game.seats[0] for game in deal)]:
            for ours, theirs in itertools.permutations(seats, 2):
                if ours.entrant != theirs.entrant:
                    points[ours.entrant, theirs.entrant] += self._points(ours, theirs)
                    meetings[ours.entrant, theirs.entrant] += 1
        seed = shared_seed(deal)
        for pair, count in meetings.items():
            self._meetings[pair].add(points[pair] / count, seed)
        for index, (wins, scores) in enumerate(self._seats):
            wins.add(sum(game.seats[index].win for game in deal) / len(deal), seed)
            scores.add(sum(game.seats[index].score for game in deal) / len(deal), seed)
        for game in deal:
            for seat in game.seats:
                if seat.forfeit and len(self.forfeits) < LISTED_FORFEITS:
                    self.forfeits.append(ForfeitNote(game.number, self._names[seat.entrant], seat.forfeit))

    def _points(self, ours: SeatResult, theirs: SeatResult) -> float:
        if self._players == 1:
            return solo_points(ours, theirs)
        return 0.5 if ours.rank == theirs.rank else float(ours.rank < theirs.rank)

    def cross_table(self) -> dict[str, dict[str, Share]]:
        table: dict[str, dict[str, Share]] = {name: {} for name in self._names}
        for (ours, theirs), sample in sorted(self._meetings.items()):
            table[self._names[ours]][self._names[theirs]] = Share(sample.mean, sample.share_interval())
        return table

    def seats(self) -> list[SeatFigures]:
        return [SeatFigures(wins.mean, wins.share_interval(), scores.mean) for wins, scores in self._seats]


def _ladders(entrants: tuple[Entrant, ...]) -> list[Ladder]:
    rungs = defaultdict(list)
    for entrant in entrants:
        if entrant.origin != "python":
            bot, keys = split_spec(entrant.spec)
            for key in BUDGET_KEYS:
                if key in keys:
                    rest = {other: value for other, value in keys.items() if other != key}
                    rungs[with_keys(bot, rest), key].append((float(keys[key]), entrant.name))
    return [Ladder(bot, key, sorted(steps)) for (bot, key), steps in rungs.items() if len(dict(steps)) > 1]
