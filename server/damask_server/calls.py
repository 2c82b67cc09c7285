"""One call, whichever transport brought it."""

import math
import time
from collections.abc import Callable

from grpc import StatusCode

from damask_ai.search.ismcts import StopFlag

# The time that is kept for the reply to arrive: a fixed part, and a share of what the caller allowed.
REPLY_SECONDS = 0.05
REPLY_SHARE = 0.1
LONGEST_REPLY_SECONDS = 1.0


class CallError(Exception):
    """Ends a call with a status other than OK."""

    def __init__(self, code: StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class Call:
    def __init__(self, transport: str, peer: str, timeout: float | None, authorization: str) -> None:
        self.transport, self.peer, self.authorization = transport, peer, authorization
        self.started = time.monotonic()
        self.answer_by = math.inf
        """When work must end, on the monotonic clock, for the reply to beat the deadline."""
        if timeout is not None:
            margin = min(timeout / 2, REPLY_SECONDS + REPLY_SHARE * timeout, LONGEST_REPLY_SECONDS)
            self.answer_by = self.started + timeout - margin
        self.stop = StopFlag()
        self.on_cancel: Callable[[], None] | None = None
        self.notes: dict[str, object] = {}
        """For the call's log line."""

    def cancel(self) -> None:
        """Any thread may call it, at any time."""
        self.stop.set()
        if wake := self.on_cancel:
            wake()

    def check_cancelled(self) -> None:
        if self.stop.is_set():
            raise CallError(StatusCode.CANCELLED, "the caller has gone")
