"""The service's methods as POSTs."""

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from damask_ai.errors import quote, unknown
from damask_server.calls import MAX_BODY_BYTES, METHODS, TOO_LARGE, Call, CallError, Method, Status
from damask_server.settings import Settings
from damask_server.transport.access import check_token
from damask_server.transport.dialects import STREAM_DIALECTS, UNARY_DIALECTS, Connect, ConnectStream, error_response
from damask_server.transport.http_port import Connection
from damask_server.transport.intake import Intake
from damask_server.workers.jobs import Dispatcher, Job

ARRIVING_BYTES = 32 << 20


class CallEndpoint:
    """An ASGI application for a route with a `method` parameter."""

    def __init__(self, settings: Settings, dispatcher: Dispatcher) -> None:
        self._token, self._dispatcher = settings.token, dispatcher
        self._intake = Intake(ARRIVING_BYTES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        name = request.path_params["method"]
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if not (method := METHODS.get(name)):
            error = CallError(Status.UNIMPLEMENTED, unknown("method", name, METHODS))
            return await error_response(error, 404)(scope, receive, send)
        dialects = STREAM_DIALECTS if method.streams else UNARY_DIALECTS
        if not (dialect := dialects.get(media_type)):
            complaint = f"Content-Type: got {quote(media_type)}, but {name} takes {', '.join(list(dialects)[:3])}"
            return await error_response(CallError(Status.INVALID_ARGUMENT, complaint), 415)(scope, receive, send)
        exchange = _Exchange(request, send, dialect, media_type)
        try:
            await exchange.relay(await self._submit(method, request, dialect, media_type))
        except CallError as error:
            await exchange.fail(error)

    async def _submit(self, method: Method, request: Request, dialect: Connect, media_type: str) -> Job:
        headers, peer = request.headers, f"{request.client.host}:{request.client.port}" if request.client else ""
        call = Call(method, "http", peer, dialect.timeout(headers), "x-forwarded-for" in headers)
        call.is_json = media_type.endswith("json")
        try:
            check_token(self._token, headers.get("authorization", ""))
            is_gzipped = dialect.is_gzipped(headers)
            size = MAX_BODY_BYTES if "transfer-encoding" in headers else int(headers.get("content-length", 0))
            if size > MAX_BODY_BYTES:
                raise CallError(Status.RESOURCE_EXHAUSTED, TOO_LARGE)
            body = await self._intake.read(_read_body(request), size)
            return self._dispatcher.submit(call, dialect.message(body, is_gzipped))
        except CallError as error:
            self._dispatcher.telemetry.record(call, error)
            raise


async def _read_body(request: Request) -> bytes:
    chunks, size = [], 0
    try:
        async for chunk in request.stream():
            chunks.append(chunk)
            if (size := size + len(chunk)) > MAX_BODY_BYTES:
                raise CallError(Status.RESOURCE_EXHAUSTED, TOO_LARGE)
        return b"".join(chunks)
    except ClientDisconnect:
        raise CallError(Status.CANCELLED, "the caller has gone") from None
    finally:
        chunks.clear()  # An error's traceback would keep them until the next collection of garbage.


class _Exchange:
    """Writes the response to one call."""

    def __init__(self, request: Request, send: Send, dialect: Connect, media_type: str) -> None:
        self._request, self._send, self._dialect, self._media_type = request, send, dialect, media_type
        self._has_started = False

    async def relay(self, job: Job) -> None:
        connection: Connection = self._request.state.connection
        dialect, connection.on_close = self._dialect, job.cancel
        try:
            if connection.closed.done():
                job.cancel()
            if isinstance(dialect, ConnectStream):
                await self._start_stream()
            while not job.is_done:
                with connection.serving():
                    reply = await job.next_reply()
                if isinstance(dialect, ConnectStream):
                    await self._write(
                        dialect.envelope(reply) + (dialect.ending(None) if job.is_done else b""), job.is_done
                    )
                else:
                    await self._respond(Response(reply, media_type=self._media_type))
        finally:
            connection.on_close = None
            job.cancel()

    async def fail(self, error: CallError) -> None:
        if isinstance(self._dialect, ConnectStream):
            await self._start_stream()
            await self._write(self._dialect.ending(error), is_last=True)
        else:
            await self._respond(error_response(error))

    async def _respond(self, response: Response) -> None:
        await response(self._request.scope, self._request.receive, self._send)

    async def _start_stream(self) -> None:
        if not self._has_started:
            self._has_started = True
            # The second header keeps nginx from holding replies back.
            headers = [(b"content-type", self._media_type.encode()), (b"x-accel-buffering", b"no")]
            await self._send({"type": "http.response.start", "status": 200, "headers": headers})

    async def _write(self, body: bytes, is_last: bool) -> None:
        await self._send({"type": "http.response.body", "body": body, "more_body": not is_last})
