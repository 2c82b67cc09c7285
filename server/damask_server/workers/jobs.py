"""A call in the front, from its admission to its end: its wait for a core, its lane, and its replies."""

import asyncio
import itertools
import math
import time
from collections import deque
from multiprocessing.sharedctypes import RawValue
from typing import Any, cast

from damask_server.calls import Call, CallError, Status, Workload
from damask_server.settings import Settings
from damask_server.telemetry import Telemetry
from damask_server.workers.channel import END, REPLY, REQUEUE, RESIZE, Load
from damask_server.workers.pool import Lane, Pool
from damask_server.workers.scheduler import Scheduler, Ticket

CHEAP_QUEUE = 1024
# With fewer, a worker often runs dry while the front is waiting for a core of its own.
CALLS_AHEAD = 3
MOST_HELD_BYTES = 64 << 20
SHUTTING_DOWN = "the server is shutting down"

_serials = itertools.count(1)


class Dispatcher:
    def __init__(self, settings: Settings) -> None:
        self.searches = Scheduler(settings.cores, settings.queue, RawValue(Load))
        self.pool = Pool(settings, self.searches.load)
        # Each worker runs one cheap call at a time, beside its search.
        self._cheap = Scheduler(self.pool.size, CHEAP_QUEUE, Load())
        self.telemetry = Telemetry(self.searches, self.pool, settings.log_calls)
        self.jobs: set[Job] = set()
        self._held_bytes = 0

    @property
    def is_closing(self) -> bool:
        return self.searches.load.closing_at < math.inf

    def submit(self, call: Call, body: bytes) -> "Job":
        """The job logs its call. A call that is refused here is left to its port to log."""
        # A proxy would pass a refusal on to its client, where a client that calls directly tries another replica.
        if self.is_closing and not call.is_forwarded:
            raise CallError(Status.UNAVAILABLE, SHUTTING_DOWN)
        if self._held_bytes + len(body) > MOST_HELD_BYTES:
            raise _busy(f"the requests that wait are at their limit of {MOST_HELD_BYTES >> 20} MiB")
        scheduler = self._cheap if call.method.workload is Workload.CHEAP else self.searches
        if not scheduler.admit():
            if scheduler is self._cheap:
                raise _busy(f"the calls that do not search are at their limit of {CHEAP_QUEUE:,}")
            raise _busy(f"every core is searching and the queue is at its limit of {scheduler.queue} calls (--queue)")
        job = Job(self, scheduler, call, body)
        self.jobs.add(job)
        self._held_bytes += len(body)
        scheduler.request(job, call.answer_by)
        return job

    def forget(self, job: "Job") -> None:
        self.jobs.remove(job)
        self._held_bytes -= len(job.body)

    def close(self, seconds: float) -> None:
        """Gives the calls that are in `seconds` to finish."""
        self.searches.close(seconds)
        self._cheap.close(seconds)


def _busy(reason: str) -> CallError:
    return CallError(Status.RESOURCE_EXHAUSTED, f"{reason}; retry later")


