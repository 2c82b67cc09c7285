"""Options and output that the arena's commands share."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from damask_ai.cli.common import print_json

if TYPE_CHECKING:
    from damask_ai.arena.api import Match, Tournament
    from damask_ai.arena.reports.report import Report

Jobs = Annotated[int | None, typer.Option(min=1, max=1024, help="Games at once. The default is one a core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler instead.")
]
Clock = Annotated[
    str | None, typer.Option(metavar="SECONDS+INCREMENT", help="A clock for each seat and game, such as 60+0.5.")
]
Database = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Store every game in this SQLite file, or resume the run in it.")
]
Html = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the report as a web page too, and keep it up to date.")
]
StoredRun = Annotated[Path, typer.Argument(metavar="DB", help="The SQLite file of a match, tournament or tuning.")]


def show_run(run: Callable[[], "Match | Tournament"], as_json: bool) -> None:
    """Prints the result, or after Ctrl-C the result so far."""
    from damask_ai.arena.api import Interrupted

    try:
        result = run()
    except Interrupted as stop:
        show_result(stop.result, as_json)
        raise
    show_result(result, as_json)


def show_result(result: "Match | Report", as_json: bool) -> None:
    from damask_ai.arena.reports.report import Report
    from damask_ai.arena.reports.terminal import report_text

    if as_json:
        print_json(asdict(result))
    else:
        print(report_text(result, styled=True) if isinstance(result, Report) else result)
