"""The forms that a call takes over HTTP/1.1: Connect, unary or streaming, and gRPC-Web, binary or in base 64.

The connectrpc library is not used, because it has no base 64 form, and its refusals of an unknown method, a wrong media
type and a large request do not say what docs/protocol.md promises.
"""

import base64
import binascii
import json
import re
import struct
import zlib
from typing import Final
from urllib.parse import quote as percent_encode

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response

from damask_ai.errors import quote
from damask_server.calls import MAX_BODY_BYTES, TOO_LARGE, CallError, Status

HTTP_STATUS: Final = {
    Status.INVALID_ARGUMENT: 400,
    Status.FAILED_PRECONDITION: 400,
    Status.UNAUTHENTICATED: 401,
    Status.PERMISSION_DENIED: 403,
    Status.NOT_FOUND: 404,
    Status.RESOURCE_EXHAUSTED: 429,
    Status.CANCELLED: 499,
    Status.UNIMPLEMENTED: 501,
    Status.UNAVAILABLE: 503,
    Status.DEADLINE_EXCEEDED: 504,
}
# Each message of a stream comes after a byte of flags and its length.
ENVELOPE: Final = struct.Struct(">BI")
COMPRESSED, END_OF_STREAM, TRAILERS = 1, 2, 128
GRPC_TIME_UNITS: Final = {"H": 3600, "M": 60, "S": 1, "m": 1e-3, "u": 1e-6, "n": 1e-9}
GZIP_WINDOW: Final = 16 + zlib.MAX_WBITS


def error_response(error: CallError, status: int | None = None) -> Response:
    headers = {"www-authenticate": "Bearer"} if error.code == Status.UNAUTHENTICATED else None
    return JSONResponse(_error_json(error), status or HTTP_STATUS.get(error.code, 500), headers)


def _error_json(error: CallError) -> dict[str, str]:
    return {"code": "canceled" if error.code == Status.CANCELLED else error.code.name.lower(), "message": str(error)}


class Connect:
    """A unary call of Connect: the body is the message, and an error has an HTTP status."""

    encoding_header = "content-encoding"

    def timeout(self, headers: Headers) -> float | None:
        if (timeout := headers.get("connect-timeout-ms")) is None:
            return None
        if not re.fullmatch("[0-9]{1,10}", timeout):
            raise CallError(Status.INVALID_ARGUMENT, f"Connect-Timeout-Ms: {quote(timeout)} is not a whole number")
        return int(timeout) / 1000

    def is_gzipped(self, headers: Headers) -> bool:
        encoding = headers.get(self.encoding_header, "identity").lower()
        if encoding not in ("identity", "gzip"):
            raise CallError(Status.UNIMPLEMENTED, f"{self.encoding_header}: this server reads only gzip and identity")
        return encoding == "gzip"

    def message(self, body: bytes, is_gzipped: bool) -> bytes:
        if not (is_gzipped and body):
            return body
        inflater = zlib.decompressobj(GZIP_WINDOW)
        try:
            message = inflater.decompress(body, MAX_BODY_BYTES + 1)
        except zlib.error:
            message = b""
        if len(message) > MAX_BODY_BYTES:
            raise CallError(Status.RESOURCE_EXHAUSTED, TOO_LARGE)
        if not inflater.eof or inflater.unused_data:
            raise CallError(Status.INVALID_ARGUMENT, f"{self.encoding_header}: the request is not one whole gzip file")
        return message


class ConnectStream(Connect):
    """Messages come in envelopes, the HTTP status is 200, and the last envelope says how the call ended."""

    encoding_header = "connect-content-encoding"

    def message(self, body: bytes, is_gzipped: bool) -> bytes:
        flags, length = ENVELOPE.unpack_from(body) if len(body) >= ENVELOPE.size else (None, None)
        if flags not in (0, COMPRESSED * is_gzipped) or length != len(body) - ENVELOPE.size:
            raise CallError(
                Status.INVALID_ARGUMENT,
                "a stream's request is a zero byte, its length in 4 bytes (big-endian), and then the message",
            )
        return super().message(body[ENVELOPE.size :], flags == COMPRESSED)

    def envelope(self, data: bytes, flags: int = 0) -> bytes:
        return ENVELOPE.pack(flags, len(data)) + data

    def ending(self, error: CallError | None) -> bytes:
        return self.envelope(json.dumps({"error": _error_json(error)} if error else {}).encode(), END_OF_STREAM)


class GrpcWeb(ConnectStream):
    """Even a unary call is a stream, and the last envelope holds gRPC's trailers."""

    encoding_header = "grpc-encoding"

    def timeout(self, headers: Headers) -> float | None:
        if (timeout := headers.get("grpc-timeout")) is None:
            return None
        if not re.fullmatch("[0-9]{1,8}[HMSmun]", timeout):
            raise CallError(Status.INVALID_ARGUMENT, f"grpc-timeout: {quote(timeout)} is not a number and a unit")
        return int(timeout[:-1]) * GRPC_TIME_UNITS[timeout[-1]]

    def ending(self, error: CallError | None) -> bytes:
        trailers = f"grpc-status: {error.code:d}\r\ngrpc-message: {percent_encode(str(error))}" if error else None
        return self.envelope(f"{trailers or 'grpc-status: 0'}\r\n".encode(), TRAILERS)


class GrpcWebText(GrpcWeb):
    """In base 64, for clients that can stream only text. Each piece may be padded by itself."""

    def message(self, body: bytes, is_gzipped: bool) -> bytes:
        try:
            pieces = [base64.b64decode(piece + b"==") for piece in body.replace(b"==", b"=").split(b"=", 1000)]
        except binascii.Error:
            raise CallError(Status.INVALID_ARGUMENT, "the request is not in base 64") from None
        return super().message(b"".join(pieces), is_gzipped)

    def envelope(self, data: bytes, flags: int = 0) -> bytes:
        return base64.b64encode(super().envelope(data, flags))


_GRPC_WEB: Final[dict[str, Connect]] = {
    f"application/{name}{codec}": dialect
    for name, dialect in (("grpc-web", GrpcWeb()), ("grpc-web-text", GrpcWebText()))
    for codec in ("", "+proto", "+json")
}
UNARY_DIALECTS: Final = {"application/json": Connect(), "application/proto": Connect(), **_GRPC_WEB}
STREAM_DIALECTS: Final[dict[str, Connect]] = {
    "application/connect+json": ConnectStream(),
    "application/connect+proto": ConnectStream(),
    **_GRPC_WEB,
}
"""By media type."""
