import copy
import pickle

import numpy as np
import pytest

import damask_ai
from damask_ai.games.registry import game_names

checks = pytest.importorskip("pettingzoo.test")
env = pytest.importorskip("damask_ai.adapters.pettingzoo").env

# PettingZoo advises against an observation with an action mask, except in the games of its own that it names.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each agent probably)")


def play(environment, seed):
    """Each agent's total reward, with random actions."""
    rng, totals = np.random.default_rng(1), {}
    environment.reset(seed=seed)
    for agent in environment.agent_iter():
        observation, reward, terminated, truncated, _ = environment.last()
        totals[agent] = totals.get(agent, 0) + reward
        environment.step(None if terminated or truncated else rng.choice(np.flatnonzero(observation["action_mask"])))
    return totals


@pytest.mark.parametrize("name", game_names())
def test_api_test_and_seed_test_pass(name):
    checks.api_test(env(name), num_cycles=200)
    checks.seed_test(lambda: env(name), num_cycles=50)


@pytest.mark.parametrize("keywords", [{"players": 1}, {"players": 3, "opponents": {1: "novice", 3: "greedy"}}])
def test_they_pass_alone_and_with_opponents(keywords):
    checks.api_test(env(**keywords), num_cycles=200)
    checks.seed_test(lambda: env(**keywords), num_cycles=50)


def test_a_level_beats_a_random_agent():
    environment = env(opponents={1: "club"})
    assert play(environment, 1) == {"seat_2": -1}
    assert environment.unwrapped.game.winners == [1]


def test_a_seed_deals_as_new_game_does_and_settles_later_resets():
    first, second = env(render_mode="ansi"), env(render_mode="ansi")
    for environment in (first, second):
        environment.reset(seed=7)
        assert environment.render() == str(damask_ai.new_game(seed=7))
        environment.reset()
    assert first.render() == second.render() != str(damask_ai.new_game(seed=7))


def test_only_the_mover_has_actions_and_an_illegal_one_changes_nothing():
    environment = env()
    environment.reset(seed=1)
    game = environment.unwrapped.game
    counts = {agent: environment.observe(agent)["action_mask"].sum() for agent in environment.agents}
    assert counts == {"seat_1": 0, "seat_2": 0} | {f"seat_{game.to_move}": len(game.legal_actions())}
    before = game.record()
    with pytest.raises(damask_ai.IllegalActionError, match="action 0 is not legal here"):
        environment.step(0)
    assert game.record() == before


@pytest.mark.parametrize(
    ("keywords", "complaint"),
    [
        ({"opponents": {0: "club"}}, "must be 1 to 2"),
        ({"opponents": {1: "club", 2: "club"}}, "none for an agent"),
        ({"opponents": {1: "clubb"}}, "unknown bot"),
        ({"render_mode": "rgb_array"}, "one of ansi, human"),
        ({"player": 2}, "did you mean players"),
    ],
)
def test_bad_input_is_named(keywords, complaint):
    with pytest.raises(ValueError, match=complaint):
        env(**keywords)


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda environment: pickle.loads(pickle.dumps(environment))])
def test_a_clone_plays_on_and_resets_as_the_original_does(name, clone):
    def step(environment, count):
        for _ in environment.agent_iter(count):
            observation, _, terminated, _, _ = environment.last()
            environment.step(None if terminated else observation["action_mask"].argmax())
        return environment.unwrapped.game.record()

    original = clone(env(name, opponents={2: "random"}, compact=True))
    original.reset(seed=3)
    step(original, 3)
    twin = clone(original)
    assert step(twin, 20) == step(original, 20)
    twin.reset()
    original.reset()
    assert step(twin, 5) == step(original, 5)


@pytest.mark.parametrize("name", game_names())
def test_api_test_passes_with_compact_observations(name):
    checks.api_test(env(name, compact=True), num_cycles=50)


def test_carcassonne_has_a_compact_observation_beside_the_full_one():
    shapes = [env("carcassonne", compact=each).observation_space("seat_1")["observation"].shape for each in (0, 1)]
    assert shapes == [(97_597,), (575,)]
