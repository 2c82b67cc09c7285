"""What the referee asks of whoever fills a seat, and the built-in bots' answer."""

import functools
from abc import ABC, abstractmethod

from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.player import Player
from damask_ai.games.history import History

_parse_spec = functools.lru_cache(maxsize=256)(parse_spec)


class Forfeit(Exception):
    """An outside entrant cannot go on. The message is the cause."""


class Seat(ABC):
    """One entrant's bot, for one seat of one game."""

    def check(self, start: History) -> None:
        """Before a run, raises `Forfeit` if the entrant could play no game from `start`."""
        self.prepare()

    def prepare(self) -> None:  # noqa: B027
        """Gets ready for a game, off the clock, or raises `Forfeit`."""

    @abstractmethod
    def act(self, history: History, spent: float | None) -> None:
        """Adds at least one action to `history`, or raises `Forfeit`. Only `oracle` sees more than the mover.

        `spent` is the seconds that this seat has used of its turn, or None if only draws have come since it last acted.
        """

    def leave(self) -> None:  # noqa: B027
        """The game is over for this bot."""


class BuiltInSeat(Seat):
    def __init__(self, spec: str, seed: int) -> None:
        self._player = Player(_parse_spec(spec), seed)
        self._game_clock = GameClock(self._player.spec.given)

    def check(self, start: History) -> None:
        self._player.algorithm.check(start.game_type, start.state)

    def act(self, history: History, spent: float | None) -> None:
        if spent is not None:
            self._clock = Stopwatch(spent)
        with self._game_clock.running(history) as left:
            self._player.set_clock(None if left is None else left + self._clock.seconds_used())
            history.append(self._player.choose(history.game_type, self._player.view_of(history), self._clock))


def adopt(history: History, longer: History) -> None:
    for move in longer.moves[len(history.moves) :]:
        history.append(move)
