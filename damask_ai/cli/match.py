from functools import partial
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Clock, Cluster, Database, Html, Jobs, show_run
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, Seed, game_options
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.limits import MATCH_GAMES, SPRT_GAMES


def match(
    first: Annotated[str, typer.Argument(metavar="SPEC", help="The bot that the result is about.")],
    second: Annotated[str, typer.Argument(metavar="SPEC", help="Its opponent, which fills every other seat.")],
    games: Annotated[
        int | None,
        typer.Option(
            min=0, help=f"Rounded up to whole deals. The default is {MATCH_GAMES}; with --sprt, {SPRT_GAMES:,}."
        ),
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
    from damask_ai.arena.api import run_match

    run = partial(
        run_match,
        first,
        second,
        games=games,
        seed=seed,
        game=game,
        options=game_options(players, option),
        sprt=sprt,
        alpha=alpha,
        beta=beta,
        move_timeout=move_timeout,
        pair_outside=pair_outside,
        jobs=jobs,
        cluster=cluster,
        db=db,
        html=html,
        clock=clock,
        keep_rows=False,
    )
    show_run(run, as_json)
