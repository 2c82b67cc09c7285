import numpy as np
import pytest

from damask_ai.bots.networks import level_weights
from damask_ai.games.loading import read_history, start_history
from damask_ai.games.registry import find_game_type
from damask_ai.search.evaluation.network import HIDDEN_CEILING, Network, Sizes, layout, point_scale
from damask_ai.search.evaluation.weights import quantise, read_arrays, weights_in
from damask_ai.training import learner, sparse
from damask_ai.training.selfplay import self_play
from tests.command import ROOT
from tests.twins import damask as twin

NARROW = level_weights(find_game_type("damask"))
START = start_history("damask", {}).state


@pytest.fixture(scope="module")
def weights():
    return weights_in(read_arrays(NARROW), NARROW, "damask", START)


@pytest.fixture(scope="module")
def samples(weights):
    starts = [start_history("damask", {"players": players}).state for players in (1, 2, 3)]
    return self_play(Network(START, quantise(weights)), starts, 1, 0.7)


def summed_rows(rows, samples):
    return np.array([rows[sample["active"][: sample["count"]]].sum(axis=0) for sample in samples])


def value_outputs(weights, samples):
    wide = summed_rows(weights["value_rows"], samples).clip(0, HIDDEN_CEILING)
    return np.maximum(wide @ weights["dense"].T + weights["dense_bias"], 0) @ weights["heads"].T + weights["head_bias"]


def value_loss(weights, samples):
    to_come, log_spread = value_outputs(weights, samples).T
    against = np.exp((samples["margins"] / np.exp(log_spread)[:, None]).clip(-700, 700)).sum(axis=1)
    entropy = np.log1p(against) - (1 - samples["win"]) * np.log(against)
    squares = 0
    for errors in np.split(to_come - samples["to_come"], np.flatnonzero(samples["seat"] == 0)[1:]):
        shared = errors.mean() if len(errors) > 1 else 0
        squares += ((errors - shared) ** 2 + learner.SHARED_ERROR_WEIGHT * shared**2).sum()
    return squares / 2 / len(samples) + learner.WIN_LOSS_WEIGHT * entropy.mean()


def some_positions(values):
    """Four each of the games for one, two and three."""
    first_pair = np.argmax(values["seat"] == 1) - 1
    return np.concatenate([values[first_pair - 4 : first_pair + 8], values[-60:-48]])


def policy_loss(weights, samples):
    total = 0
    for sample, context in zip(samples, summed_rows(weights["context_rows"], samples), strict=True):
        hidden = context + weights["action_rows"][sample["actions"][: sample["listed"]]].sum(axis=1)
        logits = hidden.clip(0, HIDDEN_CEILING) @ weights["policy_head"]
        targets = sample["targets"][: sample["listed"]].astype(float)
        total += np.logaddexp.reduce(logits) - np.exp(targets - np.logaddexp.reduce(targets)) @ logits
    return total / len(samples)


@pytest.mark.parametrize("name", learner.VALUE_ARRAYS + learner.POLICY_ARRAYS)
def test_the_gradient_matches_finite_differences(weights, samples, name, monkeypatch):
    monkeypatch.setattr(learner, "LEAK", 0)
    pupil, is_value = learner.Learner(weights), name in learner.VALUE_ARRAYS
    batch = some_positions(samples[0]) if is_value else samples[1]
    (pupil.value_gradient if is_value else pupil.policy_gradient)(batch)
    exact = {key: array.astype(float) for key, array in weights.items()}
    direction = np.random.default_rng(1).normal(size=weights[name].shape)
    above, below = (
        (value_loss if is_value else policy_loss)(exact | {name: exact[name] + step * direction}, batch)
        for step in (1e-8, -1e-8)
    )
    assert (pupil.gradients[name] * direction).sum() == pytest.approx((above - below) / 2e-8, rel=0.03, abs=1e-4)


