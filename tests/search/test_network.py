import os
import subprocess
import sys

import numpy as np
import pytest

import damask_ai
from damask_ai.bots.networks import level_weights
from damask_ai.games.loading import read_history, start_history
from damask_ai.games.registry import BUILT_IN, find_game_type
from damask_ai.search.evaluation.network import HAS_VECTOR_PATH, UNIT, Network, Sizes, layout
from damask_ai.search.evaluation.weights import load_network, quantise, read_arrays, save_weights, write_arrays
from tests.command import COMMAND, ROOT
from tests.games.damask.endings import ENDINGS, best_first_actions
from tests.games.damask.random_games import random_positions
from tests.shared import outside_cases

SHIPPED = find_game_type("damask").weights
NARROW = level_weights(find_game_type("damask"))
START = start_history("damask", {}).state
needs_vectors = pytest.mark.skipif(not HAS_VECTOR_PATH, reason="this processor has no vector path")


def extreme_weights():
    """Large enough that the sums of rows wrap, and the layers after them are at their limits."""
    rng = np.random.default_rng(1)
    return quantise({name: rng.normal(0, 20, shape).astype(np.float32) for name, shape in layout(START).items()})


@needs_vectors
@pytest.mark.random_games
@pytest.mark.parametrize("weights", ["shipped", "extreme"])
def test_the_vector_path_and_the_portable_one_agree_exactly(weights):
    vector, portable = (
        load_network(SHIPPED, "damask", START, portable)
        if weights == "shipped"
        else Network(START, extreme_weights(), portable)
        for portable in (False, True)
    )
    for text in random_positions():
        state = read_history(text).state.determinize(1)
        scores, chances = vector.judge(state)
        assert (scores, chances) == portable.judge(state)
        assert np.isfinite(scores).all()
        assert state.seat_count == 1 or sum(chances) == pytest.approx(1)
        if state.mover >= 0:
            actions = state.search_actions() + state.legal_moves()
            assert vector.logits(state, actions) == portable.logits(state, actions)


def widened(arrays, sizes):
    """The same network, with its units last among others that do nothing."""
    wide = {name: np.zeros(shape, np.float32) for name, shape in layout(START, sizes).items()}
    for name, array in wide.items():
        array[tuple(slice(-length, None) for length in arrays[name].shape)] = arrays[name]
    return wide


@pytest.mark.parametrize("portable", [False, True])
@pytest.mark.parametrize("sizes", [Sizes(160, 48, 96), Sizes(256, 32, 64), Sizes(1024, 128, 256)], ids=str)
def test_a_file_gives_the_sizes_of_its_layers(tmp_path, sizes, portable):
    save_weights(tmp_path / "wide.npz", widened(read_arrays(NARROW), sizes), "damask", START)
    wide = load_network(tmp_path / "wide.npz", "damask", START, portable)
    usual = load_network(NARROW, "damask", START)
    state = read_history((ROOT / "examples/positions/midgame.txt").read_text(encoding="utf-8")).state
    assert (wide.sizes, usual.sizes) == (sizes, (128, 32, 32))
    assert wide.judge(state) == usual.judge(state)
    assert wide.logits(state, state.legal_moves()) == usual.logits(state, state.legal_moves())


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("name", ["dense", "policy_head"])
def test_weights_whose_sum_could_overflow_are_refused(tmp_path, name, sign):
    weights = widened(read_arrays(NARROW), Sizes(256, 32, 256))
    last_row = weights[name].reshape(-1, 256)[-1]
    last_row[:] = 2 * sign
    save_weights(tmp_path / "large.npz", weights, "damask", START)
    with pytest.raises(ValueError, match=f"large.npz: `{name}` could overflow: .* less than 512"):
        load_network(tmp_path / "large.npz", "damask", START)
    last_row[0] -= sign / UNIT
    Network(START, quantise(weights))


@needs_vectors
def test_a_whole_game_is_the_same_on_either_path():
    def signature(**variables):
        arguments = [*COMMAND, "bench", "--bot", "master:iterations=50", "--games", "1"]
        printed = subprocess.run(arguments, env=os.environ | variables, capture_output=True, text=True, check=True)
        return printed.stdout.split("signature")[1].split()[0]

    assert signature() == signature(DAMASK_AI_PORTABLE="1")


