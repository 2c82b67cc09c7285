"""What one call may spend on thinking, and what it has spent."""

import math
import time

from damask_ai.bots.spec import Spec
from damask_ai.search import threads
from damask_ai.search.ismcts import Search, StopFlag

# Of the time left in a turn. Later decisions inherit a tree, so the earlier ones get most.
DECISION_SHARE = 0.7


class Budget:
    def __init__(self, spec: Spec, *, seconds: float | None = None, stop: StopFlag | None = None) -> None:
        """`seconds` replaces the spec's `time`."""
        iterations = spec.number("iterations")
        self.iterations = None if iterations is None else int(iterations)
        self.seconds = (spec.number("time") or math.inf) if seconds is None else seconds
        self.threads = int(spec.number("threads") or 1)
        self.stop = stop or StopFlag()
        self.iterations_used = 0
        self.processor_seconds = 0.0
        self._started = math.nan

    def spend(self, search: Search, share: float = 1.0) -> None:
        """Searches one decision, with at most `share` of the time that is left."""
        self._run(search, share * (self.seconds - self._seconds_used()), self.threads)

    def _seconds_used(self) -> float:
        """The clock starts with the first search, so that neither a queue nor the loading of weights eats the time."""
        now = time.monotonic()
        if math.isnan(self._started):
            self._started = now
        return now - self._started

    def _run(self, search: Search, seconds: float, thread_count: int) -> None:
        before = search.iterations
        self.processor_seconds += threads.run(search, self.iterations, seconds, thread_count, self.stop)
        self.iterations_used += search.iterations - before
