"""The service's methods, and one call to one of them, whichever port brought it."""

import math
import time
from enum import IntEnum
from typing import Any, Final, NamedTuple

from damask_ai.limits import MAX_FILE_BYTES
from damask_ai.v1 import engine_pb2

SERVICE: Final = engine_pb2.DESCRIPTOR.services_by_name["EngineService"]
# A port reads up to here, so that a request a little over the limit is told which field is at fault.
MAX_BODY_BYTES: Final = 2 * MAX_FILE_BYTES
TOO_LARGE: Final = f"the request is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"
# The longest that the server waits for a caller: to send its request, or to take a reply.
CALLER_SECONDS: Final = 30

# The time that is kept for the reply to arrive: a fixed part, and a share of what the caller allowed.
REPLY_SECONDS = 0.05
REPLY_SHARE = 0.1
LONGEST_REPLY_SECONDS = 1.0


class Status(IntEnum):
    """gRPC's status codes. A worker does without grpcio, which is large."""

    OK = 0
    CANCELLED = 1
    INVALID_ARGUMENT = 3
    DEADLINE_EXCEEDED = 4
    NOT_FOUND = 5
    PERMISSION_DENIED = 7
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAVAILABLE = 14
    UNAUTHENTICATED = 16


class CallError(Exception):
    """Ends a call with a status other than OK."""

    def __init__(self, code: Status, message: str) -> None:
        super().__init__(message)
        self.code = code


class Workload(IntEnum):
    """How a method shares the cores."""

    CHEAP = 0
    """It does not search, and so needs no core."""
    PROMPT = 1
    """A turn or a hint, which keeps its core until it ends."""
    ANALYSIS = 2
    REVIEW = 3

    @property
    def streams(self) -> bool:
        """A stream gives its core up whenever another call waits."""
        return self >= Workload.ANALYSIS


class Method(NamedTuple):
    name: str
    workload: Workload
    streams: bool


_SEARCHES: Final = {
    "SuggestMoves": Workload.PROMPT,
    "PlayTurn": Workload.PROMPT,
    "Analyze": Workload.ANALYSIS,
    "ReviewGame": Workload.REVIEW,
}
METHODS: Final = {
    method.name: Method(method.name, _SEARCHES.get(method.name, Workload.CHEAP), method.server_streaming)
    for method in SERVICE.methods
}


class Call:
    __slots__ = ("answer_by", "is_forwarded", "is_json", "method", "notes", "peer", "started", "transport")

    def __init__(self, method: Method, transport: str, peer: str, timeout: float | None, is_forwarded: bool) -> None:
        self.method, self.transport, self.peer = method, transport, peer
        self.is_forwarded = is_forwarded
        """Whether it came through a proxy."""
        self.is_json = False
        self.started = time.monotonic()
        self.answer_by = math.inf
        """When work must end, on the monotonic clock, for the reply to beat the deadline."""
        if timeout is not None:
            margin = min(timeout / 2, REPLY_SECONDS + REPLY_SHARE * timeout, LONGEST_REPLY_SECONDS)
            self.answer_by = self.started + timeout - margin
        self.notes: dict[str, Any] = {}
        """For the call's log line."""
