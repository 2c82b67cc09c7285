"""The Connect protocol's unary calls and server streams, as POSTs in JSON or binary protobuf."""

import asyncio
import json
import re
import struct
from collections.abc import Generator
from concurrent.futures import Executor
from contextlib import suppress
from typing import Final

from google.protobuf import json_format
from google.protobuf.message import Message
from grpc import StatusCode
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from damask_ai.errors import quote, unknown
from damask_server.calls import Call, CallError
from damask_server.service import MAX_BODY_BYTES, STALLED_SECONDS, Method, Service, decode_binary

HTTP_STATUS: Final = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.RESOURCE_EXHAUSTED: 429,
    StatusCode.CANCELLED: 499,
    StatusCode.UNIMPLEMENTED: 501,
    StatusCode.UNAVAILABLE: 503,
}
# Each message of a stream comes after a byte of flags and its length.
ENVELOPE: Final = struct.Struct(">BI")
END_OF_STREAM: Final = 2

Replies = Generator[bytes, None, None]


def error_response(error: CallError, status: int | None = None) -> Response:
    headers = {"www-authenticate": "Bearer"} if error.code == StatusCode.UNAUTHENTICATED else None
    return JSONResponse(_error_json(error), status or HTTP_STATUS.get(error.code, 500), headers)


def _error_json(error: CallError) -> dict[str, str]:
    return {
        "code": "canceled" if error.code == StatusCode.CANCELLED else error.code.name.lower(),
        "message": str(error),
    }


class ConnectEndpoint:
    """An ASGI application for a route with a `method` parameter."""

    def __init__(self, service: Service, threads: Executor) -> None:
        self._service, self._threads = service, threads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        name = request.path_params["method"]
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if not (method := self._service.methods.get(name)):
            error = CallError(StatusCode.UNIMPLEMENTED, unknown("method", name, self._service.methods))
            return await error_response(error, 404)(scope, receive, send)
        prefix = "application/connect+" if method.streams else "application/"
        if media_type not in (f"{prefix}json", f"{prefix}proto"):
            complaint = f"Content-Type: got {quote(media_type)}, but {name} takes {prefix}json or {prefix}proto"
            return await error_response(CallError(StatusCode.INVALID_ARGUMENT, complaint), 415)(scope, receive, send)
        try:
            call, body = _call(request), await _read_body(request)
        except CallError as error:
            return await error_response(error)(scope, receive, send)
        except ClientDisconnect:
            return None
        replies = self._replies(method, call, body, media_type.endswith("json"))
        # With the body read, the next message can only be that the client has gone.
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: call.cancel())
        try:
            if method.streams:
                await self._stream(replies, media_type, send)
            else:
                await (await self._unary(replies, media_type))(scope, receive, send)
        finally:
            gone.cancel()

    def _replies(self, method: Method, call: Call, body: bytes, is_json: bool) -> Replies:
        def decode(data: bytes, request: Message) -> None:
            (_decode_json if is_json else decode_binary)(_unwrap(data) if method.streams else data, request)

        for reply in self._service.replies(method, call, body, decode):
            yield _encode_json(reply) if is_json else reply.SerializeToString()

    async def _unary(self, replies: Replies, media_type: str) -> Response:
        try:
            body = await asyncio.wrap_future(self._threads.submit(b"".join, replies))
        except CallError as error:
            return error_response(error)
        return Response(body, media_type=media_type)

    async def _stream(self, replies: Replies, media_type: str, send: Send) -> None:
        async def send_message(flags: int, data: bytes) -> None:
            body = ENVELOPE.pack(flags, len(data)) + data
            async with asyncio.timeout(STALLED_SECONDS):
                await send({"type": "http.response.body", "body": body, "more_body": flags != END_OF_STREAM})

        # The second header keeps nginx from holding replies back.
        headers = [(b"content-type", media_type.encode()), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        with suppress(TimeoutError):
            ending = {}
            try:
                while (reply := await asyncio.wrap_future(self._threads.submit(next, replies, None))) is not None:
                    await send_message(0, reply)
            except CallError as error:
                ending["error"] = _error_json(error)
            await send_message(END_OF_STREAM, json.dumps(ending).encode())
        replies.close()


def _call(request: Request) -> Call:
    headers = request.headers
    for header in ("content-encoding", "connect-content-encoding"):
        if headers.get(header, "identity") != "identity":
            raise CallError(StatusCode.UNIMPLEMENTED, f"{header}: this server reads only identity")
    timeout = headers.get("connect-timeout-ms")
    if timeout is not None and not re.fullmatch("[0-9]{1,10}", timeout):
        raise CallError(StatusCode.INVALID_ARGUMENT, f"Connect-Timeout-Ms: {quote(timeout)} is not a whole number")
    peer = f"{request.client.host}:{request.client.port}" if request.client else ""
    return Call("http", peer, int(timeout) / 1000 if timeout else None, headers.get("authorization", ""))


async def _read_body(request: Request) -> bytes:
    """Stops reading once there is enough to refuse."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            break
    return bytes(body)


def _unwrap(body: bytes) -> bytes:
    if len(body) < ENVELOPE.size or ENVELOPE.unpack_from(body) != (0, len(body) - ENVELOPE.size):
        raise ValueError("a stream's request is a zero byte, its length in 4 bytes (big-endian), and then the message")
    return body[ENVELOPE.size :]


def _decode_json(body: bytes, request: Message) -> None:
    try:
        text = body.decode("utf-8-sig").strip()
        if not text.startswith("{"):
            raise ValueError("the request must be a JSON object, such as {}")
        json_format.Parse(text, request)
    except UnicodeDecodeError:
        raise ValueError("the request is not UTF-8") from None
    except json_format.ParseError as reason:
        raise ValueError(" ".join(str(reason).split())) from None


def _encode_json(reply: Message) -> bytes:
    """With zeros and empty lists written out, so that a page needs no defaults of its own."""
    fields = json_format.MessageToDict(reply, always_print_fields_with_no_presence=True)
    return json.dumps(fields, separators=(",", ":")).encode()
