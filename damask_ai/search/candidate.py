"""What a search has found out about each action at its root."""

import math
from typing import NamedTuple


class Means(NamedTuple):
    """The chief figures of one action, for the seat that searched."""

    samples: int
    win_chance: float
    lead: float


class Candidate(NamedTuple):
    action: int
    visits: int
    value: float
    prior: float
    samples: int
    """The iterations in the sums below: visits, less those kept from an earlier decision."""
    wins: float
    variance: float
    """Of `win_chance`."""
    leads: float
    scores: list[float]

    @property
    def win_chance(self) -> float:
        return self.wins / self.samples

    @property
    def uncertainty(self) -> float:
        """The standard error of `win_chance`, plus one even sample, so that agreement by luck is not 0."""
        return math.sqrt(self.variance + 0.25 / self.samples**2)


def ranked(candidates: list[Candidate]) -> list[Candidate]:
    """Best first: by value among those with at least half the most visits, then the rest by visits.

    The most visited action may be one whose value has only just begun to fall.
    """
    enough = max(1.0, max(candidate.visits for candidate in candidates) / 2)
    return sorted(candidates, key=lambda each: (min(each.visits, enough), each.value), reverse=True)
