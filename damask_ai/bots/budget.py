"""What one call may spend on thinking, and what it has spent."""

import math
import time

from damask_ai.bots.spec import Spec
from damask_ai.search import threads
from damask_ai.search.ismcts import Search, StopFlag

# Of the time left in a turn. Later decisions inherit a tree, so the earlier ones get most.
DECISION_SHARE = 0.7


class Budget:
    """Its clock starts with its first search, so that loading a bot's weights does not eat it."""

    def __init__(
        self, spec: Spec, *, seconds: float | None = None, cap: float = math.inf, stop: StopFlag | None = None
    ) -> None:
        """`seconds` replaces the spec's `time`. `cap` is a limit from outside, which cuts the budget short."""
        iterations = spec.number("iterations")
        self.iterations = None if iterations is None else int(iterations)
        self.seconds = (spec.number("time") or math.inf) if seconds is None else seconds
        self.threads = int(spec.number("threads") or 1)
        self.cap = cap
        self.stop = stop or StopFlag()
        self.iterations_used = 0
        self.cut_short = False
        self._started = time.monotonic()

    @property
    def seconds_used(self) -> float:
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        return min(self.seconds, self.cap) - self.seconds_used

    def spend(self, search: Search, share: float = 1.0) -> None:
        """Searches one decision, with at most `share` of the time that is left."""
        if not self.iterations_used:
            self._started = time.monotonic()
        before = search.iterations
        threads.run(search, self.iterations, share * self.seconds_left, self.threads, self.stop)
        self.iterations_used += search.iterations - before
        if search.iterations != self.iterations and (self.cap < self.seconds or self.stop.is_set()):
            self.cut_short = True
