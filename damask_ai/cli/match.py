from contextlib import nullcontext
from dataclasses import asdict, replace
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Clock, Cluster, Database, Html, Jobs, check_page, write_page
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, Seed, game_options, print_json
from damask_ai.games.registry import DEFAULT_GAME

GAMES = 200
SPRT_GAMES = 1_000_000


def match(
    first: Annotated[str, typer.Argument(metavar="SPEC", help="The bot that the result is about.")],
    second: Annotated[str, typer.Argument(metavar="SPEC", help="Its opponent, which fills every other seat.")],
    games: Annotated[
        int | None,
        typer.Option(min=0, help=f"Rounded up to whole deals. The default is {GAMES}; with --sprt, {SPRT_GAMES:,}."),
    ] = None,
    seed: Seed = None,
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once it is known which of these the first bot's lead is."),
    ] = None,
    alpha: Annotated[float, typer.Option(help="The SPRT's chance of accepting ELO1 wrongly.")] = 0.05,
    beta: Annotated[float, typer.Option(help="The SPRT's chance of accepting ELO0 wrongly.")] = 0.05,
    move_timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For each answer of an outside entrant. The default is 10.")
    ] = None,
    pair_outside: Annotated[
        bool, typer.Option("--pair-outside", help="Repeat deals for outside entrants too, trusting them to forget.")
    ] = False,
    jobs: Jobs = None,
    cluster: Cluster = None,
    db: Database = None,
    html: Html = None,
    as_json: AsJson = False,
    clock: Clock = None,
) -> None:
    """Measure one bot against another, with each deal played from each seat."""
    from damask_ai.arena.reports.progress import metered
    from damask_ai.arena.reports.wording import match_lines
    from damask_ai.arena.running.executor import open_executor
    from damask_ai.arena.running.match import match_settings, run_match
    from damask_ai.arena.running.runner import chosen_seed
    from damask_ai.arena.running.schedule import Schedule
    from damask_ai.arena.running.settings import MOVE_TIMEOUT
    from damask_ai.arena.running.store import open_store
    from damask_ai.arena.statistics.sprt import Sprt

    if games is None:
        games = SPRT_GAMES if sprt else GAMES
    settings = replace(
        match_settings(first, second, game, game_options(players, option), games, seed=0),
        sprt=sprt and Sprt(*sprt, alpha, beta),
        move_timeout=MOVE_TIMEOUT if move_timeout is None else move_timeout,
        pair_outside=pair_outside,
        clock=clock,
    )
    check_page(html, db)
    with open_executor(jobs, cluster) as executor, open_store(db, write=True) if db or html else nullcontext() as store:
        schedule = Schedule(replace(settings, seed=chosen_seed(seed, store)))
        with metered(len(schedule.numbers)) as meter:
            result = run_match(schedule, executor, store, meter.watch)
        if as_json:
            print_json(asdict(result))
        else:
            print("\n".join(match_lines(result)))
        if html and store:
            from damask_ai.arena.reports.report import build_report

            write_page(build_report(store), html)
