"""What every call goes through, on either transport: the token, decoding, its handler, its status and its log line."""

import hmac
import re
import traceback
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from google.protobuf import message_factory
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode

from damask_ai.errors import NoDecisionError
from damask_ai.limits import MAX_FILE_BYTES
from damask_ai.v1 import engine_pb2
from damask_server.calls import Call, CallError
from damask_server.engine import Engine
from damask_server.scheduler import Scheduler
from damask_server.settings import Settings
from damask_server.telemetry import Telemetry

DESCRIPTOR = engine_pb2.DESCRIPTOR.services_by_name["EngineService"]
# A transport reads up to here, so that a request a little over the limit is told which field is at fault.
MAX_BODY_BYTES = 2 * MAX_FILE_BYTES
TOO_LARGE = f"the request is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"
# gRPC sends a status in a header, which clients cap at 8 KiB, and a character can take 12 bytes there.
LONGEST_MESSAGE = 600
# A stream whose reader takes nothing for this long is cancelled, since it holds a tree.
STALLED_SECONDS = 30
# Threads for cheap calls, and for refusals, while every place in the queue is taken.
SPARE_THREADS = 32

Decoder = Callable[[bytes, Message], None]


class Method(NamedTuple):
    name: str
    request_type: type[Message]
    streams: bool
    handler: Callable[[Any, Call], Any]


def decode_binary(body: bytes, request: Message) -> None:
    try:
        request.ParseFromString(body)
    except DecodeError:
        raise ValueError(f"the request is not a protobuf {request.DESCRIPTOR.name}") from None


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.scheduler = Scheduler(settings.cores, settings.queue)
        self.telemetry = Telemetry(self.scheduler, settings.log_calls)
        self.thread_count = settings.cores + settings.queue + SPARE_THREADS
        engine = Engine(settings, self.scheduler)
        self.methods = {
            method.name: Method(
                method.name,
                message_factory.GetMessageClass(method.input_type),
                method.server_streaming,
                getattr(engine, re.sub("(?<=.)(?=[A-Z])", "_", method.name).lower()),
            )
            for method in DESCRIPTOR.methods
        }

    def authorize(self, authorization: str) -> None:
        if self.settings.token is None:
            return
        scheme, _, token = authorization.partition(" ")
        matches = hmac.compare_digest(token.strip().encode(errors="replace"), self.settings.token.encode())
        if not matches or scheme.lower() != "bearer":
            raise CallError(StatusCode.UNAUTHENTICATED, "authorization: this server needs `Bearer` and its token")

    def replies(
        self, method: Method, call: Call, body: bytes, decode: Decoder = decode_binary
    ) -> Generator[Message, None, None]:
        """A method's one reply or its stream. It raises only `CallError`."""
        code, complaint = StatusCode.CANCELLED, ""
        try:
            self.authorize(call.authorization)
            call.check_cancelled()
            request = _read_request(method, body, decode)
            if method.streams:
                yield from method.handler(request, call)
            else:
                yield method.handler(request, call)
            code = StatusCode.OK
        except Exception as error:
            code, complaint = _status(error, call)
            raise CallError(code, complaint) from None
        finally:
            self.telemetry.record(method.name, call, code, complaint)


def _read_request(method: Method, body: bytes, decode: Decoder) -> Message:
    request = method.request_type()
    if len(body) > MAX_BODY_BYTES:
        raise CallError(StatusCode.RESOURCE_EXHAUSTED, TOO_LARGE)
    try:
        decode(body, request)
    except ValueError:
        if len(body) <= MAX_FILE_BYTES:
            raise
    if len(body) > MAX_FILE_BYTES:
        raise CallError(StatusCode.RESOURCE_EXHAUSTED, f"{_bulkiest_field(request)}: {TOO_LARGE}")
    return request


def _bulkiest_field(request: Message) -> str:
    """It weighs each field by clearing it."""
    sizes = {"request": 0}
    for field, _ in request.ListFields():
        before = request.ByteSize()
        request.ClearField(field.name)
        sizes[field.name] = before - request.ByteSize()
    return max(sizes, key=sizes.__getitem__)


def _status(error: Exception, call: Call) -> tuple[StatusCode, str]:
    if isinstance(error, CallError):
        return error.code, str(error)
    if isinstance(error, MemoryError):
        return StatusCode.RESOURCE_EXHAUSTED, "the server is out of memory; retry later"
    if isinstance(error, ValueError):
        code = StatusCode.FAILED_PRECONDITION if isinstance(error, NoDecisionError) else StatusCode.INVALID_ARGUMENT
        return code, str(error)[:LONGEST_MESSAGE].encode(errors="replace").decode()
    call.notes["traceback"] = traceback.format_exc()
    return StatusCode.INTERNAL, "the server has a bug; its log has the details"
