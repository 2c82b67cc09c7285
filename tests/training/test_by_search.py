"""Self-play by search, on tiny games whose values are known."""

import numpy as np
import pytest

from damask_ai.training.selfplay import self_play
from tests.search import tiny
from tests.search.tiny import end, seat

WIN_WEIGHT = 0.6
"""In a reward. The tiny games end with equal scores."""
EXPLORATION = 0.2


def play(start, games, logits=(), exploration=EXPLORATION):
    state = tiny.game(start)
    return self_play(tiny.network(state, logits), [state] * games, 1, 0.6, exploration)


def by_move(sample, field):
    return sample[field][: sample["listed"]][np.argsort(sample["actions"][: sample["listed"], 0])]


@pytest.mark.parametrize(("exploration", "favourite"), [(None, 0), (EXPLORATION, 1)], ids=["lookahead", "search"])
def test_only_a_search_teaches_the_policy_to_avoid_a_trap(exploration, favourite):
    trap = seat(1, end(1), end(0), estimate=3)
    _, policies, _ = play(seat(0, trap, end(0.5), end(0.1)), 100, exploration=exploration)
    assert {by_move(sample, "targets").argmax() for sample in policies if sample["listed"] == 3} == {favourite}


def test_a_deep_search_tries_sixteen_actions_and_completes_the_values_of_the_rest():
    """Halving 16 actions gives the last two 1 + 2 + 4 + 8 visits, so a value counts 50 + 15 times."""
    wins, logits = np.linspace(0, 1, 20) ** 2, np.arange(20) % 4 / 2
    _, policies, _ = play(seat(0, *map(end, wins)), 400, logits)
    assert 70 < len(policies) < 130
    for sample in policies:
        tried = sample["actions"][:16, 0] - 1
        values = np.full(20, np.average(wins[tried], weights=np.exp(logits[tried])))
        values[tried] = wins[tried]
        assert by_move(sample, "targets") == pytest.approx(logits + 65 * WIN_WEIGHT * values, abs=1e-3)


def test_the_first_action_tried_is_a_sample_of_the_prior():
    logits = np.array([0, 1, 2])
    _, policies, _ = play(seat(0, end(0), end(0), end(0)), 8000, logits)
    shares = np.bincount(policies["actions"][:, 0, 0])[1:] / len(policies)
    assert shares == pytest.approx(np.exp(logits) / np.exp(logits).sum(), abs=0.03)


def test_the_best_action_is_played_against_the_prior_and_exploring_costs_the_targets_nothing():
    values, _, _ = play(seat(1, seat(0, end(0.2), end(0.9), end(0.1), end(0.3))), 400, [3, 0, 3, 3])
    assert values["win"][::2] == pytest.approx([0.9] * 400)
