"""The replay window: the samples of the last few rounds, which the learner passes over once a round."""

from collections import deque

import numpy as np

from damask_ai.training.learner import Samples
from damask_ai.training.recipe import TASKS_PER_ROUND, Method
from damask_ai.training.tasks import Batch

ROUNDS_KEPT = {Method.LOOKAHEAD: (1, 1), Method.SEARCH: (2, 4)}
"""For the value and for the policy. A sample is used again only where it costs much more to make than to learn."""


class ReplayWindow:
    def __init__(self, method: Method) -> None:
        self._values, self._policies = (deque[Samples](maxlen=kept * TASKS_PER_ROUND) for kept in ROUNDS_KEPT[method])

    def add(self, batches: list[Batch]) -> None:
        self._values.extend(batch.values for batch in batches)
        self._policies.extend(batch.policies for batch in batches)

    def values(self) -> Samples:
        return _joined(self._values)

    def policies(self) -> Samples:
        return _joined(self._policies)


def _joined(parts: deque[Samples]) -> Samples:
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
