"""Calls a remote bot's server with JSON over HTTP."""

import http.client
import json
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from typing import Any, Final, TypeVar
from urllib.parse import urlsplit

from google.protobuf import json_format
from google.protobuf.message import Message
from grpc import StatusCode

from damask_ai.bots.call_policy import CONNECT_SECONDS, REMOTE_BOT, Failure
from damask_ai.typed_forms import JSON_ERRORS

Reply = TypeVar("Reply", bound=Message)

SERVICE: Final = "damask_ai.v1.EngineService"
LONGEST_REPLY: Final = 4 << 20
_CODES: Final = {
    400: StatusCode.INVALID_ARGUMENT,
    401: StatusCode.UNAUTHENTICATED,
    403: StatusCode.PERMISSION_DENIED,
    404: StatusCode.NOT_FOUND,
    405: StatusCode.UNIMPLEMENTED,
    501: StatusCode.UNIMPLEMENTED,
    502: StatusCode.UNAVAILABLE,
    503: StatusCode.UNAVAILABLE,
    504: StatusCode.DEADLINE_EXCEEDED,
}


class HttpConnection:
    """Each call has a connection of its own, so a server with one thread can fill several seats."""

    def __init__(self, address: str, token: str | None, ca: str | None) -> None:
        self._address, self._url, self._token = address, urlsplit(address), token
        self._tls = ssl.create_default_context(cafile=ca) if self._url.scheme == "https" else None
        # A server of the first release refuses JSON with a field that it does not know.
        self._left_out = {"form"}

    def call(self, method: str, request: Message, reply: Reply, timeout: float) -> Reply:
        """Fills in `reply`, or raises what `REMOTE_BOT` makes of the failure."""
        fields = {key: each for key, each in json_format.MessageToDict(request).items() if key not in self._left_out}
        status, body = self._post(method, json.dumps(fields).encode(), timeout)
        if status == 400 and "secondsLeft" in fields and b"no field named" in body:
            self._left_out.add("secondsLeft")
            return self.call(method, request, reply, timeout)
        if status != 200:
            raise self._failure(_CODES.get(status, StatusCode.UNKNOWN), f"HTTP {status}: {_message(body)}", timeout)
        try:
            return json_format.Parse(body, reply, ignore_unknown_fields=True)
        except JSON_ERRORS as reason:
            raise self._failure(StatusCode.INTERNAL, f"its reply cannot be read: {reason}", timeout) from None

    def _post(self, method: str, body: bytes, timeout: float) -> tuple[int, bytes]:
        headers = {"Content-Type": "application/json", "Connect-Timeout-Ms": str(max(1, round(timeout * 1000)))}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        deadline, patience = time.monotonic() + timeout, min(timeout, CONNECT_SECONDS)
        connection = (
            http.client.HTTPSConnection(self._url.netloc, timeout=patience, context=self._tls)
            if self._tls
            else http.client.HTTPConnection(self._url.netloc, timeout=patience)
        )
        with closing(connection):
            try:
                connection.connect()
            except OSError as reason:
                raise self._failure(StatusCode.UNAVAILABLE, str(reason), timeout) from None
            # A socket's own timeout starts again with each byte, so a server could spin its reply out.
            connection.sock.settimeout(None)
            alarm = threading.Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
            alarm.start()
            try:
                connection.request("POST", f"{self._url.path.rstrip('/')}/{SERVICE}/{method}", body, headers)
                with connection.getresponse() as response:
                    outcome = response.status, response.read(LONGEST_REPLY)
            except (OSError, http.client.HTTPException) as reason:
                if time.monotonic() < deadline:
                    raise self._failure(StatusCode.UNAVAILABLE, f"no HTTP reply: {reason!r}", timeout) from None
                outcome = 0, b""
            finally:
                alarm.cancel()
        if time.monotonic() >= deadline:
            raise self._failure(StatusCode.DEADLINE_EXCEEDED, "", timeout)
        return outcome

    def _failure(self, code: StatusCode, details: str, timeout: float) -> Exception:
        return REMOTE_BOT.explain(Failure(self._address, code, details, timeout, self._token))


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _message(body: bytes) -> Any:
    try:
        return json.loads(body)["message"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return "the reply has no message"