def test_a_pass_learns_every_position_once_with_its_seats_together(weights, samples, monkeypatch):
    def positions(values):
        return [each.tobytes() for each in np.split(values, np.flatnonzero(values["seat"] == 0)[1:])]

    pupil, seen = learner.Learner(weights), []
    monkeypatch.setattr(learner, "VALUE_MINIBATCH", 50)
    monkeypatch.setattr(pupil, "value_gradient", lambda batch: seen.extend(positions(batch)) or 0.0)
    pupil.learn(samples[0], samples[1], 0.001, np.random.default_rng(1))
    assert seen != positions(samples[0])
    assert sorted(seen) == sorted(positions(samples[0]))


def test_the_compiled_network_computes_what_the_learner_trains(weights, samples):
    """In a game for three, each sample holds the compiled network's margins; the scores so far are whole numbers."""
    trio = samples[0][-3 * 20 :]
    to_come = value_outputs(weights, trio)[:, 0].reshape(-1, 3) * point_scale(START)
    lead_so_far = trio["margins"][::3, 0] * point_scale(START) - (to_come[:, 1] - to_come[:, 0])
    assert np.abs(lead_so_far - lead_so_far.round()).max() < 0.1


def test_samples_hold_the_points_still_to_come(samples):
    values = samples[0]
    assert abs(values["to_come"][-1]) * point_scale(START) < 8 < values["to_come"][0] * point_scale(START)


@pytest.mark.random_games
@pytest.mark.parametrize("exploration", [None, 0.2], ids=["lookahead", "search"])
def test_self_play_is_repeatable_under_any_options(weights, exploration):
    network = Network(START, quantise(weights))
    starts = [start_history("damask", twin.odd_options(seed).keywords()).state for seed in range(40)]
    first, again = (self_play(network, starts, 1, 0.7, exploration) for _ in range(2))
    assert first[0].tobytes() == again[0].tobytes()
    assert first[1].tobytes() == again[1].tobytes()
    assert np.isfinite(first[0]["to_come"]).all()
    assert np.isfinite(first[1]["targets"]).all()


@pytest.mark.parametrize("width", [32, 96, 128, 288])
def test_rows_of_any_width_are_gathered_and_scattered(width):
    rng = np.random.default_rng(1)
    rows, changes = (rng.integers(9, size=(count, width)).astype(np.float32) for count in (4, 2))
    active, counts = np.array([[3, 1, 3], [0, 2, 1]], np.uint16), np.array([3, 2], np.uint16)
    uses = np.array([[0, 1, 0, 2], [1, 0, 1, 0]])
    assert (sparse.gather(rows, active, counts) == uses @ rows).all()
    expected = rows + uses.T @ changes
    sparse.scatter(rows, active, counts, changes)
    assert (rows == expected).all()


def test_a_widened_network_gives_the_same_outputs_and_its_new_units_learn(weights, samples):
    wide = learner.widened(weights, learner.random_weights(layout(START, Sizes(160, 48, 64)), 1))
    old, new = (Network(START, quantise(each)) for each in (weights, wide))
    state = read_history((ROOT / "examples/positions/midgame.txt").read_text(encoding="utf-8")).state
    assert new.judge(state) == old.judge(state)
    assert new.logits(state, state.legal_moves()) == old.logits(state, state.legal_moves())
    pupil = learner.Learner(wide)
    pupil.learn(samples[0], samples[1], 0.001, np.random.default_rng(1))
    for outgoing in (
        pupil.weights["dense"][:32, 128:],
        pupil.weights["heads"][:, 32:],
        pupil.weights["policy_head"][32:],
    ):
        assert np.abs(outgoing).mean() > 1e-4


def test_a_feature_outside_the_table_is_refused():
    with pytest.raises(ValueError, match="not one of the game's"):
        sparse.gather(np.zeros((4, 32), np.float32), np.array([[4]], np.uint16), np.array([1], np.uint16))
