"""What the referee asks of whoever fills a seat, and the built-in bots' answer."""

import functools
import time
from abc import ABC, abstractmethod

from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.game_clock import GameClock, TimeControl, on_clock
from damask_ai.bots.outside import Forfeit as Forfeit
from damask_ai.bots.player import Player
from damask_ai.games.history import History

_parse_spec = functools.lru_cache(maxsize=256)(parse_spec)


class Seat(ABC):
    """One entrant's bot, for one seat of one game."""

    seed: int | None = None
    """The bot's own, if it has one."""
    unclocked = 0.0
    """The seconds of all calls to `act` that were not the bot's."""

    def check(self, start: History) -> None:
        """Before a run, raises `Forfeit` if the entrant could play no game from `start`."""
        self.prepare()

    def prepare(self) -> None:  # noqa: B027
        """Gets ready for a game, off the clock, or raises `Forfeit`."""

    def warm_up(self, start: History) -> None:  # noqa: B027
        """After `prepare`, loads or connects what the first decision would have to, so that no clock pays for it."""

    def stopwatch(self) -> float:
        """A time in seconds that stands still for whatever in `act` is not the bot's."""
        return time.perf_counter() - self.unclocked

    @abstractmethod
    def act(self, history: History, spent: float | None, left: float | None = None) -> None:
        """Adds at least one action to `history`, or raises `Forfeit`. Only `oracle` sees more than the mover.

        `spent` is the seconds that this seat has used of its turn, or None if only draws have come since it last acted.
        `left` is what its clock shows, if the game has one. It takes the place of the timeout.
        """

    def leave(self) -> None:  # noqa: B027
        """The game is over for this bot."""


class BuiltInSeat(Seat):
    def __init__(self, spec: str, seed: int, control: TimeControl | None = None) -> None:
        own = _parse_spec(spec)
        self.seed = seed
        self._player = Player(on_clock(own, *control) if control else own, seed)
        self._game_clock = GameClock(own.given)

    def check(self, start: History) -> None:
        self._player.algorithm.check(start.game_type, start.state)

    def warm_up(self, start: History) -> None:
        self._player.algorithm.load(start.game_type, start.state)

    def act(self, history: History, spent: float | None, left: float | None = None) -> None:
        if spent is not None:
            self._clock = Stopwatch(spent)
        with self._game_clock.running(history) as own:
            left = min((each for each in (left, own) if each is not None), default=None)
            self._player.set_clock(None if left is None else left + self._clock.seconds_used())
            history.append(self._player.choose(history.game_type, self._player.view_of(history), self._clock))


def adopt(history: History, longer: History) -> None:
    for move in longer.moves[len(history.moves) :]:
        history.append(move)
