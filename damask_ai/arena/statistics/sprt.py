"""The generalized sequential probability ratio test, over deals, with bounds in logistic Elo.

Each hypothesis is the most likely distribution of a deal's result that has that hypothesis's mean.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal

from damask_ai.arena.statistics.intervals import share_of

Hypothesis = Literal["H0", "H1"]

LARGEST_ELO: Final = 1_000
# A lost and a won deal get this count until they are seen, so that every mean can be reached.
UNSEEN: Final = 1e-3


@dataclass(frozen=True)
class Sprt:
    elo0: float
    elo1: float
    alpha: float = 0.05
    """The chance of accepting H1 when the lead is `elo0`."""
    beta: float = 0.05
    """The chance of accepting H0 when the lead is `elo1`."""

    def __post_init__(self) -> None:
        if not -LARGEST_ELO <= self.elo0 < self.elo1 <= LARGEST_ELO:
            raise ValueError(
                f"--sprt: got {self.elo0:g} and {self.elo1:g}, "
                f"but ELO0 must be below ELO1, and both within {LARGEST_ELO:,} of 0"
            )
        for name, rate in (("alpha", self.alpha), ("beta", self.beta)):
            if not 0 < rate < 0.5:
                raise ValueError(f"--{name}: got {rate:g}, but it must be above 0 and below 0.5")

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, counts: Mapping[float, int], rivals: int = 1) -> float:
        """The log-likelihood ratio, from how many deals gave each share of the wins."""
        if not counts:
            return 0.0
        padded = {0.0: UNSEEN, 1.0: UNSEEN, **counts}
        return _likelihood_loss(padded, share_of(self.elo0, rivals)) - _likelihood_loss(
            padded, share_of(self.elo1, rivals)
        )

    def accepted(self, llr: float) -> Hypothesis | None:
        low, high = self.bounds
        return "H0" if llr <= low else "H1" if llr >= high else None


def _likelihood_loss(counts: Mapping[float, float], mean: float) -> float:
    """The log-likelihood that is lost by holding the distribution to `mean`.

    The best such distribution divides each frequency by 1 + tilt * (value - mean), for the one tilt that keeps
    their sum at 1. Newton's method finds it, kept by bisection inside the range where all stay positive.
    """
    gaps = [(value - mean, count) for value, count in counts.items()]
    low, high, tilt = -1 / (1 - mean), 1 / mean, 0.0
    for _ in range(100):
        slope = curvature = 0.0
        for gap, count in gaps:
            ratio = gap / (1 + tilt * gap)
            slope += count * ratio
            curvature += count * ratio * ratio
        if slope * slope < 1e-14 * curvature:
            break
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        tilt += slope / curvature
        if not low < tilt < high:
            tilt = (low + high) / 2
    return sum(count * math.log1p(tilt * gap) for gap, count in gaps)
