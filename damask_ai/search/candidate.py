"""What a search has found out about each action at its root."""

import math
from typing import Final, NamedTuple

TRUSTED_SHARES: Final = {"robust": 0.5, "visits": 1.0, "value": 0.0}
"""For each final rule, the share of the most visits that an action needs for its value to count."""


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


def ranked(candidates: list[Candidate], final: str = "robust") -> list[Candidate]:
    """Best first: by value among those with enough visits for the `final` rule, then the rest by visits.

    The most visited action may be one whose value has only just begun to fall.
    """
    enough = max(1.0, max(candidate.visits for candidate in candidates) * TRUSTED_SHARES[final])
    return sorted(candidates, key=lambda each: (min(each.visits, enough), each.value), reverse=True)
