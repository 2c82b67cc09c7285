"""What programs and Python classes share: each fills one seat of one game, from a process of its own."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Final

from damask_ai.bots.child import Child
from damask_ai.bots.outside import after_own_actions
from damask_ai.errors import IllegalActionError
from damask_ai.games.history import History
from damask_ai.seeds import derive_seed

SEED_BITS: Final = 31
"""Every generator takes a seed this short, and it is too short to single out the run's seed of 53 bits."""


class ProcessPlayer(ABC):
    """A method that raises `Forfeit` has ended the process."""

    def __init__(self, seed: int) -> None:
        self.seed: int | None = derive_seed(seed, "outside bot") >> (64 - SEED_BITS)
        """Its own, from which the caller's cannot be worked out. None once it is known that the bot takes none."""
        self.unclocked = 0.0
        """The seconds of all calls to `ask` that went to our own work, or to the process's start."""
        self._child: Child | None = None
        self._seen: History | None = None
        self._witnessed = 0

    def check(self) -> None:
        """Raises `Forfeit` if it could play no game."""
        self.start()

    @abstractmethod
    def start(self) -> None: ...

    def warm_up(self, history: History) -> None:  # noqa: B027
        """Loads what the first decision would have to."""

    @abstractmethod
    def close(self) -> None: ...

    def ask(self, history: History, seconds: float) -> History:
        """A copy of `history` with the bot's actions. Each call's game must follow on from the last one's."""
        assert self._child, "it has been started"
        began, thought = time.perf_counter(), 0.0
        try:
            question = self._question(self._view(history), seconds)
            asked = time.perf_counter()
            try:
                line = self._child.answer(question, seconds)
            finally:
                thought = time.perf_counter() - asked
            try:
                return after_own_actions(history, self._actions(line))
            except IllegalActionError as reason:
                self._child.fail(f"illegal move: {reason}")
        except BaseException:
            self._abandon()
            raise
        finally:
            self.unclocked += time.perf_counter() - began - thought

    @abstractmethod
    def _question(self, view: History, seconds: float) -> bytes:
        """What is left to send once the bot's time is running."""

    @abstractmethod
    def _actions(self, line: str) -> Sequence[str]: ...

    def _abandon(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()

    def _view(self, history: History) -> History:
        """As `History.view`, without the names. Only the moves since the last call are gone through."""
        seat, known = history.state.mover, self._witnessed
        seen = self._seen = self._seen or History(history.game_type, history.states[0].hide(seat))
        for state, move in zip(history.states[known:], history.moves[known:], strict=False):
            for witnessed in state.witness(move, seat):
                seen.append(witnessed)
        self._witnessed = len(history.moves)
        return seen
