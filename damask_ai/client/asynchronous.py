"""The client for asyncio. Each method is `blocking`'s, awaited; cancelling a task cancels its search."""

import os
from collections.abc import AsyncGenerator
from typing import Self

from damask_ai.bot import Suggestion
from damask_ai.bots.call_policy import CLIENT
from damask_ai.bots.connection import DEFAULT_ADDRESS, DEFAULT_TIMEOUT, Connection
from damask_ai.client.requests import Actions, Requests, Turn, suggestions
from damask_ai.game import Action, Game
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub


class AsyncClient:
    """As `Client`. Make it inside the event loop that will use it."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        token: str | None = None,
        tls: bool | str | os.PathLike[str] = False,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        self._connection = Connection(address, token, tls, timeout, CLIENT)
        self._channel = self._connection.async_channel()
        self._engine = EngineServiceStub(self._channel)

    def bot(self, spec: str | None = None, seed: int | None = None) -> "AsyncRemoteBot":
        return AsyncRemoteBot(self, Requests(spec, seed))

    async def bot_names(self) -> list[str]:
        with self._connection.explaining():
            reply = await self._engine.ListBots(pb.ListBotsRequest(), **self._connection.keywords())
        return [bot.name for bot in reply.bots]

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()


class AsyncRemoteBot:
    """As `RemoteBot`. Make one with `AsyncClient.bot`."""

    def __init__(self, client: AsyncClient, requests: Requests) -> None:
        self._engine, self._connection, self._requests = client._engine, client._connection, requests

    async def suggest(
        self, game: Game, top: int | None = None, *, allow: Actions = (), avoid: Actions = ()
    ) -> list[Suggestion]:
        request = pb.SuggestMovesRequest(**self._requests.question(game, top, allow, avoid))
        with self._connection.explaining():
            return suggestions((await self._engine.SuggestMoves(request, **self._connection.keywords())).suggestions)

    async def analyze(
        self, game: Game, top: int | None = None, *, allow: Actions = (), avoid: Actions = ()
    ) -> AsyncGenerator[list[Suggestion], None]:
        request = pb.AnalyzeRequest(**self._requests.question(game, top, allow, avoid))
        replies = self._engine.Analyze(request, **self._connection.keywords())
        try:
            with self._connection.explaining():
                async for reply in replies:
                    yield suggestions(reply.suggestions)
        finally:
            replies.cancel()

    async def review(self, game: Game) -> AsyncGenerator[pb.ReviewGameResponse, None]:
        replies = self._engine.ReviewGame(self._requests.review(game), **self._connection.keywords())
        try:
            with self._connection.explaining():
                async for reply in replies:
                    yield reply
        finally:
            replies.cancel()

    async def choose(self, game: Game) -> Action:
        with self._connection.explaining(), Turn(self._requests, game).asking() as request:
            reply = await self._engine.PlayTurn(request, **self._connection.keywords())
        return Action(reply.actions[0].text)

    async def play_turn(self, game: Game) -> list[Action]:
        turn = Turn(self._requests, game)
        with self._connection.explaining():
            while turn.goes_on:
                with turn.asking() as request:
                    turn.take(await self._engine.PlayTurn(request, **self._connection.keywords()))
        return turn.played
