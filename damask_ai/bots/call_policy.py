"""What becomes of a call that fails: whether it is tried again, and what it raises.

`CLIENT` is for a program that trusts its server, and wants it to act as the local API does. `REMOTE_BOT` is for a
stranger's server in a game: a failure counts at once, and the error's type tells the arena which kind of forfeit it is.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from grpc import StatusCode

from damask_ai.errors import BotSpecError, IllegalActionError, NoDecisionError, PositionError

ChannelOptions = tuple[tuple[str, int | str], ...]

CONNECT_SECONDS: Final = 5.0
"""How long a remote bot's server has to accept a connection."""


class ServerBusyError(ConnectionError):
    """The server's queue is full, or no core came free before the deadline. A later call may succeed."""


@dataclass(frozen=True)
class Failure:
    address: str
    code: StatusCode
    details: str
    timeout: float
    token: str | None = field(repr=False)


@dataclass(frozen=True)
class Policy:
    options: ChannelOptions
    explain: Callable[[Failure], Exception]


# About 4 seconds in all. Every method is safe to repeat, since the server keeps nothing.
_RETRIES: Final = {
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "backoffMultiplier": 3,
    "maxBackoff": "3s",
    "retryableStatusCodes": ["UNAVAILABLE"],
}
_SERVICE_CONFIG: Final = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [{"name": [{"service": "damask_ai.v1.EngineService"}], "retryPolicy": _RETRIES}],
}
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
_REFUSALS: Final = (
    StatusCode.INVALID_ARGUMENT,
    StatusCode.NOT_FOUND,
    StatusCode.PERMISSION_DENIED,
    StatusCode.UNAUTHENTICATED,
    StatusCode.UNIMPLEMENTED,
)


def without_token(text: str, token: str | None) -> str:
    """A server may echo the token, and the arena stores and shows what a server says."""
    return text.replace(token, "***") if token else text


def _as_the_local_api(failure: Failure) -> Exception:
    """The error that a local call would raise, or else an `OSError`."""
    code, details = failure.code, failure.details
    if code == StatusCode.INVALID_ARGUMENT:
        return _ERRORS_BY_FIELD.get(re.split(r"\W", details)[0], ValueError)(details)
    if code == StatusCode.FAILED_PRECONDITION:
        return NoDecisionError(details)
    return _ERRORS.get(code, OSError)(f"{failure.address}: {code.name}: {details}")


def _as_the_servers_fault(failure: Failure) -> Exception:
    code, details, server = failure.code, without_token(failure.details, failure.token), failure.address
    if code == StatusCode.DEADLINE_EXCEEDED:
        return TimeoutError(f"no answer from {server} within {failure.timeout:g} s")
    if code == StatusCode.UNAVAILABLE:
        return ConnectionError(f"{server} cannot be reached: {details}")
    if code in _REFUSALS:
        return ValueError(f"{server} refused the call ({code.name}): {details}")
    return OSError(f"{server} failed ({code.name}): {details}")


CLIENT: Final = Policy(
    options=(
        ("grpc.service_config", json.dumps(_SERVICE_CONFIG)),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
    ),
    explain=_as_the_local_api,
)
REMOTE_BOT: Final = Policy(
    options=(("grpc.use_local_subchannel_pool", 1), ("grpc.min_reconnect_backoff_ms", int(CONNECT_SECONDS * 1e3))),
    explain=_as_the_servers_fault,
)
