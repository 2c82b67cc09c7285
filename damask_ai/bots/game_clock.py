"""Clocks for a whole game: a time control, and the clock that a bot keeps where no caller tells it what is left."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple, Self

from damask_ai.bots.catalogue import CLOCK, INCREMENT, ITERATIONS
from damask_ai.bots.levels import own_iterations
from damask_ai.bots.spec import BUDGET_KEYS, Spec
from damask_ai.errors import quote
from damask_ai.games.history import History


class TimeControl(NamedTuple):
    seconds: float
    """For each seat and game."""
    increment: float
    """Gained after each turn."""

    @classmethod
    def parse(cls, text: str) -> Self:
        seconds, plus, increment = text.partition("+")
        with suppress(ValueError):
            control = cls(float(CLOCK.parse(seconds)), float(INCREMENT.parse(increment)) if plus else 0.0)
            if control.seconds >= 0.001:
                return control
        raise ValueError(
            f"clock: got {quote(text)}, but it must be SECONDS or SECONDS+INCREMENT, as in 60+0.5, "
            f"with 0.001 to {CLOCK.bounds[1]:,.0f} seconds and an increment of 0 to {INCREMENT.bounds[1]:,}"
        )

    def __str__(self) -> str:
        return f"{self.seconds:.10g}+{self.increment:.10g}"


def on_clock(spec: Spec, seconds: float, increment: float | None = None) -> Spec:
    """`spec` for a seat that has `seconds` left. A level keeps its iterations, which are what make it that level."""
    given = {**spec.given, CLOCK.name: min(seconds, float(spec.given.get(CLOCK.name, seconds)))}
    if increment is not None:
        given.setdefault(INCREMENT.name, increment)
    if not any(key in spec.given for key in BUDGET_KEYS) and (iterations := own_iterations(spec)):
        given[ITERATIONS.name] = iterations
    return replace(spec, given=given)


class _Reading(NamedTuple):
    moves: int
    """How long the game was when the call began."""
    left: float
    """When the call ended."""


class GameClock:
    """Each seat has its own. If the game goes back, as after a take-back or in a new game, so does the clock."""

    def __init__(self, keys: Mapping[str, float | str], now: Callable[[], float] = time.perf_counter) -> None:
        """`keys` are those of a spec, which need not have a clock."""
        self._start = float(CLOCK.parse(str(keys[CLOCK.name]))) if CLOCK.name in keys else None
        self._increment = float(INCREMENT.parse(str(keys.get(INCREMENT.name, 0))))
        self._now = now
        self._readings: defaultdict[int, list[_Reading]] = defaultdict(list)

    def left(self, history: History) -> float | None:
        """The mover's seconds, or None without a clock."""
        if self._start is None:
            return None
        readings = self._readings_so_far(history)
        if not readings:
            return self._start
        is_new_turn = any(state.turn_ended for state in history.states[readings[-1].moves + 1 :])
        return min(readings[-1].left + self._increment * is_new_turn, CLOCK.bounds[1])

    @contextmanager
    def running(self, history: History) -> Iterator[float | None]:
        """Gives `left`, and charges the mover for the time that the block takes."""
        left, moves, began = self.left(history), len(history.moves), self._now()
        if left is None:
            yield None
            return
        readings = self._readings[history.state.mover] = self._readings_so_far(history)
        try:
            yield left
        finally:
            readings.append(_Reading(moves, max(0.0, left - (self._now() - began))))

    def _readings_so_far(self, history: History) -> list[_Reading]:
        readings, moves = self._readings[history.state.mover], len(history.moves)
        has_gone_back = readings and readings[-1].moves > moves
        return [each for each in readings if each.moves < moves] if has_gone_back else readings
