"""The server's health, which both ports report."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

CHECK_SECONDS = 1


class Health:
    """Serving means that the last run of every check passed, and that the server is not draining."""

    def __init__(self) -> None:
        self._failing: set[str] = set()
        self._changed = asyncio.Event()

    @property
    def is_serving(self) -> bool:
        return not self._failing

    def note(self, check: str, passes: bool) -> None:
        was_serving = self.is_serving
        (self._failing.discard if passes else self._failing.add)(check)
        if self.is_serving != was_serving:
            self._changed.set()
            self._changed = asyncio.Event()

    async def keep_checking(self, name: str, check: Callable[[], Awaitable[bool]]) -> None:
        """A check gets a second try at once, since a server that was paused fails the one that it was in."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            self.note(name, await check() or await check())

    async def changes(self) -> AsyncIterator[None]:
        """Yields now, and after each change."""
        while True:
            changed = self._changed
            yield
            await changed.wait()
