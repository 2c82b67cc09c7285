"""A call as the worker that runs it sees it."""

import marshal
import os
import socket
import time
import traceback
from collections.abc import Callable
from typing import Any

from damask_ai.errors import InputError, NoDecisionError
from damask_ai.search.ismcts import StopFlag
from damask_server.calls import METHODS, CallError, Status
from damask_server.workers.channel import END, LENGTH, REPLY, REQUEUE, RESIZE, Load, Pulse, pack

# gRPC sends a status in a header, which clients cap at 8 KiB, and a character can take 12 bytes there.
LONGEST_MESSAGE = 600
# A call that takes longer than this gives back those that were sent ahead, for another core to take.
LONGEST_WITH_CALLS_AHEAD = 0.01


class Link:
    """A lane's end of its socket."""

    def __init__(self, end: socket.socket, pulse: Pulse, load: Load) -> None:
        self.pulse, self.load, self.stop = pulse, load, StopFlag(pulse)
        self._send, self._read = end.sendall, end.makefile("rb").read

    def send(self, message: tuple[Any, ...]) -> None:
        self._send(pack(message))

    def receive(self) -> Any:
        if not (head := self._read(LENGTH.size)):
            raise ConnectionResetError
        return marshal.loads(self._read(LENGTH.unpack(head)[0]))


class Task:
    def __init__(
        self, link: Link, serial: int, method: str, is_json: bool, body: bytes, answer_by: float, waiting_since: float
    ) -> None:
        self._link, self._serial, self.load, self.stop = link, serial, link.load, link.stop
        self.method, self.is_json, self.body, self.answer_by = METHODS[method], is_json, body, answer_by
        self.started = time.monotonic()
        self.first_wait = self.started - waiting_since
        self.later_waits = 0.0
        """For a core, or for the caller to take a reply."""
        self.cores = 1
        self.notes: dict[str, Any] = {}
        """For the call's log line."""

    def check_in(self, silence: float = 0) -> None:
        """Tells the front that the call is not stuck, and may now be silent for so long. Raises if it is cancelled."""
        pulse, until = self._link.pulse, time.monotonic() + silence
        if silence or (pulse.calls_ahead and until > self.started + LONGEST_WITH_CALLS_AHEAD):
            self._ask(RESIZE, self.cores)
        pulse.heard_at, pulse.is_interrupted = until, False
        if pulse.cancelled_serial == self._serial:
            raise CallError(Status.CANCELLED, "the caller has gone")

    def requeue(self, until: float) -> None:
        self._ask(REQUEUE, until)

    def resize(self, cores: int) -> None:
        self._ask(RESIZE, cores)

    def reply(self, data: bytes) -> None:
        """A part of a stream. The call holds no core afterwards."""
        self._ask(REPLY, data)

    def _ask(self, *message: object) -> None:
        began = time.monotonic()
        self._link.send(message)
        while isinstance(answer := self._link.receive(), tuple):
            pass
        self.cores = answer
        self.later_waits += time.monotonic() - began
        self.check_in()


def serve_lane(end: socket.socket, pulse: Pulse, load: Load, answer: Callable[[Task], bytes]) -> None:
    """`answer` gives a call's only or last reply. A lane that ends for any reason takes its process with it."""
    link = Link(end, pulse, load)
    try:
        while True:
            task = Task(link, *link.receive())
            try:
                ending = (END, 0, "", answer(task), task.notes)
            except Exception as error:
                code, complaint = _status(error, task)
                ending = (END, int(code), complaint, b"", task.notes)
            link.send(ending)
    finally:
        os._exit(1)


def _status(error: Exception, task: Task) -> tuple[Status, str]:
    if isinstance(error, CallError):
        return error.code, str(error)
    if isinstance(error, MemoryError):
        return Status.RESOURCE_EXHAUSTED, "the server is out of memory; retry later"
    if isinstance(error, InputError):
        code = Status.FAILED_PRECONDITION if isinstance(error, NoDecisionError) else Status.INVALID_ARGUMENT
        return code, str(error)[:LONGEST_MESSAGE].encode(errors="replace").decode()
    task.notes["traceback"] = traceback.format_exc()
    return Status.INTERNAL, "the server has a bug; its log has the details"
