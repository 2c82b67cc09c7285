"""The weak levels and the dial. `bench/levels.py` measures their strength."""

import pytest

import damask_ai
from damask_ai.arena.running import entrants
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import play_match
from damask_ai.bots.budget import Budget
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.levels import DIAL_STEPS, DIAL_TOP, LEVELS, handicap
from damask_ai.bots.networks import level_weights
from damask_ai.games.registry import BUILT_IN, find_game_type

HANDICAPS = ("slack", "blur", "forget", "overlook")


def settings(text, name):
    spec = parse_spec(text)
    return [Budget.of(spec).iterations, *(handicap(spec, find_game_type(name), key) for key in HANDICAPS)]


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_dial_passes_through_the_levels_in_steps_that_all_differ(name):
    dial = [settings(f"skill:level={level}", name) for level in range(DIAL_TOP + 1)]
    assert dial[::DIAL_STEPS] == [settings(level, name) for level in LEVELS]
    assert len(set(map(tuple, dial))) == len(dial)
    for column in zip(*dial, strict=True):
        for level, value in enumerate(column[:-1]):
            ends = column[level - level % DIAL_STEPS :: DIAL_STEPS][:2]
            assert min(ends) - 1e-9 <= value <= max(ends) + 1e-9


def test_a_spec_overrides_the_dial():
    assert settings("skill:level=3,time=1,slack=0.5", "damask")[:2] == [None, 0.5]


def test_one_iteration_is_weaker_than_novice():
    result = play_match("novice:iterations=1", "novice", games=100, seed=1, game="shamash", executor=Executor())
    assert result.share < 0.5


@pytest.mark.parametrize("bot", ["beginner", "novice", "casual", "club", "skill:level=7"])
def test_no_level_opens_with_the_big_follower_on_a_cloister(bot):
    endings = []
    for seed in range(400):
        game = damask_ai.new_game("carcassonne", seed=seed, inns_cathedrals="on")
        endings.append(str(damask_ai.Bot(bot, seed).play_turn(game)[-1]))
    assert "follower m" in endings
    assert "big m" not in endings


@pytest.mark.parametrize(("name", "origin"), [("beginner", "python"), ("skill", "python"), ("novice", "built-in")])
def test_an_installed_bot_keeps_a_name_that_the_first_release_left_free(monkeypatch, name, origin):
    assert entrants.read_entrant(name).origin == "built-in"
    monkeypatch.setattr("damask_ai.bots.process_spec.installed_bots", lambda: {name: "mine:Bot"})
    assert entrants.read_entrant(name).origin == origin


@pytest.mark.parametrize("name", [name for name in BUILT_IN if level_weights(find_game_type(name))])
def test_the_levels_keep_their_own_weights_and_master_has_the_newest(name):
    game_type, game = find_game_type(name), damask_ai.new_game(name, seed=1)

    def lead(spec, weights=None):
        keys = f",weights={weights}" if weights else ""
        return damask_ai.Bot(f"{spec}iterations=20{keys}", seed=1).suggest(game, top=1)[0].lead

    for level in "club:", "skill:level=17,":
        assert lead(level) == lead(level, level_weights(game_type)) != lead(level, game_type.weights)
    assert lead("master:") == lead("master:", game_type.weights) != lead("master:", level_weights(game_type))
