"""The arena from Python. The commands `match` and `tournament` call these functions, whose keywords are their flags."""

import os
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from damask_ai.arena.reports.page_file import check_page, live_page
from damask_ai.arena.reports.progress import metered
from damask_ai.arena.reports.report import build_report, combined_report
from damask_ai.arena.reports.results import Match, Tournament, match_of, tournament_of
from damask_ai.arena.running.executor import open_executor
from damask_ai.arena.running.match import match_settings
from damask_ai.arena.running.runner import chosen_seed, run, without_unreachable
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.settings import MOVE_TIMEOUT, Settings
from damask_ai.arena.running.store import Store, open_store
from damask_ai.arena.running.tally import MatchTally, Tally
from damask_ai.arena.running.tournament_file import read_text, read_tournament
from damask_ai.arena.statistics.sprt import Sprt
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.limits import MATCH_GAMES, SPRT_GAMES

__all__ = ["Interrupted", "Match", "Tournament", "load", "run_match", "run_tournament"]

File = str | os.PathLike[str]
Result = TypeVar("Result", Match, Tournament)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run."""

    result: Match | Tournament
    """That of the deals that had finished."""


def run_match(
    first: str,
    second: str,
    *,
    games: int | None = None,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    sprt: tuple[float, float] | None = None,
    alpha: float = 0.05,
    beta: float = 0.05,
    move_timeout: float | None = None,
    pair_outside: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    db: File | None = None,
    html: File | None = None,
    clock: str | None = None,
    keep_rows: bool = True,
) -> Match:
    """Measures the bot `first` against `second`, as `damask-ai match` does.

    `options` holds what each `--option` would. Without `keep_rows`, memory does not grow with the number of games.
    """
    _check_kinds(str, first=first, second=second, game=game, cluster=cluster)
    _check_kinds(int, games=games, jobs=jobs)
    _check_kinds(Mapping, options=options)
    if games is None:
        games = SPRT_GAMES if sprt else MATCH_GAMES
    if players is not None:
        if "players" in (options or {}):
            raise ValueError("players: it is given twice, once among the options")
        options = {"players": players, **(options or {})}
    settings = replace(
        match_settings(first, second, game, options or {}, games, seed=0),
        sprt=Sprt(*sprt, alpha, beta) if sprt else None,
        move_timeout=MOVE_TIMEOUT if move_timeout is None else move_timeout,
        pair_outside=pair_outside,
        clock=clock,
    )

    def result(tally: Tally, store: Store | None) -> Match:
        assert isinstance(tally, MatchTally)
        if store and keep_rows:
            return match_of(tally.result(), build_report(store), [store])
        return match_of(tally.result(), None, [])

    check_page(_path(html), _path(db))
    return _play(settings, seed, jobs, cluster, _path(db), _path(html), result, stores=bool(db or html or keep_rows))


def run_tournament(
    file: File | BinaryIO,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    db: File | None = None,
    html: File | None = None,
    game: str | None = None,
    games: int | None = None,
    skip_unreachable: bool = False,
    clock: str | None = None,
    keep_rows: bool = True,
) -> Tournament:
    """Plays the tournament in a TOML file, as `damask-ai tournament` does.

    `file` is a path, or a file that is open for reading bytes. With a path, `db` is by default the same with `.db`.
    """
    _check_kinds(int, jobs=jobs)
    path = _path(file) if isinstance(file, str | os.PathLike) else None
    with path.open("rb") if path else nullcontext(cast(BinaryIO, file)) as stream:
        try:
            settings, written_seed = read_tournament(
                read_text(stream), path.parent if path else Path(), game=game, games=games, clock=clock
            )
        except ValueError as reason:
            name = path or ("standard input" if getattr(file, "name", None) == "<stdin>" else "the tournament")
            raise ValueError(f"{name}: {reason}") from None
    stored = _path(db) or (path.with_suffix(f".{settings.game}.db" if game else ".db") if path else None)

    def result(tally: Tally, store: Store | None) -> Tournament:
        assert store
        return tournament_of(build_report(store), [store] if keep_rows else [])

    check_page(_path(html), stored, path)
    seed = written_seed if seed is None else seed
    tournament = _play(settings, seed, jobs, cluster, stored, _path(html), result, stores=True, skip=skip_unreachable)
    if stored:
        print(f"The games are in {stored}.", file=sys.stderr)
    return tournament


def load(db: File, *more: File, anchor: str | None = None) -> Match | Tournament:
    """The results in a database, whether or not its run has finished. Those of a tuning are its last match's.

    Several databases of one game are rated together, and each row then names its own under `db`.
    """
    with ExitStack() as stack:
        stores = [stack.enter_context(open_store(_path(each))) for each in (db, *more)]
        report = combined_report(stores, anchor) if more else build_report(stores[0], anchor)
        return match_of(report.match, report, stores) if report.match else tournament_of(report, stores)


def _play(
    settings: Settings,
    seed: int | None,
    jobs: int | None,
    cluster: str | None,
    db: Path | None,
    html: Path | None,
    result: Callable[[Tally, Store | None], Result],
    stores: bool,
    skip: bool = False,
) -> Result:
    with open_executor(jobs, cluster) as executor, open_store(db, write=True) if stores else nullcontext() as store:
        if skip:
            settings = without_unreachable(settings, executor, store)
        schedule = Schedule(replace(settings, seed=chosen_seed(seed, store)))
        tally = (MatchTally if settings.mode == "match" else Tally)(schedule.settings)
        try:
            with live_page(html, store) as update_page, metered(len(schedule.numbers)) as meter:

                def watch(tally: Tally, was_stored: bool) -> None:
                    meter.watch(tally, was_stored)
                    update_page()

                run(schedule, tally, executor, store, watch)
        except KeyboardInterrupt:
            if store and not store.stages():
                raise
            stop = Interrupted()
            stop.result = result(tally, store)
            raise stop from None
        return result(tally, store)


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(os.path.expanduser(file))


def _check_kinds(kind: type, **values: object) -> None:
    """The command line's parser does this for the commands."""
    for name, value in values.items():
        if value is not None and not isinstance(value, kind):
            raise TypeError(f"{name}: got {type(value).__name__}, but it must be {kind.__name__}")
