import numpy as np
import pytest

from damask_ai.bots.networks import level_weights
from damask_ai.fastcore import probes
from damask_ai.games.loading import read_history, start_history
from damask_ai.games.registry import find_game_type
from damask_ai.search.evaluation import weights
from damask_ai.search.evaluation.network import Network
from damask_ai.training.recipe import Recipe
from damask_ai.training.trainer import Trainer
from tests.games.carcassonne.playing import PASS, SET_UPS, game_file, random_history

START = start_history("carcassonne", {}).state
FIRST_RELEASE = level_weights(find_game_type("carcassonne"))
FIRST_ADDED = probes.feature_counts(START)[0]
# The first added group: terrain and spaces, the fewest tiles that fit, the tiles that block, and two flags.
BLOCKING_SHAPE = (9, 8, 4, 4)


def states_before_draws(history):
    return [state for state in history.states if state.mover == -1]


def added(state, seat):
    return [each - FIRST_ADDED for each in probes.features(state, seat, grown=True) if each >= FIRST_ADDED]


def blocking(state, seat):
    """For each city, road and cloister of the seat: whether it is blocked, and whether some tile could block it."""
    found = [np.unravel_index(each, BLOCKING_SHAPE) for each in added(state, seat) if each < np.prod(BLOCKING_SHAPE)]
    return [(fitting == 0, blockers > 0) for _, fitting, blockers, _ in found]


def after_each_tile(state):
    for draw in state.legal_moves():
        if (drawn := state.after(draw)).mover >= 0:
            yield from (drawn.after(placement).after(PASS) for placement in drawn.legal_moves())


def test_a_feature_that_is_said_to_be_open_to_blocking_can_be_blocked():
    warnings = 0
    for seed in range(12):
        for state in states_before_draws(random_history(seed))[:-2]:
            found = blocking(state, 0)
            if any(is_open for _, is_open in found) and not any(is_blocked for is_blocked, _ in found):
                warnings += 1
                assert any(is_blocked for after in after_each_tile(state) for is_blocked, _ in blocking(after, 0))
    assert warnings > 20


def test_the_worth_of_a_small_city_is_seen_by_whoever_holds_one():
    def seen(moves):
        two, four = (read_history(game_file(moves, f"small-city-points: {points}")).state for points in (2, 4))
        return len(set(added(two, 0)) - set(added(four, 0)))

    assert seen("tile E, place 0 1 r2, follower c") == seen("tile E, place 0 1 r2, pass") + 1


def test_the_first_releases_weights_give_the_same_outputs_when_training_starts_from_them(tmp_path):
    old = weights.load_network(FIRST_RELEASE, "carcassonne", START)
    trainer = Trainer(Recipe("carcassonne", 500, 1, start=str(FIRST_RELEASE)), tmp_path / "mine.npz")
    first = trainer.progress.learner.weights
    assert len(first["value_rows"]) == probes.grown_feature_count(START) > FIRST_ADDED
    grown = Network(START, weights.quantise(first))
    for options in SET_UPS:
        for state in states_before_draws(random_history(1, **options)):
            assert grown.judge(state) == old.judge(state)


def test_a_file_states_the_version_of_its_features_and_must_have_its_rows(tmp_path):
    path, arrays = tmp_path / "mine.npz", weights.read_arrays(FIRST_RELEASE)
    old = weights.weights_in(arrays, FIRST_RELEASE, "carcassonne", START)
    ones = np.ones((probes.grown_feature_count(START) - FIRST_ADDED, 128), np.float32)
    judged = []
    for version, rows in (1, old["value_rows"]), (2, np.vstack([old["value_rows"], ones])):
        weights.save_weights(path, old | {"value_rows": rows}, "carcassonne", START)
        assert weights.read_arrays(path)["features"] == version
        judged.append(weights.load_network(path, "carcassonne", START).judge(START))
    assert weights.load_network(FIRST_RELEASE, "carcassonne", START).judge(START) == judged[0] != judged[1]
    for version, complaint in (2, "`value_rows` has the shape"), (3, "features is 3, but 1 or 2 is needed"):
        weights.write_arrays(path, arrays | {"features": np.array(version)})
        with pytest.raises(ValueError, match=complaint):
            weights.load_network(path, "carcassonne", START)
