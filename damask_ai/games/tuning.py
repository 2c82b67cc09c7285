"""The constants that suit the search to one game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from damask_ai.games.base import GameType


@dataclass(frozen=True)
class Inference:
    """Makes `master` weight its deals by the moves seen. That search needs constants of its own."""

    exploration: float
    confidence: float
    observers: bool
    """Whether the other seats decide in their own information sets."""


@dataclass(frozen=True)
class Tuning:
    """Each field before `inference` has the meaning of `GameType`'s member of that name."""

    exploration: Callable[[int], float]
    learned_exploration: float | None = None
    confidence: float = GameType.confidence
    levels: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    inference: Inference | None = None
    optimism: float = 0
    """By how much, in log odds, a learned search overrates its own seat's chances when there are two seats."""


def tuning_of(game: GameType) -> Tuning:
    """What the bots use. It comes from the released members, since a plug-in may override any one of them."""
    return replace(
        game.tuning if isinstance(game, Tuned) else Tuning(game.exploration),
        exploration=game.exploration,
        learned_exploration=game.learned_exploration(),
        confidence=game.confidence,
        levels=game.levels,
    )


class Tuned(GameType):
    """A game that states its tuning as one value, from which the released members follow."""

    tuning: ClassVar[Tuning]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "tuning" in vars(cls):
            cls.confidence, cls.levels = cls.tuning.confidence, cls.tuning.levels

    def exploration(self, seat_count: int) -> float:
        return self.tuning.exploration(seat_count)

    def learned_exploration(self) -> float | None:
        return self.tuning.learned_exploration
