import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Clock, Cluster, Html, Jobs, check_page, show_report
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
    clock: Clock = None,
) -> None:
    """Play a round robin or a gauntlet, and rate its entrants."""
    from damask_ai.arena.reports.progress import metered
    from damask_ai.arena.reports.report import build_report
    from damask_ai.arena.running.executor import open_executor
    from damask_ai.arena.running.runner import chosen_seed, run
    from damask_ai.arena.running.schedule import Schedule
    from damask_ai.arena.running.store import open_store
    from damask_ai.arena.running.tally import Tally
    from damask_ai.arena.running.tournament_file import read_text, read_tournament

    path = None if file == STDIN else Path(file)
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        try:
            settings, written_seed = read_tournament(
                read_text(stream), path.parent if path else Path(), game=game, games=games, clock=clock
            )
        except ValueError as reason:
            raise ValueError(f"{path or 'standard input'}: {reason}") from None
    db = db or (path.with_suffix(f".{settings.game}.db" if game else ".db") if path else None)
    check_page(html, db, path)
    with open_executor(jobs, cluster) as executor, open_store(db, write=True) as store:
        schedule = Schedule(replace(settings, seed=chosen_seed(written_seed if seed is None else seed, store)))
        with metered(len(schedule.numbers)) as meter:
            run(schedule, Tally(schedule.settings), executor, store, meter.watch)
        report = build_report(store)
    show_report(report, html, as_json)
    if db:
        print(f"The games are in {db}.", file=sys.stderr)
