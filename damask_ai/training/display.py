"""A run's progress on standard error, and its learning curve as a table."""

import math
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

from damask_ai.training.checkpoint import Point, curve_path
from damask_ai.training.recipe import GAMES_PER_ROUND, Recipe

LOG_SECONDS = 15.0
CURVE_ROWS = 10


@contextmanager
def watching(recipe: Recipe, rounds_done: int) -> Iterator[Callable[[Point], None]]:
    """A bar in a terminal, and now and then a line in a log."""
    console, total, due = Console(stderr=True), recipe.rounds * GAMES_PER_ROUND, 0.0
    columns = BarColumn(bar_width=16), TimeRemainingColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("starting", total=total, completed=rounds_done * GAMES_PER_ROUND)

        def watch(point: Point) -> None:
            nonlocal due
            line = f"{point.games:,}/{total:,} games: score {point.mean_score:.1f}, error {point.score_error:.2f}"
            progress.update(bar, completed=point.games, description=line)
            if point.promoted is not None:
                console.out(f"{line}; {_gate_words(point)}", highlight=False)
            elif progress.disable and time.monotonic() > due:
                console.out(line, highlight=False)
                due = time.monotonic() + LOG_SECONDS

        yield watch


def _gate_words(point: Point) -> str:
    if point.gate_share is None:
        return "saved"
    return f"{point.gate_share:.1%} against the saved weights, so {'saved' if point.promoted else 'not saved'}"


def show_curve(curve: list[Point], out: Path) -> None:
    table = Table("games", "time", "mean score", "score error", "policy regret", box=None)
    step = math.ceil(len(curve) / CURVE_ROWS)
    for points in (curve[start : start + step] for start in range(0, len(curve), step)):
        figures = [(point.mean_score, point.score_error, point.policy_regret) for point in points]
        means = [statistics.fmean(column) for column in zip(*figures, strict=True)]
        table.add_row(
            f"{points[-1].games:,}",
            str(timedelta(seconds=round(points[-1].seconds))),
            *(f"{mean:.2f}" for mean in means),
        )
    Console().print(table)
    kept = [point.games for point in curve if point.promoted]
    result = f"the weights after {kept[-1]:,} games" if kept else "the weights that it began with, which won every gate"
    print(f"{out} holds {result}; play them with master:weights={out}. The curve is in {curve_path(out)}.")