class Job(Ticket):
    """Its port takes replies until `is_done`, and calls `cancel` if it stops before that."""

    def __init__(self, dispatcher: Dispatcher, scheduler: Scheduler, call: Call, body: bytes) -> None:
        super().__init__(call.method.workload)
        self._dispatcher, self._scheduler, self._call, self.body = dispatcher, scheduler, call, body
        self.is_done = False
        """Whether its port has had the last reply."""
        self._lane: Lane | None = None
        self._ahead: deque[Job] = deque()
        """The calls that its lane has been sent to run after it."""
        self._serial, self._entered_at = next(_serials), 0.0
        self._deaths_seen = 0
        self._part: bytes | None = None
        """A reply of a stream that the port has yet to take. The lane waits meanwhile, so there is only ever one."""
        self._lane_awaits_caller = self._is_cancelled = False
        self._parts_heard = self._parts_to_skip = 0
        self._ending: bytes | CallError | None = None
        self._wakeup: asyncio.Future[None] | None = None

    async def next_reply(self) -> bytes:
        """Raises `CallError` if the call has failed."""
        if self._part is None:
            self._resume_lane()
        while self._part is None and self._ending is None:
            self._wakeup = asyncio.get_running_loop().create_future()
            await self._wakeup
        if self._part is not None:
            part, self._part = self._part, None
            return part
        self.is_done = True
        if not isinstance(self._ending, bytes):
            raise self._ending or AssertionError
        return self._ending

    def cancel(self) -> None:
        if self._ending is not None or self._is_cancelled:
            return
        self._is_cancelled = True
        if self._lane:
            self._interrupt(self._lane)
        self._scheduler.give_up(self)
        self._resume_lane()

    def end_wait(self) -> None:
        if self._lane:
            self._lane.send(self.cores)
        elif self.cores:
            lane = self._dispatcher.pool.occupy(self.workload, self)
            self._send_to(lane)
            self._enter(lane)
        else:
            self._call.notes["queue_seconds"] = time.monotonic() - self.waiting_since
            if self._scheduler.load.closing_at < self._call.answer_by:
                self._finish(CallError(Status.UNAVAILABLE, SHUTTING_DOWN))
            else:
                self._finish(_busy("no core came free before the call's deadline"))

    @property
    def suspicion(self) -> tuple[float, ...] | None:
        """First a call that has seen a worker die before, and then the newest."""
        return None if self.is_waiting or self._lane_awaits_caller else (self._deaths_seen, self._entered_at)

    def hear(self, message: tuple[Any, ...]) -> None:
        assert self._lane
        if message[0] == END:
            _, code, complaint, reply, self._call.notes = message
            self._leave(self._lane)
            self._finish(CallError(Status(code), complaint) if code else reply)
            return
        self._lane.pulse.calls_ahead = 0
        self._put_back_ahead()
        if self._is_cancelled:
            self._lane.send(self.cores)
        elif message[0] == REQUEUE:
            self._scheduler.request(self, message[1])
        elif message[0] == RESIZE:
            self._scheduler.resize(self, message[1])
            self._lane.send(self.cores)
        elif message[0] == REPLY:
            self._scheduler.release(self)
            self._lane_awaits_caller = True
            self._parts_heard += 1
            if self._parts_heard <= self._parts_to_skip:
                self._resume_lane()
            else:
                self._part = message[1]
                self._wake_port()

    def lose_worker(self, blame: str | None) -> None:
        self._lane, self._lane_awaits_caller = None, False
        self._put_back_ahead()
        if blame or self._is_cancelled:
            self._call.notes["cause"] = blame
            self._finish(CallError(Status.INTERNAL, "the call's worker failed; the server's log has the details"))
            return
        self._deaths_seen += 1
        # A review has one reply for each turn, where each reply of an analysis replaces the last.
        if self.workload is Workload.REVIEW:
            self._parts_to_skip = max(self._parts_to_skip, self._parts_heard)
        self._parts_heard = 0
        self._scheduler.request(self, self._call.answer_by)

    def _send_to(self, lane: Lane) -> None:
        call = self._call
        lane.send((self._serial, call.method.name, call.is_json, self.body, call.answer_by, self.waiting_since))

    def _enter(self, lane: Lane) -> None:
        self._lane, self._entered_at = lane, time.monotonic()
        if self._is_cancelled:
            self._interrupt(lane)
        while self.workload is Workload.PROMPT and len(self._ahead) < CALLS_AHEAD:
            if not (job := cast("Job | None", self._scheduler.take_ahead())):
                break
            job._send_to(lane)
            self._ahead.append(job)
        lane.pulse.calls_ahead = len(self._ahead)

    def _leave(self, lane: Lane) -> None:
        self._lane = None
        if not self._ahead:
            lane.vacate()
            return
        lane.tenant = successor = self._ahead.popleft()
        successor._ahead, self._ahead = self._ahead, successor._ahead
        self._scheduler.pass_core(self, successor)
        successor._enter(lane)

    def _put_back_ahead(self) -> None:
        while self._ahead:
            job = self._ahead.pop()
            self._scheduler.put_back(job, 0 if job._is_cancelled else job._call.answer_by)

    def _interrupt(self, lane: Lane) -> None:
        lane.pulse.cancelled_serial, lane.pulse.is_interrupted = self._serial, True

    def _resume_lane(self) -> None:
        if self._lane and self._lane_awaits_caller:
            self._lane_awaits_caller = False
            self._lane.send(0)

    def _finish(self, ending: bytes | CallError) -> None:
        self._ending = CallError(Status.CANCELLED, "the caller has gone") if self._is_cancelled else ending
        self._dispatcher.forget(self)
        self._scheduler.leave(self)
        self._dispatcher.telemetry.record(self._call, self._ending if isinstance(self._ending, CallError) else None)
        self._wake_port()

    def _wake_port(self) -> None:
        if self._wakeup and not self._wakeup.done():
            self._wakeup.set_result(None)
