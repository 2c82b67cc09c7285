import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Clock, Cluster, Html, Jobs, show_run
from damask_ai.cli.common import STDIN, AsJson, Seed


def tournament(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The tournament, in TOML, or - for standard input.")],
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    db: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to store or resume the run. The default is FILE, ending in .db."),
    ] = None,
    html: Html = None,
    as_json: AsJson = False,
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Play this game in place of the file's. The default --db then has its name."),
    ] = None,
    games: Annotated[int | None, typer.Option(min=0, help="Games for each group, in place of the file's.")] = None,
    skip_unreachable: Annotated[
        bool, typer.Option("--skip-unreachable", help="Leave out outside entrants that cannot play, and go on.")
    ] = False,
    clock: Clock = None,
) -> None:
    """Play a round robin, a gauntlet, a Swiss event or a knockout, and rate its entrants."""
    from damask_ai.arena.api import run_tournament

    run = partial(
        run_tournament,
        sys.stdin.buffer if file == STDIN else file,
        seed=seed,
        jobs=jobs,
        cluster=cluster,
        db=db,
        html=html,
        game=game,
        games=games,
        skip_unreachable=skip_unreachable,
        clock=clock,
        keep_rows=False,
    )
    show_run(run, as_json)
