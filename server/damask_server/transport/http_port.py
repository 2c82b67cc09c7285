"""The HTTP port's connections. uvicorn speaks the protocol on each, but sets no limit on their number or their time."""

import asyncio
import functools
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import formatdate

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from damask_server.calls import CALLER_SECONDS
from damask_server.settings import Settings
from damask_server.transport.network import listen

MOST_CONNECTIONS = 2048
ACCEPT_RETRY_SECONDS = 0.1


class Connection:
    """It is closed once the server has waited `CALLER_SECONDS` in a row for its caller, to send or to read."""

    def __init__(self, timeout: asyncio.Timeout, idle: dict["Connection", None]) -> None:
        """`idle` holds the port's connections that wait for their callers, the longest first."""
        self._timeout, self._idle, self._loop = timeout, idle, asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self.on_close: Callable[[], None] | None = None
        self.protocol: H11Protocol
        self.wait_for_caller()

    def wait_for_caller(self) -> None:
        if self.close_at(self._loop.time() + CALLER_SECONDS):
            self._idle[self] = None

    @contextmanager
    def serving(self) -> Iterator[None]:
        """While it is the caller who waits."""
        self.close_at(None)
        # uvicorn stops reading after a large piece of a body, and would then not see the caller hang up.
        self.protocol.flow.resume_reading()
        try:
            yield
        finally:
            self.wait_for_caller()

    def close_at(self, moment: float | None) -> bool:
        self._idle.pop(self, None)
        if self.closed.done() or self._timeout.expired():
            return False
        self._timeout.reschedule(moment)
        return True

    def end(self) -> None:
        self._idle.pop(self, None)
        self.closed.cancel()
        if self.on_close:
            self.on_close()


class _Protocol(H11Protocol):
    def __init__(self, config: uvicorn.Config, state: ServerState, connection: Connection) -> None:
        super().__init__(config, state, {"connection": connection})
        connection.protocol = self

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if not (closed := self.app_state["connection"].closed).done():
            closed.set_result(None)


class HttpPort:
    def __init__(self, settings: Settings, port: int, app: ASGIApp, tls: ssl.SSLContext | None) -> None:
        """Binds the port, without serving yet."""
        self._app, self._tls = app, tls
        self._listener = listen(settings.host, port, "--http-port")
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self._config = uvicorn.Config(
            self._respond, interface="asgi3", http="h11", ws="none", log_level="error", proxy_headers=False
        )
        self._config.load()
        self._state = ServerState()
        self._idle: dict[Connection, None] = {}
        self._connections: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        self._accepting = asyncio.create_task(self._accept())

    async def stop(self, grace: float) -> None:
        """Takes no more calls, and cancels those that are left after `grace`."""
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()
        for protocol in list(self._state.connections):
            protocol.shutdown()
        if self._connections:
            for task in (await asyncio.wait(self._connections, timeout=grace))[1]:
                task.cancel()
        if unfinished := self._connections | self._state.tasks:
            await asyncio.wait(unfinished, timeout=grace)

    async def _respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        # uvicorn puts this list before each response's own headers.
        self._state.default_headers[:] = [(b"date", _date(int(time.time())))]
        await self._app(scope, receive, send)
        scope["state"]["connection"].wait_for_caller()

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                accepted, _ = await loop.sock_accept(self._listener)
            except OSError:
                await asyncio.sleep(ACCEPT_RETRY_SECONDS)  # Out of descriptors, most likely.
                continue
            if len(self._connections) >= MOST_CONNECTIONS:
                if not self._idle:
                    accepted.close()
                    continue
                next(iter(self._idle)).close_at(loop.time())
            task = asyncio.create_task(self._keep(accepted))
            self._connections.add(task)
            task.add_done_callback(self._connections.discard)
            await asyncio.sleep(0)

    async def _keep(self, accepted: socket.socket) -> None:
        with suppress(OSError):  # A timeout, a reset or a failed TLS handshake.
            async with asyncio.timeout(None) as timeout:
                connection, transport = Connection(timeout, self._idle), None
                try:
                    # Without it, the body of each reply waits 40 ms for the acknowledgement of its headers.
                    accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                        lambda: _Protocol(self._config, self._state, connection),
                        accepted,
                        ssl=self._tls,
                    )
                    await connection.closed
                finally:
                    connection.end()
                    (transport.abort if transport else accepted.close)()


@functools.lru_cache(maxsize=1)
def _date(second: int) -> bytes:
    return formatdate(second, usegmt=True).encode()
