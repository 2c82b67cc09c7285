"""Means and shares with 95% intervals, in constant memory. Each observation is one table's result on one deal."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Final

Interval = tuple[float, float]

Z: Final = NormalDist().inv_cdf(0.975)
ELO_PER_NAT: Final = 400 / math.log(10)
# A few deals that happen to agree must not give a narrow interval, so the spread is reckoned as if there were
# this many more, each a coin toss.
PRIOR_DEALS: Final = 2


@dataclass
class _Clusters:
    """Sums over the deals of an observation count n and a total t, from which their spread about any mean follows."""

    count: int = 0
    nn: float = 0.0
    nt: float = 0.0
    tt: float = 0.0
    _seed: int | None = None
    _open: tuple[int, float] = (0, 0.0)

    def add(self, value: float, seed: int | None) -> None:
        size, total = self._open if seed is not None and seed == self._seed else (0, 0.0)
        self.count += not size
        self.nn += 2 * size + 1
        self.nt += total + (size + 1) * value
        self.tt += (2 * total + value) * value
        if seed is not None:
            self._seed, self._open = seed, (size + 1, total + value)

    def squares(self, mean: float) -> float:
        return self.tt - 2 * mean * self.nt + mean**2 * self.nn


@dataclass
class Sample:
    """A running mean and sum of squared deviations (Welford's method)."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    _deals: _Clusters = field(default_factory=_Clusters)

    def add(self, value: float, deal_seed: int | None = None) -> None:
        """Values with the same seed may be correlated, and must be added with no other seed between them."""
        self._deals.add(value, deal_seed)
        before = self.mean or 0.0
        self.count += 1
        self.total += value
        self.squares += (value - before) * (value - self.total / self.count)

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    def _widened(self, squares: float) -> float:
        deals = self._deals
        if deals.count == self.count:
            return squares
        if deals.count == 1:
            return squares * self.count
        return allow_for_deals(squares, deals.squares(self.total / self.count), deals.count)

    def mean_interval(self) -> Interval | None:
        """Student's interval; None until there is a spread to measure."""
        if self._deals.count < 2 or self.squares < 1e-12:
            return None
        mean = self.total / self.count
        margin = student_quantile(self.count - 1) * math.sqrt(
            self._widened(self.squares) / (self.count - 1) / self.count
        )
        return mean - margin, mean + margin

    def share_interval(self) -> Interval:
        """For values from 0 to 1: Wilson's interval, for as many coin tosses as would have the spread that was seen."""
        if not self.count:
            return 0.0, 1.0
        share = min(1.0, self.total / self.count)
        squares = self._widened(self.squares + PRIOR_DEALS / 4)
        tosses = self.count * (self.count * share * (1 - share) + PRIOR_DEALS / 4) / squares
        centre = (share * tosses + Z**2 / 2) / (tosses + Z**2)
        margin = Z * math.sqrt(tosses * share * (1 - share) + Z**2 / 4) / (tosses + Z**2)
        return 0.0 if share == 0 else centre - margin, 1.0 if share == 1 else centre + margin


def allow_for_deals(by_table: float, by_deal: float, deals: int) -> float:
    """The variance to use where tables share two or more deals, from its estimates with each as the unit.

    Few deals give a noisy estimate, so it may only widen an interval, and what it adds has Satterthwaite's degrees
    of freedom.
    """
    by_deal *= deals / (deals - 1)
    if by_deal <= by_table:
        return by_table
    part, whole = math.modf((deals - 1) * (by_deal / (by_deal - by_table)) ** 2)
    quantile = (1 - part) * student_quantile(int(whole)) + part * student_quantile(int(whole) + 1)
    return by_deal * (quantile / Z) ** 2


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
