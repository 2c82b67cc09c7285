"""What a call may spend on thinking, and the one function that runs a search within that."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol, Self

from damask_ai.bots.levels import own_iterations
from damask_ai.bots.spec import BUDGET_KEYS, Spec
from damask_ai.search import threads
from damask_ai.search.ismcts import Search, StopFlag

# Of the time left in a turn. Later decisions inherit a tree, so the earlier ones get most.
DECISION_SHARE = 0.7


@dataclass(frozen=True, slots=True)
class Budget:
    iterations: int | None = None
    """For each search."""
    seconds: float = math.inf
    """For all the searches of one call."""
    threads: int = 1
    clock: float | None = None
    """The seconds that the seat had left for the game when the call began."""
    increment: float = 0

    @classmethod
    def of(cls, spec: Spec, clock: float | None = None) -> Self:
        """`clock` replaces the spec's."""
        has_budget = any(key in spec.given for key in BUDGET_KEYS)
        iterations = spec.number("iterations") or (None if has_budget else own_iterations(spec))
        clock = spec.number("clock") if clock is None else clock
        return cls(
            None if iterations is None else int(iterations),
            min(spec.number("time") or math.inf, math.inf if clock is None else clock),
            int(spec.number("threads") or 1),
            clock,
            spec.number("increment") or 0,
        )


class Clock(Protocol):
    """Gives the searches of one call their processor time, and keeps count of it."""

    def seconds_used(self) -> float: ...

    def seconds_left(self, budget: Budget) -> float: ...

    def run(self, search: Search, budget: Budget, seconds: float) -> None:
        """Searches for at most `seconds`. Even with no time left, a search gets the iteration that makes it usable."""

    def expire(self) -> None:
        """Notes that the time ended a search."""


class Stopwatch:
    """The clock of a caller that shares its cores with nobody."""

    def __init__(self, spent: float = 0) -> None:
        """`spent` is the part of the budget's time that is already gone."""
        self.iterations = 0
        self._spent = spent
        self._started: float | None = None

    def seconds_used(self) -> float:
        """It starts with the first search, so that the loading of weights does not eat the time."""
        return self._spent if self._started is None else self._spent + time.monotonic() - self._started

    def seconds_left(self, budget: Budget) -> float:
        return budget.seconds - self.seconds_used()

    def run(self, search: Search, budget: Budget, seconds: float) -> None:
        if self._started is None:
            self._started = time.monotonic()
        before = search.iterations
        threads.run(search, budget.iterations, seconds, budget.threads, StopFlag())
        self.iterations += search.iterations - before

    def expire(self) -> None:
        pass

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The block's time does not count."""
        began = time.monotonic()
        yield
        if self._started is not None:
            self._started += time.monotonic() - began


def run_search(search: Search, budget: Budget, clock: Clock, share: float = 1.0, interval: float = math.inf) -> bool:
    """Searches until the budget's iterations are done or `share` of its remaining time is gone, and returns False.

    If `interval` seconds pass first it returns True, and may be called again.
    """
    began, spent = clock.seconds_used(), 0.0
    allowed = share * clock.seconds_left(budget)
    while True:
        before = search.iterations
        clock.run(search, budget, min(allowed, interval) - spent)
        if search.iterations == budget.iterations:
            return False
        spent = clock.seconds_used() - began
        # A server's clock may shorten the time as its load changes.
        allowed = share * (spent + clock.seconds_left(budget))
        if spent >= allowed or search.iterations == before:
            clock.expire()
            return False
        if spent >= interval:
            return True
