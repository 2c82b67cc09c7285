import copy
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import damask_ai
from damask_ai.games.registry import game_names
from tests.command import output

pyspiel = pytest.importorskip("pyspiel")
adapter = pytest.importorskip("damask_ai.adapters.openspiel")

every_game = pytest.mark.parametrize("name", game_names())


def load(name, **params):
    return pyspiel.load_game(f"damask_ai_{name.replace('-', '_')}", params)


def random_action(state, rng):
    if state.is_chance_node():
        return rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]
    return rng.choice(state.legal_actions())


def after_decisions(game, count, seed=1):
    """At a decision, unless the game ends first."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal() and (count or state.is_chance_node()):
        count -= not state.is_chance_node()
        state.apply_action(random_action(state, rng))
    return state


@every_game
def test_random_sim_test_passes(name):
    pyspiel.random_sim_test(load(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("players", [1, 3])
def test_random_sim_test_passes_with_options(players):
    game = load("damask", players=players, seasons=2, passes=1, favour_mix="K R fleur")
    assert game.num_players() == players
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_a_bad_parameter_is_named():
    with pytest.raises(ValueError, match="players: got 9, but it must be 1 to 4"):
        load("damask", players=9)


@every_game
def test_the_actions_are_the_games_own(name):
    state, rng = load(name).new_initial_state(), random.Random(2)
    game = damask_ai.read(f"game: {name}")
    while not state.is_terminal():
        actions = state.legal_actions()
        assert actions == sorted(set(actions))
        assert sorted(map(state.action_to_string, actions)) == sorted(map(str, game.legal_actions()))
        action = random_action(state, rng)
        game.push(state.action_to_string(action))
        state.apply_action(action)
    best = max(state.returns())
    assert [seat for seat, value in enumerate(state.returns(), 1) if value == best] == game.winners
    assert sum(state.returns()) == pytest.approx(0)


@every_game
def test_a_resampled_state_looks_the_same_to_its_player(name):
    state, sampler = after_decisions(load(name), 3), random.Random(3).random
    for player in range(state.num_players()):
        sample = state.resample_from_infostate(player, sampler)
        assert sample.information_state_string(player) == state.information_state_string(player)
        assert sample.observation_string(player) == state.observation_string(player)
        assert sample.observation_tensor(player) == state.observation_tensor(player)
        assert sample.current_player() == state.current_player()


def test_secrets_are_resampled_and_reach_nobody_else():
    state = after_decisions(load("damask"), 150)
    assert "favour ?" in state.information_state_string(0)
    samples = [state.resample_from_infostate(0, random.Random(seed).random) for seed in range(20)]
    assert len({sample.information_state_string(1) for sample in samples}) > 1
    assert len({tuple(sample.observation_tensor(1)) for sample in samples}) > 1
    # What is drawn from two states that seat 1 cannot tell apart is the same throughout.
    again = [each.resample_from_infostate(0, random.Random(0).random) for each in (state, *samples)]
    assert len({(each.information_state_string(1), str(each), tuple(each.history())) for each in again}) == 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))])
@pytest.mark.parametrize("is_resampled", [False, True])
def test_a_copy_is_equal_and_apart(duplicate, is_resampled):
    state = after_decisions(load("damask", players=3, favour_mix="K R fleur"), 60)
    state = state.resample_from_infostate(0, random.Random(1).random) if is_resampled else state

    def facts(each):
        return str(each), each.history(), each.legal_actions(), list(map(each.information_state_string, range(3)))

    before, twin = facts(state), duplicate(state)
    assert facts(twin) == before
    twin.apply_action(twin.legal_actions()[0])
    assert facts(state) == before != facts(twin)


def test_a_game_and_its_state_unpickle_in_another_process():
    game = load("damask", players=3)
    state = after_decisions(game, 10)
    script = "import pickle, sys; game, state = pickle.load(sys.stdin.buffer); print(game.num_players(), state)"
    result = subprocess.run([sys.executable, "-c", script], input=pickle.dumps((game, state)), capture_output=True)
    assert (result.returncode, result.stdout.decode()) == (0, f"3 {state}\n"), result.stderr


def test_an_illegal_action_changes_nothing():
    state = after_decisions(load("damask"), 0)
    before = state.history()
    with pytest.raises(ValueError, match="action 0 is not legal here"):
        state.apply_action(0)
    assert state.history() == before


@every_game
def test_our_bots_play_in_openspiels_own_loop(name):
    from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

    game = load(name)
    bots = [adapter.Bot("ismcts:iterations=10", seed) for seed in range(game.num_players())]
    assert sum(evaluate_bots(game.new_initial_state(), bots, np.random.RandomState(1))) == pytest.approx(0)


def test_a_level_beats_a_random_bot_in_the_compiled_loop():
    bots = [adapter.Bot("club", 1), pyspiel.make_uniform_random_bot(1, 1)]
    assert pyspiel.evaluate_bots(load("damask").new_initial_state(), bots, 1) == [1, -1]


def test_our_bot_refuses_a_game_that_is_not_ours():
    with pytest.raises(TypeError, match="not tic_tac_toe"):
        adapter.Bot("random").step(pyspiel.load_game("tic_tac_toe").new_initial_state())


@every_game
def test_their_ismcts_chooses_from_a_view(name):
    class Brief(adapter.Ismcts):
        seconds, simulations = 600, 8

    game = damask_ai.new_game(name, seed=1)
    assert Brief(1).choose(game.view(game.to_move)) in game.legal_actions()


def test_their_ismcts_enters_the_arena():
    from damask_ai.arena.running.entrants import read_entrant

    assert read_entrant("openspiel-ismcts").origin == "python"
    rules = ["-o", "seasons=2", "-o", "passes=1", "--games", 2, "--jobs", 1, "--seed", 1]
    report = output("match", "club", "bench.peer_damask:Helped", *rules, "--json")
    assert json.loads(report)["games"] == 2
    assert "crash" not in report
    assert "illegal" not in report


def test_a_switch_is_a_parameter_in_words():
    game = pyspiel.load_game("damask_ai_carcassonne(players=6,inns_cathedrals=on,small_city_points=4)")
    record = after_decisions(game, 4).trail.history().record()
    assert "inns-cathedrals: on" in record
    assert "small-city-points: 4" in record


def test_an_observer_can_be_compact():
    game = pyspiel.load_game("damask_ai_carcassonne")
    observer = game.make_py_observer(params={"compact": True})
    observer.set_from(game.new_initial_state(), 1)
    assert observer.tensor.shape == (575,)
    assert observer.tensor[:2].tolist() == [0, 1]
