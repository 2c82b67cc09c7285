"""What the solver finds."""

import math
from typing import NamedTuple

from damask_ai.search.candidate import Means


class Value(NamedTuple):
    """What the mover can expect from an action."""

    win: float
    lead: float

    def equals(self, other: "Value") -> bool:
        """But for rounding."""
        return math.dist(self, other) < 1e-5


class Solution(NamedTuple):
    best: int
    values: dict[int, Value]
    nodes: int

    @property
    def means(self) -> Means:
        """As a search would give them, with a sample for each node."""
        return Means(self.nodes, *self.values[self.best])

    def agrees_with(self, other: "Solution") -> bool:
        return all(value.equals(other.values[action]) for action, value in self.values.items())
