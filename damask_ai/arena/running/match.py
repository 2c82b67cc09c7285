"""Two bots, with each deal played once from each seating."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace

from damask_ai.arena.running.entrants import read_entrant
from damask_ai.arena.running.executor import Executor, open_executor
from damask_ai.arena.running.runner import Watcher, checked_setup, chosen_seed, run
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.running.store import Store
from damask_ai.arena.running.tally import MatchResult, MatchTally
from damask_ai.arena.statistics.sprt import Sprt
from damask_ai.games.registry import DEFAULT_GAME


def play_match(
    first: str,
    second: str,
    *,
    games: int,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    options: Mapping[str, object] | None = None,
    sprt: Sprt | None = None,
    executor: Executor | None = None,
) -> MatchResult:
    """Plays two specs, on all cores unless an executor is given. `options` are the game's, `players` among them.

    With more than two seats the second bot fills all but one. Alone, each plays half of the games.
    """
    settings = replace(match_settings(first, second, game, options or {}, games, chosen_seed(seed, None)), sprt=sprt)
    with nullcontext(executor) if executor else open_executor() as workers:
        return run_match(Schedule(settings), workers)


def match_settings(
    first: str, second: str, game: str, options: Mapping[str, object], games: int, seed: int
) -> Settings:
    ours, theirs = read_entrant(first), read_entrant(second)
    if ours.name == theirs.name:
        theirs = replace(theirs, name=f"{theirs.name} (2)")
    setup = checked_setup(game, options)
    return Settings(
        mode="match", entrants=(ours, theirs), games=games, seed=seed, anchor=theirs.name, **setup._asdict()
    )


def run_match(
    schedule: Schedule, executor: Executor, store: Store | None = None, watch: Watcher | None = None
) -> MatchResult:
    tally = MatchTally(schedule.settings)
    run(schedule, tally, executor, store, watch)
    return tally.result()
