"""The endings are worth what they claim, and a search cannot pass them by luck."""

import pytest

from tests.games.damask.endings import ENDINGS, action_values, best_first_actions
from tests.twins import damask as twin

each_ending = pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending.name)


@each_ending
def test_solver_finds_the_stated_value(ending):
    assert max(action_values(ending).values()) == ending.value


@each_ending
def test_few_actions_are_best(ending):
    assert 4 * len(best_first_actions(ending)) <= len(action_values(ending))


@each_ending
def test_ending_shows_only_what_its_mover_sees(ending):
    state = twin.read(ending.text)
    assert twin.view(state, twin.mover(state)) == state
