"""A call's budget on a shared server. It searches in short slices, and looks at the load between them."""

import math
import time
from typing import Self

from grpc import StatusCode

from damask_ai.bots.budget import Budget
from damask_ai.bots.spec import Spec
from damask_ai.search.ismcts import Search
from damask_ai.v1 import engine_pb2 as pb
from damask_server.calls import Call, CallError
from damask_server.scheduler import Scheduler, Ticket

SLICE_SECONDS = 0.01
# While calls wait, a `time` budget counts as at most this, and then shrinks by cores / calls.
BUSY_SECONDS = 2.0
# But not below this. A shorter search would free no core, and the server would drown in requests instead of refusing.
SHORTEST_SECONDS = 0.01
# A stream that spends more than this share of its `time` waiting says that the load cut it short.
NOTICEABLE_WAIT = 0.1


class Thinking(Budget):
    """A context manager that holds the call's place in the scheduler."""

    def __init__(self, scheduler: Scheduler, call: Call, spec: Spec, limit: float, *, patient: bool = False) -> None:
        super().__init__(spec, stop=call.stop)
        self._scheduler, self._call, self._limit = scheduler, call, limit
        self._ticket = Ticket(call, patient, self.threads)
        self._searched = self._queued = self._waited_since_start = 0.0
        self._cut = pb.CUT_UNSPECIFIED

    def __enter__(self) -> Self:
        self._scheduler.admit(self._ticket)
        return self

    def __exit__(self, *exception: object) -> None:
        self._scheduler.leave(self._ticket)
        self._call.notes.update(
            iterations=self.iterations_used,
            search_seconds=self._searched,
            search_cpu_seconds=self.processor_seconds,
            queue_seconds=self._queued,
        )
        if self._cut:
            self._call.notes["cut"] = pb.Cut.Name(self._cut).removeprefix("CUT_").lower()

    def wait_for_core(self) -> None:
        """The first core. Build no tree before it, so that the trees are as few as the cores."""
        if not self._acquire(self._call.answer_by):
            if self._scheduler.closing_at <= time.monotonic():
                raise CallError(StatusCode.UNAVAILABLE, "the server is shutting down")
            raise CallError(StatusCode.RESOURCE_EXHAUSTED, "no core came free before the call's deadline; retry later")

    def pause(self) -> None:
        """Frees the core, as a stream must before each `yield`. The next search waits for one again."""
        self._scheduler.release(self._ticket)

    def spend(self, search: Search, share: float = 1.0) -> None:
        self.advance(search, share=share)

    def advance(self, search: Search, seconds: float = math.inf, share: float = 1.0) -> bool:
        """Searches until the decision's budget ends, and then returns False; or for `seconds`, and returns True."""
        began = time.monotonic()
        left, cut = self._time_left()
        while True:
            # Even with no time left, a decision gets the one iteration that makes it legal.
            if self._ticket.cores or self._acquire(time.monotonic() + left) or not search.iterations:
                self._run_slice(search, min(SLICE_SECONDS, share * left, seconds))
            self._call.check_cancelled()
            if search.iterations == self.iterations:
                return False
            spent = time.monotonic() - began
            left, cut = self._time_left()
            if spent >= share * (spent + left):
                self._cut = self._cut or cut
                return False
            if spent >= seconds:
                return True
            if self._scheduler.should_give_way(self._ticket):
                self._scheduler.release(self._ticket, keep=0 if self._ticket.patient else 1)

    def report(self) -> pb.SearchReport:
        return pb.SearchReport(
            iterations=self.iterations_used,
            seconds=self._searched,
            cut_short=bool(self._cut),
            cut=self._cut,
            queue_seconds=self._queued,
        )

    def _acquire(self, until: float) -> bool:
        began, has_begun = time.monotonic(), self._ticket.has_begun
        granted = self._scheduler.acquire(self._ticket, until)
        waited = time.monotonic() - began
        self._queued += waited
        self._waited_since_start += waited if has_begun else 0
        self._call.check_cancelled()
        return granted

    def _run_slice(self, search: Search, seconds: float) -> None:
        began = time.monotonic()
        self._run(search, seconds, max(1, self._ticket.cores))
        self._searched += time.monotonic() - began

    def _time_left(self) -> tuple[float, "pb.Cut.ValueType"]:
        """By the nearest limit, and what to call it if that is not the bot's own budget."""
        now, used, scheduler = time.monotonic(), self._seconds_used(), self._scheduler
        was_held_up = self._waited_since_start > NOTICEABLE_WAIT * self.seconds
        limits = [
            (self.seconds - used, pb.CUT_LOAD if was_held_up else pb.CUT_UNSPECIFIED),
            (self._call.answer_by - now, pb.CUT_DEADLINE),
            (scheduler.closing_at - now, pb.CUT_SHUTDOWN),
        ]
        if self.seconds > self._limit:
            limits.append((self._limit - self._searched, pb.CUT_LIMIT))
        if self.seconds < math.inf and (rivals := scheduler.rivals(self._ticket)):
            shrunk = min(self.seconds, BUSY_SECONDS) * scheduler.cores / (scheduler.cores + rivals)
            limits.append((max(shrunk, SHORTEST_SECONDS) - used, pb.CUT_LOAD))
        return min(limits)
