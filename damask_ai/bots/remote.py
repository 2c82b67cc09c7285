"""Calls a bot on another server. It is sent the mover's view as text, and nothing else of the game."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final

import grpc

from damask_ai.bots.outside import after_own_actions
from damask_ai.bots.remote_spec import RemoteSpec
from damask_ai.fastcore.state import State
from damask_ai.games.history import History
from damask_ai.v1 import engine_pb2, engine_pb2_grpc

CALL_SECONDS: Final = 120.0
"""Beyond the spec's `time`, unless the caller sets a timeout."""
CONNECT_SECONDS: Final = 5.0
_REFUSALS: Final = (
    grpc.StatusCode.INVALID_ARGUMENT,
    grpc.StatusCode.NOT_FOUND,
    grpc.StatusCode.PERMISSION_DENIED,
    grpc.StatusCode.UNAUTHENTICATED,
    grpc.StatusCode.UNIMPLEMENTED,
)


class Remote:
    """A call raises `ValueError` if the server refuses it, `ConnectionError` if there is no server, `TimeoutError` if
    it is too slow, and `OSError` if it fails."""

    def __init__(self, spec: RemoteSpec, seed: int | None = None) -> None:
        self.spec = spec
        self._seed = seed if spec.seed is None else spec.seed
        self._authorities = Path(spec.ca).read_bytes() if spec.ca else None
        self._channel: grpc.Channel | None = None
        self._steps: list[tuple[State, int]] = []

    def choose(self, history: History) -> int:
        """One action. The rest of the server's answer serves the next calls, for as long as the game follows it."""
        view = history.movers_view()
        if not self._steps or self._steps[0][0] != view:
            after, start = self.ask(history), len(history.moves)
            views = [state.hide(view.mover) for state in after.states[start:-1]]
            self._steps = list(zip(views, after.moves[start:], strict=True))
        return self._steps.pop(0)[1]

    def play_turn(self, history: History, push: Callable[[int], None]) -> list[int]:
        """As `Player.play_turn`. If `push` deals, the server is asked again with the time that is left."""
        seat, began, spent = history.state.mover, time.monotonic(), 0.0
        played: list[int] = []
        while True:
            after = self.ask(history, spent)
            for move in after.moves[len(history.moves) :]:
                played.append(move)
                push(move)
            if after.state.turn_ended or history.state.mover != seat:
                return played
            spent = time.monotonic() - began

    def ask(self, history: History, spent: float = 0, timeout: float | None = None) -> History:
        """A copy of `history` with the server's actions, if they are legal and all within the mover's turn."""
        request = engine_pb2.PlayTurnRequest(
            position=_view(history), bot=self.spec.servers_spec(spent), seed=self._seed
        )
        reply = self._call("PlayTurn", request, timeout)
        return after_own_actions(history, [self._without_token(action.text) for action in reply.actions])

    def suggest(self, history: History, top: int) -> Sequence[engine_pb2.Suggestion]:
        request = engine_pb2.SuggestMovesRequest(
            position=_view(history), bot=self.spec.servers_spec(), seed=self._seed, top=top
        )
        reply: engine_pb2.SuggestMovesResponse = self._call("SuggestMoves", request, None)
        return reply.suggestions

    def _call(self, method: str, request: object, timeout: float | None) -> Any:
        channel = self._channel = self._channel or self._connect()
        timeout = timeout or CALL_SECONDS + float(self.spec.keys.get("time", 0))
        metadata = [("authorization", f"Bearer {self.spec.token}")] if self.spec.token else []
        try:
            return getattr(engine_pb2_grpc.EngineServiceStub(channel), method)(request, timeout, metadata)
        except grpc.RpcError as error:
            # A channel that has failed waits ever longer before it tries again; a new one tries at once.
            self._channel = None
            raise self._explained(error, timeout) from None

    def _connect(self) -> grpc.Channel:
        options = [("grpc.use_local_subchannel_pool", 1), ("grpc.min_reconnect_backoff_ms", int(CONNECT_SECONDS * 1e3))]
        if self.spec.tls:
            return grpc.secure_channel(self.spec.address, grpc.ssl_channel_credentials(self._authorities), options)
        return grpc.insecure_channel(self.spec.address, options)

    def _explained(self, error: grpc.RpcError, timeout: float) -> Exception:
        code, details, server = error.code(), self._without_token(error.details() or ""), self.spec.address
        if code == grpc.StatusCode.DEADLINE_EXCEEDED:
            return TimeoutError(f"no answer from {server} within {timeout:g} s")
        if code == grpc.StatusCode.UNAVAILABLE:
            return ConnectionError(f"{server} cannot be reached: {details}")
        if code in _REFUSALS:
            return ValueError(f"{server} refused the call ({code.name}): {details}")
        return OSError(f"{server} failed ({code.name}): {details}")

    def _without_token(self, text: str) -> str:
        return text.replace(self.spec.token, "***") if self.spec.token else text


def _view(history: History) -> engine_pb2.Position:
    return engine_pb2.Position(text=history.view(history.movers_view().mover).record())
