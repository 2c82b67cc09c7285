"""How a weak level errs as a person does: it misjudges and overlooks moves, but plays none that makes no sense."""

import functools
import random
from collections.abc import Callable
from typing import Final, NamedTuple

from damask_ai.search.candidate import Candidate
from damask_ai.search.ismcts import Search

POINT_SCALE_REWARD: Final = 0.25
"""About what a lead of one point scale adds to a learned bot's reward."""
# The least prior of a sensible action, as a share of the highest one: as the bot's blurred eye sees them, as the
# policy does, and as the policy does among the actions that begin with the same step.
LEAST_BLURRED: Final = 0.2
LEAST_PRIOR: Final = 0.001
LEAST_AMONG_VARIANTS: Final = 0.25
CLEAR_GAIN: Final = 0.1
"""The reward by which the search must prefer any other action, for the bot to believe that it has found something."""


class Faults(NamedTuple):
    slack: float
    blur: float
    overlook: float
    breadth: int
    """How many iterations the level usually has."""


def pick_with_faults(search: Search, faults: Faults, seed: int) -> int:
    """The best sensible action that the bot notices, after a random bonus for each."""
    draw = random.Random(seed).random
    candidates = sorted(search.candidates(), key=lambda each: each.prior, reverse=True)
    tried = [each for each in candidates if each.visits]
    if not tried:
        return candidates[0].action
    first_step = functools.cache(lambda action: search.view.unfold(action)[0])
    sensible = _sensible(candidates, faults.blur, first_step)

    # 1. It overlooks ideas, each with all of its variants, but never the last one.
    noticed = sensible
    if faults.overlook:
        luck = {step: draw() for step in dict.fromkeys(first_step(each.action) for each in sensible)}
        least = min(faults.overlook, max(luck.values()))
        noticed = [each for each in sensible if luck[first_step(each.action)] >= least]

    # 2. It weighs those that the search has tried. Where a short search has tried few it guesses at more, since
    # otherwise less thought would leave it only the policy's favourite, which is a strong move.
    is_hasty = sum(each.visits for each in tried) < faults.breadth
    weighed = [each for place, each in enumerate(noticed) if each.visits or (is_hasty and place < faults.breadth)]
    guess = min(each.value for each in tried)

    # 3. It misjudges each by up to its slack.
    def judged(candidate: Candidate) -> float:
        return (candidate.value if candidate.visits else guess) + draw() * faults.slack * POINT_SCALE_REWARD

    value, choice = max((judged(each), each.action) for each in weighed or noticed[:1])
    find = max(tried, key=lambda each: each.value)
    return find.action if find not in sensible and find.value > value + CLEAR_GAIN else choice


def _sensible(candidates: list[Candidate], blur: float, first_step: Callable[[int], int]) -> list[Candidate]:
    """`candidates` come with the highest prior first, and that one is always sensible."""
    # Blur takes a root of the policy's priors, and so of their ratios.
    root = 1 / (1 + blur)
    least = candidates[0].prior * max(LEAST_BLURRED, LEAST_PRIOR**root)
    best_variants: dict[int, float] = {}
    return [
        each
        for each in candidates
        if each.prior >= least
        and each.prior >= LEAST_AMONG_VARIANTS**root * best_variants.setdefault(first_step(each.action), each.prior)
    ]
