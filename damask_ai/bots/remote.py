"""Calls a bot on another server. It is sent the mover's view as text, and nothing else of the game."""

from collections.abc import Sequence
from typing import Any

import grpc
from google.protobuf.message import Message

from damask_ai.bots.call_policy import CONNECT_SECONDS, REMOTE_BOT, without_token
from damask_ai.bots.connection import DEFAULT_TIMEOUT, Connection
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.http_connection import HttpConnection
from damask_ai.bots.outside import OutsideBot, after_own_actions
from damask_ai.bots.remote_spec import RemoteSpec
from damask_ai.games.history import History
from damask_ai.v1 import engine_pb2, engine_pb2_grpc


class Remote(OutsideBot):
    """A call raises `ValueError` if the server refuses it, `ConnectionError` if there is no server, `TimeoutError` if
    it is too slow, and `OSError` if it fails."""

    def __init__(self, spec: RemoteSpec, seed: int | None = None) -> None:
        super().__init__()
        self.spec = spec
        self._seed = seed if spec.seed is None else spec.seed
        self._connection = (
            HttpConnection(spec.address, spec.token, spec.ca)
            if spec.is_http
            else Connection(spec.address, spec.token, spec.ca or spec.tls, DEFAULT_TIMEOUT, REMOTE_BOT)
        )
        self._engine: engine_pb2_grpc.EngineServiceStub | None = None
        self._clock = GameClock(spec.keys)

    def connect(self) -> None:
        """Makes the connection that the next call would have to, if it can."""
        if isinstance(self._connection, Connection) and not self._engine:
            channel = self._connection.channel()
            check: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary("/grpc.health.v1.Health/Check")
            try:
                # Any answer will do, and unlike a wait for the channel, a call fails at once if nobody listens.
                check(b"", timeout=CONNECT_SECONDS)
            except grpc.RpcError as error:
                if error.code() == grpc.StatusCode.UNAVAILABLE:
                    return
            self._engine = engine_pb2_grpc.EngineServiceStub(channel)

    def ask(
        self,
        history: History,
        spent: float = 0,
        timeout: float | None = None,
        clock: GameClock | None = None,
        seconds_left: float | None = None,
    ) -> History:
        """A copy of `history` with the server's actions, if they are legal and all within the mover's turn.

        A caller that shares this object among games gives each its own `clock`, which is that of the spec's keys.
        `seconds_left` is what a referee's clock shows.
        """
        with (clock or self._clock).running(history) as left:
            request = engine_pb2.PlayTurnRequest(
                position=_view(history),
                bot=self.spec.servers_spec(spent, left),
                seat=history.state.mover + 1,
                seconds_left=seconds_left,
                seed=self._seed,
                form=engine_pb2.POSITION_FORM_NONE,
            )
            reply = self._call("PlayTurn", request, timeout)
        return after_own_actions(history, [without_token(action.text, self.spec.token) for action in reply.actions])

    def suggest(
        self, history: History, top: int, allow: Sequence[str], avoid: Sequence[str]
    ) -> Sequence[engine_pb2.Suggestion]:
        spec = self.spec.servers_spec(clock=self._clock.left(history))
        request = engine_pb2.SuggestMovesRequest(position=_view(history), bot=spec, seed=self._seed, top=top)
        request.allow.extend(engine_pb2.Action(text=text) for text in allow)
        request.avoid.extend(engine_pb2.Action(text=text) for text in avoid)
        reply: engine_pb2.SuggestMovesResponse = self._call("SuggestMoves", request, None)
        return reply.suggestions

    def _call(self, method: str, request: Message, timeout: float | None) -> Any:
        """Without a `timeout`, the server has the default one on top of the spec's `time` or `clock`."""
        timeout = timeout or DEFAULT_TIMEOUT + float(self.spec.keys.get("time", self.spec.keys.get("clock", 0)))
        if isinstance(self._connection, HttpConnection):
            return self._connection.call(method, request, getattr(engine_pb2, f"{method}Response")(), timeout)
        engine = self._engine = self._engine or engine_pb2_grpc.EngineServiceStub(self._connection.channel())
        try:
            with self._connection.explaining(timeout):
                return getattr(engine, method)(request, **self._connection.keywords(timeout))
        except (ValueError, OSError):
            # A channel that has failed waits ever longer before it tries again; a new one tries at once.
            self._engine = None
            raise


def _view(history: History) -> engine_pb2.Position:
    return engine_pb2.Position(text=history.view(history.movers_view().mover).untagged().record())
