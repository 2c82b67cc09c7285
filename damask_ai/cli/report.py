from typing import Annotated

import typer

from damask_ai.cli.arena_options import Html, StoredRun, show_result
from damask_ai.cli.common import AsJson


def report(
    db: StoredRun,
    anchor: Annotated[str | None, typer.Option(metavar="NAME", help="The entrant to rate at 0 instead.")] = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Report on a stored run, whether or not it has finished."""
    from damask_ai.arena.reports.page_file import check_page, write_page
    from damask_ai.arena.reports.report import build_report
    from damask_ai.arena.running.store import open_store

    check_page(html, db)
    with open_store(db) as store:
        built = build_report(store, anchor)
    if html:
        write_page(built, html)
    show_result(built, as_json)
