import itertools
import operator
import os
import time

import pytest

from damask_ai.arena.running.executor import open_executor


def slow_if_first(number):
    time.sleep(0.2 if number == 0 else 0)
    return number


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order_from_endless_tasks_and_errors_come_back(jobs):
    with open_executor(jobs) as executor:
        assert list(itertools.islice(executor.map(slow_if_first, itertools.count()), 30)) == list(range(30))
        with pytest.raises(ValueError, match="seven"):
            list(executor.map(int, ["seven"]))
        assert sorted(executor.as_completed(operator.neg, range(30))) == list(range(-29, 1))


def test_a_dead_worker_is_an_error_and_not_a_wait():
    with pytest.raises(OSError, match="worker process died"), open_executor(2) as executor:
        list(executor.map(os._exit, [1]))


def test_leaving_does_not_wait_for_running_tasks():
    with open_executor(2) as executor:
        assert next(executor.as_completed(time.sleep, [3600, 0])) is None
