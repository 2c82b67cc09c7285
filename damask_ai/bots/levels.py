"""The settings of the levels below `master`, and of the dial `skill`, which runs through them."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from damask_ai.bots.spec import Spec
from damask_ai.games.base import GameType
from damask_ai.games.tuning import tuning_of


class Level(NamedTuple):
    """The fields are keys. A game may give a level other values of all but `iterations`."""

    iterations: int
    slack: float = 0
    blur: float = 0
    forget: float = 0
    overlook: float = 0


LEVELS: Final = {
    "beginner": Level(10, slack=4, blur=2, forget=1, overlook=0.6),
    "novice": Level(10, slack=1.2, forget=0.8, overlook=0.08),
    "casual": Level(20, slack=0.35, forget=0.15, overlook=0.08),
    "club": Level(100, slack=0.08, forget=0.05),
    "expert": Level(1000),
}
"""Weakest first."""
DIAL_STEPS: Final = 5
"""From one of the levels to the next."""
DIAL_TOP: Final = DIAL_STEPS * (len(LEVELS) - 1)


def own_iterations(spec: Spec) -> int | None:
    """Those of the spec's level, whatever budget the spec gives. On the dial they grow by a constant factor."""
    weights = _blend(spec)
    iterations = 1.0
    for name, weight in weights.items():
        iterations *= LEVELS[name].iterations ** weight
    return round(iterations) if weights else None


def handicap(spec: Spec, game_type: GameType, key: str) -> float:
    """The spec's value, or else the game's for this level, or else the level's own."""
    if key in spec.given:
        return float(spec.given[key])
    games_own = tuning_of(game_type).levels
    return sum(
        weight * games_own.get(name, {}).get(key, getattr(LEVELS[name], key) if name in LEVELS else 0)
        for name, weight in (_blend(spec) or {spec.bot_type.name: 1}).items()
    )


def _blend(spec: Spec) -> Mapping[str, float]:
    """The levels that the spec lies between, each with its weight; none for any other bot."""
    if (dial := spec.number("level")) is None:
        return {spec.bot_type.name: 1} if spec.bot_type.name in LEVELS else {}
    below, steps = divmod(int(dial), DIAL_STEPS)
    return dict(zip(list(LEVELS)[below:], (1 - steps / DIAL_STEPS, steps / DIAL_STEPS), strict=False))
