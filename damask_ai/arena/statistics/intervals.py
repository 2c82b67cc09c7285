"""Means and shares with 95% intervals, in constant memory. Each observation is one deal."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Final

Interval = tuple[float, float]

Z: Final = NormalDist().inv_cdf(0.975)
ELO_PER_NAT: Final = 400 / math.log(10)
# A few deals that happen to agree must not give a narrow interval, so the spread is reckoned as if there were
# this many more, each a coin toss.
PRIOR_DEALS: Final = 2


@dataclass
class Sample:
    """A running mean and sum of squared deviations (Welford's method)."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        before = self.mean or 0.0
        self.count += 1
        self.total += value
        self.squares += (value - before) * (value - self.total / self.count)

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    def mean_interval(self) -> Interval | None:
        """Student's interval; None until there is a spread to measure."""
        if self.count < 2 or self.squares < 1e-12:
            return None
        mean = self.total / self.count
        margin = student_quantile(self.count - 1) * math.sqrt(self.squares / (self.count - 1) / self.count)
        return mean - margin, mean + margin

    def share_interval(self) -> Interval:
        """For values from 0 to 1: Wilson's interval, for as many coin tosses as would have the spread that was seen."""
        if not self.count:
            return 0.0, 1.0
        share = min(1.0, self.total / self.count)
        tosses = self.count * (self.count * share * (1 - share) + PRIOR_DEALS / 4) / (self.squares + PRIOR_DEALS / 4)
        centre = (share * tosses + Z**2 / 2) / (tosses + Z**2)
        margin = Z * math.sqrt(tosses * share * (1 - share) + Z**2 / 4) / (tosses + Z**2)
        return 0.0 if share == 0 else centre - margin, 1.0 if share == 1 else centre + margin


def student_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t, within 0.005: a series in 1/freedom, so that a match needs no SciPy."""
    if freedom == 1:
        return math.tan(0.475 * math.pi)
    if freedom == 2:
        return 0.95 / math.sqrt(2 * 0.975 * 0.025)
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92_160,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def elo_of(share: float | None, rivals: int = 1) -> float | None:
    """The lead over each of `rivals` equal opponents that wins this share. None if it has no bound."""
    if share is None or not 0 < share < 1:
        return None
    return ELO_PER_NAT * math.log(rivals * share / (1 - share))


def share_of(elo: float, rivals: int = 1) -> float:
    return 1 / (1 + rivals * math.exp(-elo / ELO_PER_NAT))
