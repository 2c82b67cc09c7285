"""How a client reaches its server, and what it raises when a call fails."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

import grpc
from grpc import StatusCode

from damask_ai.errors import BotSpecError, IllegalActionError, NoDecisionError, PositionError, quote

DEFAULT_ADDRESS: Final = "127.0.0.1:50051"
DEFAULT_TIMEOUT: Final = 120.0

# About 4 seconds in all. Every method is safe to repeat, since the server keeps nothing.
RETRY_POLICY: Final = {
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "backoffMultiplier": 3,
    "maxBackoff": "3s",
    "retryableStatusCodes": ["UNAVAILABLE"],
}
SERVICE_CONFIG: Final = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [{"name": [{"service": "damask_ai.v1.EngineService"}], "retryPolicy": RETRY_POLICY}],
}
CHANNEL_OPTIONS: Final = (
    ("grpc.service_config", json.dumps(SERVICE_CONFIG)),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
)


class ServerBusyError(ConnectionError):
    """The server's queue is full, or no core came free before the deadline. A later call may succeed."""


_ERRORS: Final = {
    StatusCode.UNAVAILABLE: ConnectionError,
    StatusCode.RESOURCE_EXHAUSTED: ServerBusyError,
    StatusCode.DEADLINE_EXCEEDED: TimeoutError,
    StatusCode.UNAUTHENTICATED: PermissionError,
}
_ERRORS_BY_FIELD: Final = {
    "bot": BotSpecError,
    "position": PositionError,
    "allow": IllegalActionError,
    "avoid": IllegalActionError,
}


class Connection:
    def __init__(self, address: str, token: str | None, tls: bool | str | os.PathLike[str], timeout: float) -> None:
        if not re.fullmatch(r"\S+:[0-9]+", address) or address.startswith(("http://", "https://")):
            raise ValueError(f"the server's address {quote(address)} is not of the form HOST:PORT")
        if token is not None and not re.fullmatch("[!-~]+", token.strip()):
            raise ValueError("token: it must be one word of printable ASCII")
        if not 0 < timeout <= 86_400:
            raise ValueError(f"timeout: got {timeout}, but it must be above 0 and at most 86,400 seconds")
        self.address = address
        self.credentials = None
        if tls:
            self.credentials = grpc.ssl_channel_credentials(None if tls is True else Path(tls).read_bytes())
        metadata = (("authorization", f"Bearer {token.strip()}"),) if token else ()
        self.keywords: dict[str, Any] = {"timeout": timeout, "metadata": metadata}
        """For every call."""

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns a failed call into the error that a local one would raise, or else into an `OSError`."""
        try:
            yield
        except grpc.RpcError as error:
            code, details = error.code(), error.details() or ""
            if code == StatusCode.INVALID_ARGUMENT:
                raise _ERRORS_BY_FIELD.get(re.split(r"\W", details)[0], ValueError)(details) from None
            if code == StatusCode.FAILED_PRECONDITION:
                raise NoDecisionError(details) from None
            raise _ERRORS.get(code, OSError)(f"{self.address}: {code.name}: {details}") from None
