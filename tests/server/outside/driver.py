"""What every driver does."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from damask_ai.v1 import engine_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["EngineService"]


@dataclass
class Outcome:
    replies: list[dict]
    """In protobuf's JSON, with either style of name."""
    code: str = "OK"
    """As gRPC names it."""
    message: str = ""


class Driver(ABC):
    """For one thread at a time. Each call has a deadline of `PATIENCE`."""

    @abstractmethod
    def call(self, method: str, request: dict, token: str | None = None, cancel_after: float | None = None) -> Outcome:
        """`request` is protobuf's JSON. The call is cancelled if it still runs after `cancel_after` seconds."""

    def close(self) -> None:  # noqa: B027
        """Ends any connection that the driver keeps between calls."""


def streams(method):
    return SERVICE.methods_by_name[method].server_streaming


def headers(token):
    return {"authorization": f"Bearer {token}"} if token else {}
