"""What all bots from outside this project share: the check on their answers, and the making of turns from them."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Final

from damask_ai.errors import IllegalActionError, quote
from damask_ai.fastcore.state import State
from damask_ai.games.history import History

LONGEST_TURN: Final = 1_000
"""In moves. Where the rules let a seat go round in circles, an outside bot that does so forfeits."""


class Forfeit(OSError):
    """A bot cannot go on. The message is the cause."""


class OutsideBot(ABC):
    def __init__(self) -> None:
        self._steps: list[tuple[State, int]] = []

    @abstractmethod
    def ask(self, history: History, spent: float = 0) -> History:
        """A copy of `history` with the bot's actions, once `spent` seconds of its turn are gone."""

    def choose(self, history: History) -> int:
        """One action. The rest of the answer serves the next calls, for as long as the game follows it."""
        view = history.movers_view()
        if not self._steps or self._steps[0][0] != view:
            after, start = self.ask(history), len(history.moves)
            views = [state.hide(view.mover) for state in after.states[start:-1]]
            self._steps = list(zip(views, after.moves[start:], strict=True))
        return self._steps.pop(0)[1]

    def play_turn(self, history: History, push: Callable[[int], None]) -> list[int]:
        """As `Player.play_turn`. If `push` deals, the bot is asked again with the time that is left."""
        seat, began, spent = history.state.mover, time.monotonic(), 0.0
        played: list[int] = []
        while len(played) <= LONGEST_TURN:
            after = self.ask(history, spent)
            for move in after.moves[len(history.moves) :]:
                played.append(move)
                push(move)
            if after.state.turn_ended or history.state.mover != seat:
                return played
            spent = time.monotonic() - began
        raise Forfeit(f"endless turn: more than {LONGEST_TURN:,} moves")


def after_own_actions(history: History, actions: Sequence[str]) -> History:
    """A copy of `history` with the actions, which must be legal, and neither draws nor a part of another turn."""
    seat, start, after = history.state.mover, len(history.moves), history.copy()
    for previous, action in pairwise(["", *actions]):
        after.push(action, previous)
        if any(state.mover != seat or state.turn_ended for state in after.states[start + 1 : -1]):
            raise IllegalActionError(f"{quote(action)} is not legal: it is no longer this seat's move")
    if len(after.moves) == start:
        raise IllegalActionError("the answer has no action")
    return after
