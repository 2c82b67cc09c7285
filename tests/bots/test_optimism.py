import itertools
import math
import statistics

import pytest

import damask_ai


@pytest.mark.parametrize("spec", ["master:iterations=100", "expert:iterations=100"])
def test_the_two_seats_of_asara_do_not_both_expect_to_win(spec):
    excess = []
    for seed in range(4):
        game, bot, stated = damask_ai.new_game("asara", seed=seed), damask_ai.Bot(spec, seed), []
        while seat := game.to_move:
            chance = bot.suggest(game, top=1)[0].win_chance
            if 0.05 < chance < 0.95:
                stated.append((seat, math.log(chance / (1 - chance))))
            bot.play_turn(game)
        excess += [(one + other) / 2 for (seat, one), (rival, other) in itertools.pairwise(stated) if seat != rival]
    assert abs(statistics.fmean(excess)) < 0.1
