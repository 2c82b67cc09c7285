"""Bounds the memory and the time that requests may take while they arrive."""

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

from damask_server.calls import CALLER_SECONDS, CallError, Status

Body = TypeVar("Body")

# How far the limit may be passed during a request's grace.
SURGE = 16


class Intake:
    """Past its limit it drops the oldest requests, so callers that never finish cannot keep out one that does."""

    def __init__(self, limit: int, grace: float = 0) -> None:
        """A request that is younger than `grace` seconds is dropped only in a surge."""
        self._limit, self._grace = limit, grace
        self._arriving: dict[asyncio.Timeout, tuple[int, float]] = {}
        self._bytes = 0
        self._next_trim: asyncio.TimerHandle | None = None

    async def read(self, body: Awaitable[Body], most_bytes: int) -> Body:
        timeout = asyncio.timeout(CALLER_SECONDS)
        try:
            async with timeout:
                self._arriving[timeout] = most_bytes, time.monotonic()
                self._bytes += most_bytes
                if self._bytes > self._limit:
                    self._trim()
                return await body
        except TimeoutError:
            if timeout in self._arriving:
                raise CallError(
                    Status.DEADLINE_EXCEEDED, f"the request took over {CALLER_SECONDS} s to arrive"
                ) from None
            raise CallError(Status.RESOURCE_EXHAUSTED, "too many requests are still arriving; retry later") from None
        finally:
            self._forget(timeout)

    def _forget(self, timeout: asyncio.Timeout) -> None:
        if timeout in self._arriving:
            self._bytes -= self._arriving.pop(timeout)[0]

    def _trim(self) -> None:
        loop = asyncio.get_running_loop()
        if self._next_trim:
            self._next_trim.cancel()
        while self._bytes > self._limit:
            oldest, (_, since) = next(iter(self._arriving.items()))
            grace_left = since + self._grace - time.monotonic()
            if grace_left > 0 and self._bytes <= SURGE * self._limit:
                self._next_trim = loop.call_later(grace_left, self._trim)
                return
            self._forget(oldest)
            if not oldest.expired():
                oldest.reschedule(loop.time())
