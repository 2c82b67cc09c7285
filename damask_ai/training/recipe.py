"""What a training run is asked to do, and how its rates follow from that."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

GAMES_PER_TASK = 125
TASKS_PER_ROUND = 4
GAMES_PER_ROUND = GAMES_PER_TASK * TASKS_PER_ROUND
WARM_UP_ROUNDS = 4
FINAL_RATE = 0.02
"""Of the first."""


class Method(StrEnum):
    """How self-play chooses its moves."""

    LOOKAHEAD = "lookahead"
    SEARCH = "search"


@dataclass(frozen=True)
class Recipe:
    game: str
    games: int
    seed: int
    options: dict[str, str] = field(default_factory=dict)
    """They replace those of the game's own mix."""
    start: str | None = None
    """A file of weights to carry on from, or `shipped`; None starts from nothing."""
    rate: float = 0.002
    gates: int = 4
    gate_games: int = 1000
    method: Method = Method.LOOKAHEAD
    width: list[int] | None = None
    """The units in each layer, in the order of `Sizes`. None means those of `start`, or else the usual ones."""

    @property
    def rounds(self) -> int:
        return math.ceil(self.games / GAMES_PER_ROUND)

    def rate_at(self, done: int) -> float:
        """It rises briefly, and then falls in a straight line."""
        return self.rate * min(1, (done + 1) / WARM_UP_ROUNDS) * max(FINAL_RATE, 1 - done / self.rounds)

    def trace_at(self, done: int) -> float:
        """The lambda of TD(lambda). Real outcomes teach a new network fastest; later, its estimates are less noisy."""
        return 0.6 + (0 if self.start else 0.38 * math.exp(-done / 40))

    def is_gate(self, done: int) -> bool:
        return done * self.gates // self.rounds > (done - 1) * self.gates // self.rounds
