"""The client whose calls block."""

import os
from collections.abc import Generator
from typing import Self

from damask_ai.bot import Suggestion
from damask_ai.bots.call_policy import CLIENT
from damask_ai.bots.connection import DEFAULT_ADDRESS, DEFAULT_TIMEOUT, Connection
from damask_ai.client.requests import Actions, Requests, Turn, suggestions
from damask_ai.game import Action, Game
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub


class Client:
    """A connection to a server, which any number of threads may share."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        token: str | None = None,
        tls: bool | str | os.PathLike[str] = False,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        """`tls` is True, or a PEM file of authorities to trust. `timeout` is each call's deadline, in seconds."""
        self._connection = Connection(address, token, tls, timeout, CLIENT)
        self._channel = self._connection.channel()
        self._engine = EngineServiceStub(self._channel)

    def bot(self, spec: str | None = None, seed: int | None = None) -> "RemoteBot":
        """As `damask_ai.Bot`. The server checks the spec at the first call."""
        return RemoteBot(self, Requests(spec, seed))

    def bot_names(self) -> list[str]:
        with self._connection.explaining():
            return [bot.name for bot in self._engine.ListBots(pb.ListBotsRequest(), **self._connection.keywords()).bots]

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class RemoteBot:
    """A `damask_ai.Bot` that thinks on a server. Make one with `Client.bot`."""

    def __init__(self, client: Client, requests: Requests) -> None:
        self._engine, self._connection, self._requests = client._engine, client._connection, requests

    def suggest(
        self, game: Game, top: int | None = None, *, allow: Actions = (), avoid: Actions = ()
    ) -> list[Suggestion]:
        """The best plans that begin with one of `allow`, if it is given, and with none of `avoid`."""
        request = pb.SuggestMovesRequest(**self._requests.question(game, top, allow, avoid))
        with self._connection.explaining():
            return suggestions(self._engine.SuggestMoves(request, **self._connection.keywords()).suggestions)

    def analyze(
        self, game: Game, top: int | None = None, *, allow: Actions = (), avoid: Actions = ()
    ) -> Generator[list[Suggestion], None, None]:
        """As `suggest`, again and again as the search goes on. Leaving the loop cancels it."""
        request = pb.AnalyzeRequest(**self._requests.question(game, top, allow, avoid))
        replies = self._engine.Analyze(request, **self._connection.keywords())
        try:
            with self._connection.explaining():
                for reply in replies:
                    yield suggestions(reply.suggestions)
        finally:
            replies.cancel()

    def review(self, game: Game) -> Generator[pb.ReviewGameResponse, None, None]:
        """The protocol's reply for each turn. It sends all that `game` holds, so give it a view to keep secrets."""
        replies = self._engine.ReviewGame(self._requests.review(game), **self._connection.keywords())
        try:
            with self._connection.explaining():
                yield from replies
        finally:
            replies.cancel()

    def choose(self, game: Game) -> Action:
        """The next action, without making it."""
        with self._connection.explaining(), Turn(self._requests, game).asking() as request:
            reply = self._engine.PlayTurn(request, **self._connection.keywords())
        return Action(reply.actions[0].text)

    def play_turn(self, game: Game) -> list[Action]:
        """Pushes actions until the turn ends or a draw or another seat is awaited, and returns them."""
        turn = Turn(self._requests, game)
        with self._connection.explaining():
            while turn.goes_on:
                with turn.asking() as request:
                    turn.take(self._engine.PlayTurn(request, **self._connection.keywords()))
        return turn.played
