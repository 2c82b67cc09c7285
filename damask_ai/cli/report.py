from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Html, StoredRun, show_result
from damask_ai.cli.common import AsJson


def report(
    db: StoredRun,
    more: Annotated[
        list[Path] | None, typer.Argument(metavar="[DB]...", help="Other runs of the same game, to rate with it.")
    ] = None,
    anchor: Annotated[str | None, typer.Option(metavar="NAME", help="The entrant to rate at 0 instead.")] = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Report on a stored run, whether or not it has finished."""
    from damask_ai.arena.reports.page_file import check_page, write_page
    from damask_ai.arena.reports.report import build_report, combined_report
    from damask_ai.arena.running.store import open_store

    paths = [db, *(more or [])]
    check_page(html, *paths)
    with ExitStack() as stack:
        stores = [stack.enter_context(open_store(path)) for path in paths]
        built = combined_report(stores, anchor) if more else build_report(stores[0], anchor)
    if html:
        write_page(built, html)
    show_result(built, as_json)
