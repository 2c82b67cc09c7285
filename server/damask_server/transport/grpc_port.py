"""The service over gRPC, with the standard health checks and reflection.

Every handler is declared to take a stream of requests. grpcio then calls it as soon as the headers are in, where it
would otherwise wait for the message, without a limit and before the token is checked.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Final, NoReturn, TypeVar
from weakref import WeakSet

import grpc
from google.protobuf.message import DecodeError, Message
from grpc_health.v1 import health_pb2

from damask_server.calls import CALLER_SECONDS, MAX_BODY_BYTES, METHODS, SERVICE, Call, CallError, Method, Status
from damask_server.health import Health
from damask_server.settings import Settings
from damask_server.transport import reflection
from damask_server.transport.access import check_token
from damask_server.transport.intake import Intake
from damask_server.transport.network import address
from damask_server.workers.jobs import Dispatcher, Job

Context = grpc.aio.ServicerContext[bytes, bytes]
Handler = Callable[[Any, Context], Awaitable[bytes | None]]
Request = TypeVar("Request", bound=Message)

HEALTH: Final = health_pb2.DESCRIPTOR.services_by_name["Health"].full_name
MOST_CONNECTIONS: Final = 2048
MOST_WATCHES: Final = 2 * MOST_CONNECTIONS
# Beyond those that the cores and the queue hold, on one connection.
SPARE_STREAMS: Final = 1024
# grpcio does not tell how large a message will be, so each one that is still arriving counts as the largest.
# The grace is for a distant client that sends the headers of many calls before their messages.
ARRIVING_CALLS, ARRIVING_GRACE_SECONDS, ARRIVING_WITHOUT_TOKEN = 32, 0.5, 16
# For the last replies to leave the machine before their connections close.
LINGER_SECONDS: Final = 0.1
OPTIONS: Final = (
    # Otherwise a second server would share a taken port, and get half of its calls.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MAX_BODY_BYTES),
    ("grpc.max_allowed_incoming_connections", MOST_CONNECTIONS),
    ("grpc.server_handshake_timeout_ms", CALLER_SECONDS * 1000),
    ("grpc.max_connection_idle_ms", 600_000),
    # Probing would raise what a stream may send before it is read from 64 KiB to several MiB.
    ("grpc.http2.bdp_probe", 0),
    # Pings find a client that has vanished, or has stopped in the middle of a frame. Clients may ping too.
    ("grpc.keepalive_time_ms", 20_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
    ("grpc.enable_channelz", 0),
)
_STATUS: Final = health_pb2.HealthCheckResponse


class GrpcPort:
    def __init__(self, settings: Settings, dispatcher: Dispatcher, health: Health) -> None:
        """Binds the port, without serving yet."""
        self._token, self._dispatcher, self._health = settings.token, dispatcher, health
        self._intake = Intake(ARRIVING_CALLS * MAX_BODY_BYTES, ARRIVING_GRACE_SECONDS)
        self._open_intake = Intake(ARRIVING_WITHOUT_TOKEN * MAX_BODY_BYTES)
        self._watches, self._is_stopping = 0, False
        self._answering: WeakSet[Any] = WeakSet()
        """The tasks of the calls that have been admitted, which last until their replies are sent."""
        self._reflector = reflection.servicer(SERVICE.full_name, HEALTH)
        streams = ("grpc.max_concurrent_streams", settings.cores + settings.queue + SPARE_STREAMS)
        self._server = grpc.aio.server(options=(*OPTIONS, streams))
        self._add(SERVICE.full_name, {name: self._handler(method) for name, method in METHODS.items()})
        self._add(HEALTH, {"Check": _unary(self._check), "Watch": _streaming(self._watch)})
        for name in reflection.SERVICES:
            self._add(name, {"ServerReflectionInfo": _streaming(self._reflect)})
        wanted = address(settings.host, settings.port)
        try:
            if settings.tls_key and settings.tls_cert:
                pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
                self.port = self._server.add_secure_port(wanted, grpc.ssl_server_credentials([pair]))
            else:
                self.port = self._server.add_insecure_port(wanted)
        except RuntimeError:
            raise ValueError(f"--port: cannot listen on {wanted}") from None

    async def start(self) -> None:
        await self._server.start()

    async def stop(self, grace: float) -> None:
        """Takes no more calls, and waits up to `grace` for the replies of the others. The process must then exit.

        grpcio's own stop answers a call that crosses its goodbye with CANCELLED, which nobody retries. Proxies and
        clients do retry a call whose connection closes.
        """
        self._is_stopping = True
        if self._answering:
            await asyncio.wait(list(self._answering), timeout=grace)
        await asyncio.sleep(LINGER_SECONDS)

    def _add(self, service: str, handlers: dict[str, Any]) -> None:
        self._server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, handlers)])

    def _handler(self, method: Method) -> Any:
        async def handle(requests: object, context: Context) -> bytes | None:
            job = await self._submit(method, context)
            try:
                if not method.streams:
                    return await job.next_reply()
                while not job.is_done:
                    await _write(context, await job.next_reply())
                return None
            except CallError as error:
                await _abort(context, error)
            finally:
                job.cancel()

        return (_streaming if method.streams else _unary)(handle)

    async def _submit(self, method: Method, context: Context) -> Job:
        headers: dict[str, Any] = dict(context.invocation_metadata() or ())
        call = Call(method, "grpc", context.peer(), context.time_remaining(), "x-forwarded-for" in headers)
        try:
            check_token(self._token, headers.get("authorization", ""))
            body = await _read(self._intake, context)
            if self._is_stopping and call.is_forwarded:
                await asyncio.Event().wait()
            job = self._dispatcher.submit(call, body)
            self._answering.add(asyncio.current_task())
            return job
        except CallError as error:
            self._dispatcher.telemetry.record(call, error)
            await _abort(context, error)

    async def _check(self, requests: object, context: Context) -> bytes:
        status = self._status_of((await self._read_open(context, health_pb2.HealthCheckRequest)).service)
        if status == _STATUS.SERVICE_UNKNOWN:
            await _abort(context, CallError(Status.NOT_FOUND, f"service: it must be empty or {SERVICE.full_name}"))
        return _STATUS(status=status).SerializeToString()

    async def _watch(self, requests: object, context: Context) -> None:
        service, told = (await self._read_open(context, health_pb2.HealthCheckRequest)).service, None
        if self._watches >= MOST_WATCHES:
            await _abort(context, CallError(Status.RESOURCE_EXHAUSTED, f"there are {MOST_WATCHES:,} watches already"))
        self._watches += 1
        try:
            async for _ in self._health.changes():
                if (status := self._status_of(service)) != told:
                    await _write(context, _STATUS(status=(told := status)).SerializeToString())
        finally:
            self._watches -= 1

    def _status_of(self, service: str) -> Any:
        if service not in ("", SERVICE.full_name):
            return _STATUS.SERVICE_UNKNOWN
        return _STATUS.SERVING if self._health.is_serving else _STATUS.NOT_SERVING

    async def _reflect(self, requests: object, context: Context) -> None:
        async def questions() -> AsyncIterator[Any]:
            try:
                while isinstance(body := await self._open_intake.read(context.read(), MAX_BODY_BYTES), bytes):
                    yield _parse(body, reflection.Request)
            except CallError as error:
                await _abort(context, error)

        async for reply in self._reflector.ServerReflectionInfo(questions(), context):
            await _write(context, reply.SerializeToString())

    async def _read_open(self, context: Context, kind: type[Request]) -> Request:
        """The request of a method that needs no token."""
        try:
            return _parse(await _read(self._open_intake, context), kind)
        except CallError as error:
            await _abort(context, error)


def _unary(handler: Handler) -> Any:
    return grpc.stream_unary_rpc_method_handler(handler)


def _streaming(handler: Handler) -> Any:
    return grpc.stream_stream_rpc_method_handler(handler)


async def _read(intake: Intake, context: Context) -> bytes:
    body: object = await intake.read(context.read(), MAX_BODY_BYTES)
    if not isinstance(body, bytes):
        raise CallError(Status.CANCELLED, "the call ended without a request")
    return body


def _parse(body: bytes, kind: type[Request]) -> Request:
    try:
        return kind.FromString(body)
    except DecodeError:
        raise CallError(Status.INVALID_ARGUMENT, f"the request is not a protobuf {kind.__name__}") from None


async def _write(context: Context, reply: bytes) -> None:
    try:
        async with asyncio.timeout(CALLER_SECONDS):
            await context.write(reply)
    except (TimeoutError, grpc.aio.InternalError):
        # grpcio cannot send a status while a reply is stuck, or the caller has gone. This makes it reset the stream.
        raise asyncio.CancelledError from None


async def _abort(context: Context, error: CallError) -> NoReturn:
    await context.abort(grpc.StatusCode[error.code.name], str(error))
