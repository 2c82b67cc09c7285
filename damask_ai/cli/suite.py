from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from damask_ai.cli.common import AsJson, counting, print_json
from damask_ai.limits import MAX_SEED


def suite(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="It or the folders below it have a suite.txt.")],
    more_bots: Annotated[
        list[str] | None, typer.Argument(metavar="[SPEC]...", help="More bots, as in --bot greedy club.")
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SPEC", help="A bot to score. Repeatable. The default is master.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, help="For the bots.")] = 1,
    move_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.001, max=86_400, help="For an outside entrant's answer.")
    ] = 10,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Positions at once. The default is one a core.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score bots on positions whose best moves are known."""
    from damask_ai.arena.reports.suite import print_scores
    from damask_ai.arena.running.entrants import read_entrant
    from damask_ai.arena.running.suite import score_bots
    from damask_ai.arena.running.suite_file import read_suites
    from damask_ai.bots.catalogue import STRONGEST

    entrants = [read_entrant(spec) for spec in [*(bot or ()), *(more_bots or ())] or [STRONGEST]]
    problems = read_suites(folder)
    with counting(len(entrants) * len(problems), "answers") as advance:
        scores = score_bots(entrants, problems, seed, move_timeout, jobs, advance)
    if as_json:
        print_json({"positions": len(problems), "seed": seed, "bots": [asdict(score) for score in scores]})
    else:
        print_scores(scores)
