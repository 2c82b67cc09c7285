"""A server as an entrant."""

import functools
import time
from dataclasses import replace
from typing import Final

from damask_ai.arena.running.entrants import Entrant
from damask_ai.arena.running.seats import Forfeit, Seat, adopt
from damask_ai.bots.call_policy import CONNECT_SECONDS
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.remote import Remote
from damask_ai.bots.remote_spec import parse_remote
from damask_ai.errors import IllegalActionError
from damask_ai.games.history import History

TRIAL_SECONDS: Final = CONNECT_SECONDS + 3
"""Long enough to tell a server that is not there from one that is slow."""


@functools.lru_cache(maxsize=64)
def _remote(entrant: Entrant) -> Remote:
    """Its connection serves all of this process's games."""
    return Remote(replace(parse_remote(entrant.spec), token=entrant.token))


class RemoteSeat(Seat):
    def __init__(self, entrant: Entrant, timeout: float) -> None:
        self._remote, self._timeout = _remote(entrant), timeout
        self._turn_began = 0.0
        self._clock = GameClock(self._remote.spec.keys)

    def check(self, start: History) -> None:
        """Asks for one turn, on a deal that is no part of the run. To play it badly or slowly is no bar."""
        start.deal(start.streams(0))
        try:
            self._remote.ask(start, timeout=TRIAL_SECONDS)
        except (ValueError, OSError) as reason:
            if isinstance(reason, ValueError | ConnectionError) and not isinstance(reason, IllegalActionError):
                raise Forfeit(str(reason)) from None

    def warm_up(self, start: History) -> None:
        self._remote.connect()

    def act(self, history: History, spent: float | None, left: float | None = None) -> None:
        if spent is None:
            spent = time.monotonic() - self._turn_began
        self._turn_began = time.monotonic() - spent
        try:
            adopt(history, self._remote.ask(history, spent, left or self._timeout, self._clock, left))
        except IllegalActionError as reason:
            raise Forfeit(f"illegal move: {reason}") from None
        except (ValueError, OSError) as reason:
            raise Forfeit(f"{'timeout' if isinstance(reason, TimeoutError) else 'crash'}: {reason}") from None
