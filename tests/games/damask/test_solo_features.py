"""The features that only the solo game has, and the weights that use them."""

import numpy as np
import pytest

import damask_ai
from damask_ai.bots.networks import level_weights, solo_weights
from damask_ai.fastcore import probes
from damask_ai.fastcore.damask import rules
from damask_ai.games.loading import start_history
from damask_ai.games.registry import find_game_type
from damask_ai.search.evaluation.weights import read_arrays
from damask_ai.training.recipe import Recipe
from damask_ai.training.trainer import Trainer
from tests.regression.goldens import random_game

DAMASK = find_game_type("damask")
FIRST_ADDED = probes.feature_counts(start_history("damask", {}).state)[0]
# The first added group: the Guild's gap before and after its certain take, that take's waste, and whose turn is next.
CERTAIN_TAKE_SHAPE = (7, 6, 8, 2)


def added(state):
    return [each - FIRST_ADDED for each in probes.features(state, 0, grown=True) if each >= FIRST_ADDED]


def guilds_gap(position):
    return sum(5 - loom.first - loom.second for loom in position.guild.looms)


def test_the_forecast_of_the_guilds_next_take_comes_true():
    takes = 0
    for seed in range(10):
        history = random_game("damask", {"players": 1}, seed)
        for state, move, following in zip(history.states, history.moves, history.states[1:], strict=False):
            before, after = rules.unpack(state.data), rules.unpack(following.data)
            if DAMASK.notation(move) == "end" and (taken := len(before.wheel) - len(after.wheel)):
                gap, gap_after, waste, _ = np.unravel_index(added(state)[0], CERTAIN_TAKE_SHAPE)
                assert (gap, gap_after) == (guilds_gap(before), guilds_gap(after))
                assert waste == taken - (gap - gap_after)
                takes += 1
    assert takes > 50


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_with_rivals_has_none_of_them(players):
    assert not any(added(state) for state in random_game("damask", {"players": players}, 1).states if state.mover >= 0)


def test_master_plays_the_solo_weights_alone_and_the_levels_keep_theirs():
    game = damask_ai.new_game("damask", players=1, seed=1)

    def lead(name, weights=None):
        keys = f",weights={weights}" if weights else ""
        return damask_ai.Bot(f"{name}:iterations=20{keys}", seed=1).suggest(game, top=1)[0].lead

    assert lead("master") == lead("master", solo_weights(DAMASK, 1)) != lead("master", DAMASK.weights)
    assert lead("club") == lead("club", level_weights(DAMASK))


@pytest.mark.parametrize(("options", "file"), [({"players": "1"}, "solo-weights.npz"), ({}, "weights.npz")])
def test_training_starts_from_the_shipped_weights_that_master_plays(tmp_path, options, file):
    trainer = Trainer(Recipe("damask", 500, 1, options, start="shipped"), tmp_path / "mine.npz")
    shipped = read_arrays(DAMASK.weights.with_name(file))
    assert np.array_equal(trainer.progress.learner.weights["dense"], shipped["dense"])
