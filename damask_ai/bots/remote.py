"""Calls a bot on another server. It is sent the mover's view as text, and nothing else of the game."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from damask_ai.bots.call_policy import REMOTE_BOT, without_token
from damask_ai.bots.connection import DEFAULT_TIMEOUT, Connection
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.outside import after_own_actions
from damask_ai.bots.remote_spec import RemoteSpec
from damask_ai.fastcore.state import State
from damask_ai.games.history import History
from damask_ai.v1 import engine_pb2, engine_pb2_grpc


class Remote:
    """A call raises `ValueError` if the server refuses it, `ConnectionError` if there is no server, `TimeoutError` if
    it is too slow, and `OSError` if it fails."""

    def __init__(self, spec: RemoteSpec, seed: int | None = None) -> None:
        self.spec = spec
        self._seed = seed if spec.seed is None else spec.seed
        self._connection = Connection(spec.address, spec.token, spec.ca or spec.tls, DEFAULT_TIMEOUT, REMOTE_BOT)
        self._engine: engine_pb2_grpc.EngineServiceStub | None = None
        self._clock = GameClock(spec.keys)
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

    def ask(
        self, history: History, spent: float = 0, timeout: float | None = None, clock: GameClock | None = None
    ) -> History:
        """A copy of `history` with the server's actions, if they are legal and all within the mover's turn.

        A caller that shares this object among games gives each its own `clock`.
        """
        with (clock or self._clock).running(history) as left:
            request = engine_pb2.PlayTurnRequest(
                position=_view(history),
                bot=self.spec.servers_spec(spent, left),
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

    def _call(self, method: str, request: object, timeout: float | None) -> Any:
        """Without a `timeout`, the server has the default one on top of the spec's `time` or `clock`."""
        engine = self._engine = self._engine or engine_pb2_grpc.EngineServiceStub(self._connection.channel())
        timeout = timeout or DEFAULT_TIMEOUT + float(self.spec.keys.get("time", self.spec.keys.get("clock", 0)))
        try:
            with self._connection.explaining(timeout):
                return getattr(engine, method)(request, **self._connection.keywords(timeout))
        except (ValueError, OSError):
            # A channel that has failed waits ever longer before it tries again; a new one tries at once.
            self._engine = None
            raise


def _view(history: History) -> engine_pb2.Position:
    return engine_pb2.Position(text=history.view(history.movers_view().mover).untagged().record())
