"""Shares the cores among the calls that search: one search to a core, and a bounded queue behind them.

A call is *prompt* (a turn, a hint) or *patient* (a stream). A patient one gives its core up whenever a prompt one
waits. It keeps its tree meanwhile, so no more of them are under way than there are cores.
"""

import math
import threading
import time
from collections import deque

from grpc import StatusCode

from damask_server.calls import Call, CallError

# A patient call that has waited this long goes first for one slice, so that it is never starved.
PATIENCE_SECONDS = 0.5


class Ticket:
    """A call's place, from its admission to its end. Only the scheduler changes it, under its lock."""

    def __init__(self, call: Call, patient: bool, wanted_cores: int) -> None:
        self.call, self.patient, self.wanted_cores = call, patient, wanted_cores
        self.cores = 0
        self.has_begun = False
        self.waiting_since = 0.0
        self.wakeup: threading.Event | None = None


class Scheduler:
    def __init__(self, cores: int, queue: int) -> None:
        self.cores, self.queue = cores, queue
        self.free_cores = cores
        self.closing_at = math.inf
        """When every search must end, once the server is draining."""
        self._lock = threading.Lock()
        self._admitted = 0
        self._patients_begun = 0
        self._prompt: deque[Ticket] = deque()
        self._patient: deque[Ticket] = deque()

    @property
    def waiting(self) -> int:
        return len(self._prompt) + len(self._patient)

    def rivals(self, ticket: Ticket) -> int:
        """How many calls wait that `ticket` can make room for only by ending."""
        if not ticket.patient:
            return len(self._prompt)
        with self._lock:
            return sum(not other.has_begun for other in self._patient)

    def should_give_way(self, ticket: Ticket) -> bool:
        """Whether a call waits for a core that `ticket` could do without."""
        return self.waiting > 0 and (ticket.patient or ticket.cores > 1)

    def check_room(self) -> None:
        if self.closing_at < math.inf:
            raise CallError(StatusCode.UNAVAILABLE, "the server is shutting down")
        if self._admitted >= self.cores + self.queue:
            raise CallError(
                StatusCode.RESOURCE_EXHAUSTED,
                f"every core is searching and the queue is at its limit of {self.queue} calls (--queue); retry later",
            )

    def admit(self, ticket: Ticket) -> None:
        with self._lock:
            self.check_room()
            self._admitted += 1
        ticket.call.on_cancel = lambda: _wake(ticket)

    def leave(self, ticket: Ticket) -> None:
        ticket.call.on_cancel = None
        with self._lock:
            self._admitted -= 1
            self._patients_begun -= ticket.patient and ticket.has_begun
            self._take_back(ticket, ticket.cores)

    def acquire(self, ticket: Ticket, until: float) -> bool:
        """Waits for a core. False if the time comes first, the call is cancelled or the server closes."""
        line = self._patient if ticket.patient else self._prompt
        with self._lock:
            ticket.waiting_since = time.monotonic()
            line.append(ticket)
            self._hand_out()
            if ticket.cores:
                return True
            wakeup = ticket.wakeup = threading.Event()
        while True:
            with self._lock:
                left = min(until, self.closing_at) - time.monotonic()
                if ticket.cores:
                    return True
                if left <= 0 or ticket.call.stop.is_set():
                    line.remove(ticket)
                    return False
            wakeup.wait(min(left, threading.TIMEOUT_MAX))
            wakeup.clear()

    def release(self, ticket: Ticket, keep: int = 0) -> None:
        with self._lock:
            self._take_back(ticket, max(0, ticket.cores - keep))

    def close(self, seconds: float) -> None:
        """Admits no more, and gives those that are in `seconds` to finish."""
        with self._lock:
            self.closing_at = min(self.closing_at, time.monotonic() + seconds)
            for ticket in (*self._prompt, *self._patient):
                _wake(ticket)

    def _take_back(self, ticket: Ticket, cores: int) -> None:
        ticket.cores -= cores
        self.free_cores += cores
        self._hand_out()

    def _hand_out(self) -> None:
        while self.free_cores and time.monotonic() < self.closing_at and (ticket := self._next()):
            (self._patient if ticket.patient else self._prompt).remove(ticket)
            ticket.cores = 1 if self.waiting else min(ticket.wanted_cores, self.free_cores)
            self.free_cores -= ticket.cores
            self._patients_begun += ticket.patient and not ticket.has_begun
            ticket.has_begun = True
            _wake(ticket)

    def _next(self) -> Ticket | None:
        may_begin = self._patients_begun < self.cores
        patient = next((ticket for ticket in self._patient if ticket.has_begun or may_begin), None)
        if self._prompt and not (patient and time.monotonic() - patient.waiting_since > PATIENCE_SECONDS):
            return self._prompt[0]
        return patient


def _wake(ticket: Ticket) -> None:
    if wakeup := ticket.wakeup:
        wakeup.set()
