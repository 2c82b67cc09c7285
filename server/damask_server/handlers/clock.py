"""A call's clock on a shared server. It searches in short slices, and looks at the load between them."""

import math
import time
from typing import Self

from damask_ai.bots.budget import Budget
from damask_ai.search import threads
from damask_ai.search.ismcts import Search
from damask_ai.v1 import engine_pb2 as pb
from damask_server.calls import Workload
from damask_server.settings import Settings
from damask_server.workers.task import Task

SLICE_SECONDS = 0.01
# While calls wait, a `time` budget counts as at most this, and then shrinks by cores / calls.
BUSY_SECONDS = 2.0
# But not below this. A shorter search would free no core, and the server would drown in requests instead of refusing.
SHORTEST_SECONDS = 0.01
# An analysis that spends more than this share of its `time` waiting says that the load cut it short.
NOTICEABLE_WAIT = 0.1

Limit = tuple[float, "pb.Cut.ValueType"]
"""The seconds that are left, and what to call it when they have gone."""


class SharedClock:
    """A context manager that leaves its figures in the call's notes.

    A review waits its turn: its clock stands still while it has no core, and the load never shortens it.
    """

    def __init__(self, task: Task, settings: Settings) -> None:
        self._task, self._settings = task, settings
        self._is_review = task.method.workload is Workload.REVIEW
        self.reserve = 0.0
        """Seconds before the deadline or the server's limit that are kept for something other than searching."""
        self._started: float | None = None
        self._iterations = 0
        self._searched = self._processor_seconds = 0.0
        self._queued = task.first_wait
        self._nearest = self._cut = pb.CUT_UNSPECIFIED

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._task.notes.update(
            iterations=self._iterations,
            search_seconds=self._searched,
            search_cpu_seconds=self._processor_seconds,
            queue_seconds=self._queued,
        )
        if self._cut:
            self._task.notes["cut"] = pb.Cut.Name(self._cut).removeprefix("CUT_").lower()

    def seconds_used(self) -> float:
        if self._started is None:
            return 0.0
        return time.monotonic() - self._started - (self._task.later_waits if self._is_review else 0)

    def seconds_left(self, budget: Budget) -> float:
        """By the nearest limit."""
        used, (left, cut) = self.seconds_used(), self.hard_limit(budget)
        nearest: Limit = (left - self.reserve, cut)
        if budget.seconds < math.inf:
            nearest = min(nearest, *self._time_limits(budget.seconds, used))
        left, self._nearest = nearest
        return left

    def hard_limit(self, budget: Budget) -> Limit:
        """The nearest of those that the call must end by."""
        task, now = self._task, time.monotonic()
        nearest = min((task.answer_by - now, pb.CUT_DEADLINE), (task.load.closing_at - now, pb.CUT_SHUTDOWN))
        if self._is_review or budget.seconds > self._settings.max_seconds:
            worked = now - task.started - task.later_waits
            return min(nearest, (self._settings.max_seconds - worked, pb.CUT_LIMIT))
        return nearest

    def run(self, search: Search, budget: Budget, seconds: float) -> None:
        task, load = self._task, self._task.load
        if self._started is None:
            self._started = time.monotonic()
        if task.method.streams and (load.waiting or not task.cores):
            self._requeue(budget)
        if task.cores and budget.threads > 1:
            wanted = 1 if load.waiting else min(budget.threads, task.cores + load.free_cores)
            if wanted != task.cores:
                task.resize(wanted)
        if task.cores or not search.iterations:
            before, began = search.iterations, time.monotonic()
            seconds = min(seconds, SLICE_SECONDS) if task.cores else 0
            self._processor_seconds += threads.run(search, budget.iterations, seconds, task.cores or 1, task.stop)
            self._iterations += search.iterations - before
            self._searched += time.monotonic() - began
        task.check_in()

    def expire(self) -> None:
        self._cut = self._cut or self._nearest

    def write_report(self, report: pb.SearchReport) -> None:
        report.iterations, report.seconds, report.queue_seconds = self._iterations, self._searched, self._queued
        if self._cut:
            report.cut_short, report.cut = True, self._cut

    def _time_limits(self, seconds: float, used: float) -> list[Limit]:
        """The bot's own `time`, and what the load leaves of it."""
        if self._is_review:
            return [(seconds - used, pb.CUT_UNSPECIFIED)]
        task, cores = self._task, self._settings.cores
        was_held_up = self._queued - task.first_wait > NOTICEABLE_WAIT * seconds
        limits = [(seconds - used, pb.CUT_LOAD if was_held_up else pb.CUT_UNSPECIFIED)]
        # The calls that this one can make room for only by ending.
        if rivals := task.load.waiting_analyses if task.method.streams else task.load.waiting_prompt:
            shrunk = min(seconds, BUSY_SECONDS) * cores / (cores + rivals)
            limits.append((max(shrunk, SHORTEST_SECONDS) - used, pb.CUT_LOAD))
        return limits

    def _requeue(self, budget: Budget) -> None:
        began = time.monotonic()
        until = self._task.answer_by - self.reserve if self._is_review else began + self.seconds_left(budget)
        self._task.requeue(until)
        self._queued += time.monotonic() - began
