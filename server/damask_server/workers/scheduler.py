"""Shares the cores among calls: one search to a core, and a bounded queue behind them. It runs in the front's loop.

A stream gives its core up whenever another call waits. It keeps its tree meanwhile, so no more analyses, and no more
reviews, are under way than there are cores.
"""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from collections import deque

from damask_server.calls import Workload
from damask_server.workers.channel import Load

# A stream that has waited this long goes first for one slice, so that it is never starved.
PATIENCE_SECONDS = 0.5


class Ticket(ABC):
    """A call's place, from its admission to its end. Only the scheduler changes these fields."""

    def __init__(self, workload: Workload) -> None:
        self.workload = workload
        self.cores = 0
        self.has_begun = self.is_waiting = False
        self.waiting_since = 0.0
        self.timer: asyncio.TimerHandle | None = None

    @abstractmethod
    def end_wait(self) -> None:
        """It has its core, or else none if its time came first or the server closed."""


class Scheduler:
    def __init__(self, cores: int, queue: int, load: Load) -> None:
        self.cores, self.queue, self.load = cores, queue, load
        load.free_cores, load.closing_at = cores, math.inf
        self._admitted = self._ahead = 0
        self._begun = dict.fromkeys(Workload, 0)
        self._prompt: deque[Ticket] = deque()
        self._streams: deque[Ticket] = deque()

    def admit(self) -> bool:
        if self._admitted >= self.cores + self.queue:
            return False
        self._admitted += 1
        return True

    def leave(self, ticket: Ticket) -> None:
        self._admitted -= 1
        self._begun[ticket.workload] -= ticket.has_begun
        self.release(ticket)

    def request(self, ticket: Ticket, until: float) -> None:
        """Gives up any cores, and queues for one. `ticket.end_wait` follows, at once or later."""
        self._take_back(ticket)
        ticket.is_waiting, ticket.waiting_since = True, time.monotonic()
        self._line_of(ticket).append(ticket)
        self._hand_out()
        if ticket.is_waiting:
            self._give_up_at(ticket, min(until, self.load.closing_at))

    def release(self, ticket: Ticket) -> None:
        """Gives up its cores, or its place in the line."""
        self._take_back(ticket)
        self._hand_out()

    def take_ahead(self) -> Ticket | None:
        """The next in line, to follow a call that has a core, if enough others wait for any core that comes free.

        It counts as waiting until `pass_core` or `put_back`.
        """
        if len(self._prompt) <= self.cores or self._streams or self.load.closing_at < math.inf:
            return None
        ticket = self._prompt[0]
        self._take_back(ticket)
        self._ahead += 1
        return ticket

    def pass_core(self, holder: Ticket, successor: Ticket) -> None:
        self._ahead -= 1
        holder.cores -= 1
        self._begin(successor)

    def put_back(self, ticket: Ticket, until: float) -> None:
        self._ahead -= 1
        ticket.is_waiting = True
        self._prompt.appendleft(ticket)
        self._give_up_at(ticket, min(until, self.load.closing_at))
        self._hand_out()

    def resize(self, ticket: Ticket, wanted: int) -> None:
        """A call that holds a core gets more only while no other waits."""
        cores = 1 if self.load.waiting else min(wanted, ticket.cores + self.load.free_cores)
        self.load.free_cores -= cores - ticket.cores
        ticket.cores = cores
        self._hand_out()

    def give_up(self, ticket: Ticket) -> None:
        """Ends a ticket's wait without a core."""
        if ticket.is_waiting:
            self.release(ticket)
            ticket.end_wait()

    def close(self, seconds: float) -> None:
        """Gives the calls `seconds` to finish."""
        self.load.closing_at = min(self.load.closing_at, time.monotonic() + seconds)
        asyncio.get_running_loop().call_later(seconds, self._empty_lines)

    def _empty_lines(self) -> None:
        self.load.closing_at = min(self.load.closing_at, time.monotonic())
        for ticket in (*self._prompt, *self._streams):
            self.give_up(ticket)

    def _line_of(self, ticket: Ticket) -> deque[Ticket]:
        return self._streams if ticket.workload.streams else self._prompt

    def _give_up_at(self, ticket: Ticket, moment: float) -> None:
        if moment < math.inf:
            ticket.timer = asyncio.get_running_loop().call_later(moment - time.monotonic(), self.give_up, ticket)

    def _take_back(self, ticket: Ticket) -> None:
        self.load.free_cores += ticket.cores
        ticket.cores = 0
        if ticket.is_waiting:
            ticket.is_waiting = False
            self._line_of(ticket).remove(ticket)
            if ticket.timer:
                ticket.timer.cancel()
                ticket.timer = None

    def _begin(self, ticket: Ticket) -> None:
        self._begun[ticket.workload] += not ticket.has_begun
        ticket.cores, ticket.has_begun = 1, True

    def _hand_out(self) -> None:
        load, granted = self.load, []
        while load.free_cores and (ticket := self._next()) and time.monotonic() < load.closing_at:
            self._take_back(ticket)
            load.free_cores -= 1
            self._begin(ticket)
            granted.append(ticket)
        load.waiting_prompt = len(self._prompt) + self._ahead
        load.waiting = load.waiting_prompt + len(self._streams)
        load.waiting_analyses = sum(each.workload == Workload.ANALYSIS and not each.has_begun for each in self._streams)
        for ticket in granted:
            ticket.end_wait()

    def _next(self) -> Ticket | None:
        for stream in self._streams:
            if stream.has_begun or self._begun[stream.workload] < self.cores:
                if not self._prompt or time.monotonic() - stream.waiting_since > PATIENCE_SECONDS:
                    return stream
                break
        return self._prompt[0] if self._prompt else None
