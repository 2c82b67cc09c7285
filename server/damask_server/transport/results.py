"""The routes of `--results`. The operator names the database, and a request gives only a number."""

import asyncio
import functools
import re
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from damask_ai.arena.reports import served
from damask_ai.arena.running.processes import ProcessPool
from damask_ai.arena.running.store import open_store
from damask_ai.errors import quote
from damask_server.calls import CallError, Status
from damask_server.transport.access import check_token
from damask_server.transport.dialects import error_response
from damask_server.transport.page import FOLDER, HEADERS, file_route

MOST_WAITING = 256
# The standings read every game, so all who watch share one copy, which is renewed in this share of the time.
SHARE_OF_TIME = 0.2
LONGEST_PAUSE = 60.0


class _Reader:
    """A process that reads the database. On a thread, that work would take the GIL from the front."""

    def __init__(self) -> None:
        self._pool, self._waiting = ProcessPool(1), 0

    async def read(self, function: Callable[[Any], str | None], task: object) -> str | None:
        if self._waiting >= MOST_WAITING:
            raise CallError(Status.RESOURCE_EXHAUSTED, "too many are reading the results; retry")
        pool = self._pool
        self._waiting += 1
        try:
            answer: str | None = await asyncio.wrap_future(pool.submit(function, task))
            return answer
        except (OSError, ValueError) as reason:
            if isinstance(reason, ChildProcessError) and pool is self._pool:
                self._pool = ProcessPool(1)
            raise CallError(Status.UNAVAILABLE, f"the results cannot be read: {reason}") from None
        finally:
            self._waiting -= 1


class _Results:
    def __init__(self, db: Path) -> None:
        # Two, so that a game opens at once even while the standings of a long run are worked out.
        self._db, self._for_standings, self._for_games = db, _Reader(), _Reader()
        self._lock, self._due = asyncio.Lock(), 0.0
        self._standings: str | None = None

    async def standings(self, request: Request) -> str | None:
        async with self._lock:
            if (began := time.monotonic()) >= self._due:
                self._standings = await self._for_standings.read(served.standings, self._db)
                self._due = began + min(LONGEST_PAUSE, (time.monotonic() - began) / SHARE_OF_TIME)
            return self._standings

    async def games(self, request: Request) -> str | None:
        page = _number("page", request.query_params.get("page", "1"))
        return await self._for_games.read(served.games_page, (self._db, page))

    async def game(self, request: Request) -> str | None:
        return await self._for_games.read(served.game, (self._db, _number("game", request.path_params["number"])))


def results_routes(db: Path, token: str | None) -> list[Route]:
    """Raises a `ValueError` if `db` is no database of results."""
    with open_store(db):
        results = _Results(db)
    answers = {"standings": results.standings, "games": results.games, "games/{number}": results.game}
    return [
        file_route("/results", FOLDER / "results.html"),
        *(Route(f"/results/{path}", functools.partial(_respond, token, answer)) for path, answer in answers.items()),
    ]


async def _respond(token: str | None, answer: Callable[[Request], Awaitable[str | None]], request: Request) -> Response:
    try:
        check_token(token, request.headers.get("authorization", ""))
        with request.state.connection.serving():
            body = await answer(request)
        if body is None:
            raise CallError(Status.NOT_FOUND, "the results have no such game or page")
    except CallError as error:
        return error_response(error)
    return Response(body, media_type="application/json", headers=HEADERS | {"Cache-Control": "no-store"})


def _number(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", text):
        raise CallError(Status.INVALID_ARGUMENT, f"{name}: {quote(text)} is not a whole number of at most 15 digits")
    return int(text)