@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending.name)
def test_master_finds_the_best_ending(ending):
    action = damask_ai.Bot("master:iterations=20000", seed=1).choose(damask_ai.read(ending.text))
    assert str(action) in best_first_actions(ending)


@pytest.mark.parametrize("case", outside_cases("damask/tactics.json"))
def test_master_solves_the_outside_endings(case):
    action = damask_ai.Bot("master:iterations=20000", seed=1).choose(damask_ai.read(case["position"]))
    assert str(action) in case["best_first_actions"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_shipped_weights_are_small(name):
    assert sum(file.stat().st_size for file in find_game_type(name).weights.parent.glob("*.npz")) < 10_000_000


def with_nan(arrays):
    arrays["dense"][3, 5] = np.nan


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda arrays: arrays.update(game=np.array("silk")), "its game is silk, but damask is needed"),
        (lambda arrays: arrays.update(format=np.array(2)), "its format is 2, but 1 is needed"),
        (lambda arrays: arrays.update(features=np.array(9)), "version of the features is 9"),
        (lambda arrays: arrays.pop("format"), "not a file of damask-ai weights"),
        (lambda arrays: arrays.pop("heads"), "`heads` is missing"),
        (lambda arrays: arrays.update(value_rows=arrays["value_rows"][:-1]), "`value_rows` has the shape"),
        (lambda arrays: arrays.update(heads=arrays["heads"].astype(int)), "`heads` has the shape .* the type int"),
        (lambda arrays: arrays.update(value_rows=arrays["value_rows"][:, :100]), "the value layer has 100 units"),
        (lambda arrays: arrays.update(dense_bias=np.zeros(144)), "the dense layer has 144 units, .* 16 to 128"),
        (lambda arrays: arrays.update(policy_head=np.zeros(0)), "the policy layer has 0 units"),
        (lambda arrays: arrays.update(policy_head=np.zeros(64)), r"`context_rows` has the shape .*, 64\)"),
        (with_nan, "`dense` holds NaN"),
    ],
)
def test_unsuitable_weights_are_refused_by_name(tmp_path, damage, message):
    arrays = read_arrays(NARROW)
    damage(arrays)
    write_arrays(tmp_path / "bad.npz", arrays)
    with pytest.raises(damask_ai.BotSpecError, match=f"bad.npz: .*{message}"):
        damask_ai.Bot(f"club:weights={tmp_path / 'bad.npz'}").choose(damask_ai.new_game())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes(1000) + data[6000:],
        lambda data: b"game: damask\n",
    ],
    ids=["empty", "truncated", "zeroed", "text"],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, spoil):
    (tmp_path / "bad.npz").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(damask_ai.BotSpecError, match=r"bad\.npz: it is cut short, damaged or not a file of weights"):
        damask_ai.Bot(f"club:weights={tmp_path / 'bad.npz'}").choose(damask_ai.new_game())


def test_a_missing_file_is_refused_when_the_bot_is_made(tmp_path):
    with pytest.raises(damask_ai.BotSpecError, match=r"absent\.npz: No such file"):
        damask_ai.Bot(f"club:weights={tmp_path / 'absent.npz'}")


def test_pickles_are_never_loaded(tmp_path):
    np.savez(tmp_path / "pickled.npz", **read_arrays(SHIPPED), extra=np.array([sys.exit], dtype=object))
    with pytest.raises(ValueError, match="allow_pickle"):
        load_network(tmp_path / "pickled.npz", "damask", START)


def test_the_runners_up_of_a_hint_are_searched_too():
    plans = damask_ai.Bot("master:iterations=2000", seed=1).suggest(damask_ai.new_game(players=2, seed=1), top=3)
    assert min(plan.visits for plan in plans) >= 2000 // 20


def test_confidence_sharpens_the_stated_chance_and_leaves_play_alone(monkeypatch):
    def best():
        game = damask_ai.load(ROOT / "examples/positions/midgame.txt")
        return damask_ai.Bot("master:iterations=200", seed=1).suggest(game)[0]

    stated = best()
    monkeypatch.setattr(find_game_type("damask"), "confidence", 1.0)
    raw = best()
    assert (stated.actions, stated.visits, stated.lead) == (raw.actions, raw.visits, raw.lead)
    assert 0.5 < raw.win_chance < stated.win_chance < 1
