"""Options and output that the arena's commands share."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from damask_ai.cli.common import print_json

if TYPE_CHECKING:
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
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the report as a web page too.")]
StoredRun = Annotated[Path, typer.Argument(metavar="DB", help="The SQLite file of a match, tournament or tuning.")]


def check_page(page: Path | None, *inputs: Path | None) -> None:
    """Before the games, not after them."""
    if page is None:
        return
    if page.is_dir() or not page.parent.is_dir():
        raise ValueError(f"--html: {page} is not a file in a folder that exists")
    if any(page.resolve() == path.resolve() for path in inputs if path):
        raise ValueError(f"--html: the page would overwrite {page}")


def write_page(report: "Report", page: Path) -> None:
    from damask_ai.arena.reports.page import report_page

    page.write_text(report_page(report), encoding="utf-8")


def show_report(report: "Report", page: Path | None, as_json: bool) -> None:
    from damask_ai.arena.reports.terminal import print_report

    if page:
        write_page(report, page)
    if as_json:
        print_json(asdict(report))
    else:
        print_report(report)
