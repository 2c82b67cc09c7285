"""Plays a schedule: stores each game as it finishes, and counts whole deals in their order."""

import itertools
import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.events import open_event
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.referee import STAND_IN, open_seat, play_game
from damask_ai.arena.running.schedule import Fixture, Schedule, Sitting
from damask_ai.arena.running.seats import Forfeit
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.running.store import Store
from damask_ai.arena.running.tally import Tally
from damask_ai.arena.statistics.results import Deal, GameResult
from damask_ai.errors import quote
from damask_ai.games.gamefile import tidy, tidy_key
from damask_ai.games.loading import start_history
from damask_ai.limits import MAX_SEED
from damask_ai.seeds import checked_seed

Watcher = Callable[[Tally, bool], None]
"""Called after each deal, with whether it was read from the store."""

log = logging.getLogger(__name__)


class GameSetup(NamedTuple):
    game: str
    options: dict[str, str]
    players: int


def checked_setup(game: str, options: Mapping[str, object], where: str = "") -> GameSetup:
    start = start_history(game, options, where)
    texts = {
        tidy_key(tidy(name)): tidy(", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value))
        for name, value in options.items()
        if value is not None
    }
    return GameSetup(start.game_type.name, texts, start.state.seat_count)


def chosen_seed(seed: int | None, store: Store | None) -> int:
    """The one given; or else the stored run's, so that the same command resumes it; or else a new one."""
    if seed is not None:
        return checked_seed(seed)
    if store and (stored := store.stages().get(1)):
        return int(stored.tuning.get("seed", stored.seed))
    return checked_seed(None) & MAX_SEED


def default_anchor(entrants: Sequence[Entrant]) -> str:
    """The yardstick that every game has, if it plays, so that tournaments can be compared."""
    return next((each.name for each in entrants if each.spec == STAND_IN), entrants[0].name if entrants else "")


def without_unreachable(settings: Settings, executor: Executor, store: Store | None = None) -> Settings:
    """Leaves out the outside entrants that cannot play now. Those that the stored run has keep their place in it."""
    stored = store.stage(1) if store else None
    known = stored.names if stored else []
    complaints = _complaints(settings, executor)
    if stored and (stored.has_rounds or stored.max_games):
        late = [name for name in stored.left_out if name in settings.names and name not in known]
        complaints |= {name: f"entrant {quote(name)} missed the start" for name in late}
    if settings.mode == "gauntlet" and settings.names[0] in complaints:
        raise ValueError(f"{complaints[settings.names[0]]}; a gauntlet cannot do without its first entrant")
    for name, complaint in complaints.items():
        fate = "its games wait for a later run" if _can_wait(settings) else "it forfeits the games that it misses"
        log.warning("%s; %s", complaint, fate if name in known else "it is left out")
    entrants = tuple(each for each in settings.entrants if each.name in known or each.name not in complaints)
    anchor = settings.anchor if any(each.name == settings.anchor for each in entrants) else default_anchor(entrants)
    return replace(settings, entrants=entrants, anchor=anchor, left_out=tuple(complaints))


def _can_wait(settings: Settings) -> bool:
    """Whether the other entrants' games count without those of one that is away."""
    return settings.players > 1 and not settings.has_rounds


def run(
    schedule: Schedule, tally: Tally, executor: Executor, store: Store | None = None, watch: Watcher | None = None
) -> None:
    """Adds deals to `tally` until the schedule ends or the tally is decided. Stored games are not played again."""
    with closing(_deals(schedule, executor, store)) as deals:
        for deal, was_stored in deals:
            tally.add(deal)
            if watch:
                watch(tally, was_stored)
            if tally.is_decided:
                break
    if store and tally.is_decided:
        # Which later games had finished depends on the workers, and the file must not.
        store.drop(schedule.numbers[tally.games :])


def _deals(schedule: Schedule, executor: Executor, store: Store | None) -> Generator[tuple[Deal, bool]]:
    settings, first = schedule.settings, schedule.numbers.start
    stored = store.stage(first) if store else None
    if store:
        settings = store.fitted(settings, first)
    # An entrant is tried before the database names it, since it cannot be taken out again.
    if has_new_entrants := not stored or stored.names != settings.names:
        check_entrants(settings, executor)
    schedule = Schedule(store.begin(settings, first) if store else settings, first)
    event = open_event(settings)

    counted = bytearray()  # A flag for the first game of each sitting, by its number.
    games = 0
    for deal in store.whole_deals(schedule) if store else ():
        counted.extend(bytes(max(0, deal[0].number + 1 - len(counted))))
        counted[deal[0].number] = True
        games += len(deal)
        if event:
            event.add(deal)
        yield deal, True
    if games == len(schedule.numbers):
        return
    if not has_new_entrants:
        check_entrants(settings, executor)

    def play(sittings: Iterable[Sitting]) -> closing[Generator[Deal]]:
        away = {index for index, name in enumerate(settings.names) if name in settings.left_out}
        left = (
            numbers
            for queue, numbers in sittings
            if away.isdisjoint(queue) and not (numbers[0] < len(counted) and counted[numbers[0]])
        )
        return closing(_play(left, schedule, executor, store))

    if not event:
        with play(schedule.sittings()) as deals:
            yield from zip(deals, itertools.repeat(False))
    while event and not event.is_over:
        with play(schedule.seat_round(event.table_counts[: len(event.rounds)], event.next_tables())) as deals:
            for deal in deals:
                event.add(deal)
                yield deal, False


def _play(
    sittings: Iterable[Sequence[int]], schedule: Schedule, executor: Executor, store: Store | None
) -> Generator[Deal]:
    """Plays the games of these numbers that are not stored, and gives each sitting whole and in its turn."""
    begun = deque[Sequence[int]]()
    early: dict[int, GameResult] = {}

    def fixtures() -> Iterator[Fixture]:
        for numbers in sittings:
            begun.append(numbers)
            early.update({game.number: game for game in store.games_among(numbers)} if store else {})
            for number in [number for number in numbers if number not in early]:
                yield schedule.fixture(number, keep_record=store is not None)

    def whole() -> Iterator[Deal]:
        while begun and all(number in early for number in begun[0]):
            yield [early.pop(number) for number in begun.popleft()]

    with closing(executor.as_completed(play_game, fixtures())) as finished:
        for game in finished:
            if store:
                store.add(game)
            early[game.number] = game._replace(record="")
            yield from whole()
    yield from whole()


def check_entrants(settings: Settings, executor: Executor) -> None:
    """Outside entrants are tried on the workers, since it is they that must reach a server or import a module."""
    start = start_history(settings.game, settings.options)
    for entrant in settings.entrants:
        if not entrant.is_outside:
            open_seat(entrant, 0, settings.move_timeout).check(start)
    if complaints := _complaints(settings, executor):
        raise ValueError("; ".join(complaints.values()) + executor.whereabouts)


def _complaints(settings: Settings, executor: Executor) -> dict[str, str]:
    """By name, why each outside entrant that is not yet left out cannot play."""
    outside = [each for each in settings.entrants if each.is_outside and each.name not in settings.left_out]
    answers = executor.map(_complaint, [(entrant, settings) for entrant in outside])
    return {entrant.name: answer for entrant, answer in zip(outside, answers, strict=True) if answer}


def _complaint(task: tuple[Entrant, Settings]) -> str | None:
    entrant, settings = task
    seat = open_seat(entrant, 0, settings.move_timeout)
    try:
        seat.check(start_history(settings.game, settings.options))
    except Forfeit as cause:
        return f"entrant {quote(entrant.name)} cannot play: {str(cause).removeprefix('crash: ')}"
    finally:
        seat.leave()
    return None
