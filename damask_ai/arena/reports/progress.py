"""Progress on standard error: a bar in a terminal, and now and then a line in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn
from rich.table import Column

from damask_ai.arena.reports.wording import percent, with_span
from damask_ai.arena.running.tally import MatchTally, Tally

BAR_SECONDS = 0.25
LOG_SECONDS = 10.0


class Meter:
    def __init__(self, progress: Progress, total: int) -> None:
        self._progress, self._total = progress, total
        self._bar = progress.add_task("starting", total=total, figures="")
        self._pause = LOG_SECONDS if progress.disable else BAR_SECONDS
        self._due = time.monotonic() + (self._pause if progress.disable else 0)
        # The time and the count when this run began to play, as against read, games.
        self._start: tuple[float, int] | None = None

    def watch(self, tally: Tally, was_stored: bool, done_before: int = 0, label: str | None = None) -> None:
        now, done = time.monotonic(), done_before + tally.games
        if self._start is None or was_stored:
            self._start = now, done
        if now < self._due:
            return
        self._due = now + self._pause
        total = min(self._total, _games_to_decision(tally) or self._total)
        figures = f"{done:,}/{total:,} games" if total == self._total else f"{done:,} of about {total:,} games"
        if done > self._start[1]:
            seconds = (total - done) * (now - self._start[0]) / (done - self._start[1])
            figures += f", {timedelta(seconds=round(seconds))} left"
        label = label or _running_result(tally)
        if self._progress.disable:
            self._progress.console.out(f"{figures}: {label}", highlight=False)
        else:
            self._progress.update(self._bar, completed=done, total=total, description=label, figures=figures)
            self._progress.refresh()


@contextmanager
def metered(total: int) -> Iterator[Meter]:
    console = Console(stderr=True)
    with Progress(
        BarColumn(bar_width=16),
        TextColumn("{task.fields[figures]}"),
        TextColumn("{task.description}", markup=False, table_column=Column(overflow="fold")),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as progress:
        yield Meter(progress, total)


def _running_result(tally: Tally) -> str:
    if isinstance(tally, MatchTally):
        result = tally.result()
        llr = f", LLR {result.sprt.llr:+.2f}" if result.sprt else ""
        return with_span(result.share, result.interval, ".1%") + llr
    if tally.settings.players == 1:
        leader = max(tally.standings(), key=lambda each: (each.mean_score is not None, each.mean_score))
        return f"{leader.name} leads with a mean score of {leader.mean_score or 0:.1f}"
    leader = max(tally.standings(), key=lambda each: each.win_rate or 0)
    return f"{leader.name} leads with {percent(leader.win_rate)} of its games"


def _games_to_decision(tally: Tally) -> int | None:
    """If the log-likelihood ratio goes on as it has."""
    sprt = tally.result().sprt if isinstance(tally, MatchTally) else None
    if not sprt or not sprt.llr:
        return None
    return max(tally.games, round(tally.games * sprt.bounds[sprt.llr > 0] / sprt.llr))
