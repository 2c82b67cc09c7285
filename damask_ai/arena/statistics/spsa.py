"""Simultaneous perturbation stochastic approximation, in the unit cube. It plays no games itself."""

import random
from collections.abc import Callable
from typing import Final

Point = list[float]

PERTURBATION: Final = 0.2
"""Of each range, at first. Games are noisy, so the two sides of a step must differ plainly."""
GAIN: Final = 0.6
"""The first step's length for a clean sweep, were there no warm-up."""
# The usual exponents for a finite run, and the usual warm-up: a tenth of the steps.
GAIN_DECAY: Final = 0.602
PERTURBATION_DECAY: Final = 0.101
WARM_UP: Final = 0.1


def maximise(start: Point, steps: int, duel: Callable[[Point, Point], float], rng: random.Random) -> Point:
    """`duel` gives a noisy measure, from -1 to 1, of how much better its first point is than its second.

    The result is the mean of the second half of the path, which has much less noise than its end.
    """
    point, path = start, []
    for step in range(1, steps + 1):
        signs = [rng.choice((-1, 1)) for _ in point]
        width = PERTURBATION / step**PERTURBATION_DECAY
        lead = duel(_moved(point, signs, width), _moved(point, signs, -width))
        gain = GAIN / (step + WARM_UP * steps) ** GAIN_DECAY
        point = _moved(point, signs, gain * lead * PERTURBATION / width)
        path.append(point)
    settled = path[steps // 2 :]
    return [sum(values) / len(settled) for values in zip(*settled, strict=True)]


def _moved(point: Point, signs: list[int], length: float) -> Point:
    return [min(1.0, max(0.0, value + sign * length)) for value, sign in zip(point, signs, strict=True)]
