"""A Python class, a program or a remote bot that the operator offers. It plays turns, as it would in the arena."""

import time
from collections.abc import Callable

from damask_ai.arena.running.entrants import read_entrant
from damask_ai.arena.running.referee import open_seat
from damask_ai.arena.running.seats import Forfeit
from damask_ai.bots.outside import LONGEST_TURN
from damask_ai.bots.python_class import START_SECONDS
from damask_ai.errors import BotSpecError
from damask_ai.games.history import History
from damask_server.calls import CallError, Status
from damask_server.workers.task import Task


class ExternalBot:
    def __init__(self, name: str, spec: str, max_seconds: float) -> None:
        self.name, self._max_seconds = name, max_seconds
        self._entrant = read_entrant(spec, name)
        seat = open_seat(self._entrant, 0, max_seconds)
        try:
            seat.prepare()
        except Forfeit as cause:
            raise BotSpecError(str(cause)) from None
        seat.leave()

    def play_turn(
        self, history: History, task: Task, push: Callable[[int], None], seed: int, left: float | None
    ) -> None:
        """As `Player.play_turn`. The cause of a failure goes to the log alone, since it may name files or hosts."""
        deadline = min(time.monotonic() + self._max_seconds, task.answer_by)
        seat = open_seat(self._entrant, seed, max(deadline - time.monotonic(), 0.001))
        mover, start = history.state.mover, len(history.moves)
        try:
            task.check_in(silence=START_SECONDS)
            seat.prepare()
            began = seat.stopwatch()
            while len(history.moves) - start < LONGEST_TURN and time.monotonic() < deadline:
                task.check_in(silence=self._max_seconds)
                trial = history.copy()
                # The bot is waited for as long as its clock shows, so that must be within the call's own limit.
                shown = None if left is None else min(left - seat.stopwatch() + began, deadline - time.monotonic())
                seat.act(trial, None, None if shown is None else max(shown, 0.001))
                for move in trial.moves[len(history.moves) :]:
                    push(move)
                if trial.state.turn_ended or history.state.mover != mover:
                    return
            raise Forfeit("timeout: the turn did not end")
        except Forfeit as cause:
            task.notes["cause"] = str(cause)
            raise CallError(Status.UNAVAILABLE, f"bot: {self.name} failed; the server's log says why") from None
        finally:
            seat.leave()
