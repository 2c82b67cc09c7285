"""Plays a schedule: stores each game as it finishes, and counts whole deals in their order."""

from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from typing import NamedTuple

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.referee import open_seat, play_game
from damask_ai.arena.running.schedule import Schedule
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
    settings, numbers, size = schedule.settings, schedule.numbers, schedule.games_per_deal
    early: dict[int, GameResult] = {}
    first = numbers.start  # Of the next deal.

    def in_order(game: GameResult, was_stored: bool) -> Generator[tuple[Deal, bool]]:
        nonlocal first
        early[game.number] = game._replace(record="")
        while all(number in early for number in range(first, first + size)):
            first += size
            yield [early.pop(number) for number in range(first - size, first)], was_stored

    is_new = not store or not store.has_stage(numbers.start)
    if is_new:
        check_entrants(settings, executor)
    if store:
        store.begin(settings, numbers.start)
        for game in store.games(numbers):
            yield from in_order(game, True)
    if not is_new and first < numbers.stop:
        check_entrants(settings, executor)

    stored = set(early)
    missing = (number for number in range(first, numbers.stop) if number not in stored)
    fixtures = (schedule.fixture(number, keep_record=store is not None) for number in missing)
    with closing(executor.as_completed(play_game, fixtures)) as finished:
        for game in finished:
            if store:
                store.add(game)
            yield from in_order(game, False)


def check_entrants(settings: Settings, executor: Executor) -> None:
    """Outside entrants are tried on the workers, since it is they that must reach a server or import a module."""
    start = start_history(settings.game, settings.options)
    for entrant in settings.entrants:
        if not entrant.is_outside:
            open_seat(entrant, 0, settings.move_timeout).check(start)
    outside = [(entrant, settings) for entrant in settings.entrants if entrant.is_outside]
    if complaints := [complaint for complaint in executor.map(_complaint, outside) if complaint]:
        raise ValueError("; ".join(complaints) + executor.whereabouts)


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
