import statistics

import pytest

import damask_ai
from damask_ai.bots.networks import network_for
from damask_ai.game import history_of
from damask_ai.review.luck import luck


def luck_and_lead(name, seed):
    game, bot = damask_ai.new_game(name, seed=seed), damask_ai.Bot("master:iterations=30", seed)
    while not game.is_over:
        bot.play_turn(game)
    history = history_of(game)
    own, other = history.state.standing()[0]
    return luck(history, range(len(history.moves)), network_for(history.game_type, history.state), 1)[0], own - other


@pytest.mark.parametrize("name", ["carcassonne", "shamash", "silk"])
def test_between_equal_players_a_point_of_luck_is_a_point_of_lead(name):
    lucks, leads = zip(*(luck_and_lead(name, seed) for seed in range(40)), strict=True)
    assert statistics.correlation(lucks, leads) > 0.5
    assert 0.6 < statistics.linear_regression(lucks, leads).slope < 1.4
