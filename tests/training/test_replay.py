import numpy as np
import pytest

from damask_ai.training import tasks
from damask_ai.training.recipe import TASKS_PER_ROUND, Method
from damask_ai.training.replay import ReplayWindow


@pytest.mark.parametrize(
    ("method", "values", "policies"), [(Method.LOOKAHEAD, {5}, {5}), (Method.SEARCH, {4, 5}, {2, 3, 4, 5})]
)
def test_the_window_holds_the_last_rounds(method, values, policies):
    window = ReplayWindow(method)
    for number in range(6):
        samples = np.array([(number,)], [("round", "i4")])
        window.add([tasks.Batch(samples, samples, [])] * TASKS_PER_ROUND)
    assert set(window.values()["round"]) == values
    assert set(window.policies()["round"]) == policies
