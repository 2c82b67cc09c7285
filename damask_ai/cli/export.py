import sys
from typing import Annotated

import typer

from damask_ai.cli.arena_options import StoredRun
from damask_ai.cli.streams import print_as_file
from damask_ai.limits import MAX_SEED


def export(
    db: StoredRun,
    game: Annotated[
        int | None, typer.Option(metavar="NUMBER", min=1, max=MAX_SEED, help="Print this game as a game file.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the results as CSV, which is the default.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the settings and the results as JSON.")] = False,
) -> None:
    """Print a stored run's results, or one of its games."""
    from damask_ai.arena.reports.export import write_csv, write_json
    from damask_ai.arena.reports.game_files import game_file
    from damask_ai.arena.running.store import open_store

    if (game is not None) + as_csv + as_json > 1:
        raise ValueError("give only one of --game, --csv and --json")
    print_as_file()
    with open_store(db) as store:
        if game is None:
            (write_json if as_json else write_csv)(store, sys.stdout)
        elif record := game_file(store, game):
            print(record, end="")
        else:
            raise ValueError(f"{db} has no game {game}; without --game, this command lists those that it has")
