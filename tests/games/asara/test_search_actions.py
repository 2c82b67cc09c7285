"""The search leaves out only what is equal to or no better than something that it keeps."""

import random

import pytest

import damask_ai
from damask_ai.fastcore.asara.rules import Phase, unpack
from damask_ai.game import history_of
from damask_ai.games.asara.pieces import SECTIONS
from tests.games.asara.arranging import arranged
from tests.games.asara.games import game


def searched(played):
    history = history_of(played)
    state = history.state
    return {", ".join(map(history.game_type.notation, state.unfold(action))) for action in state.search_actions()}


def skylines(state, actions_of):
    """The most gold that can be built with each set of towers, each of which is its colour and its height."""
    found, seen, waiting = {}, set(), [state]
    while waiting:
        state = waiting.pop()
        position = unpack(state.data)
        towers = position.seats[0].towers
        shape = tuple(sorted((tower.colour, len(tower.sections)) for tower in towers))
        if position.phase != Phase.BUILDING:
            gold = sum(SECTIONS[code].is_gold for tower in towers for code in tower.sections)
            found[shape] = max(found.get(shape, 0), gold)
        elif (key := (shape, tuple(position.seats[0].stock))) not in seen:
            seen.add(key)
            waiting += [state.play(action) for action in actions_of(state)]
    return found


@pytest.mark.random_games
def test_search_actions_reach_every_skyline_that_legal_ones_do():
    rng, varied = random.Random(1), 0
    names = [section.name for section in SECTIONS if section.colour < 2]
    for _ in range(100):
        towers = [(rng.choice(["brown", "green"]), rng.randint(2, 3)) for _ in range(rng.randint(0, 2))]
        played = arranged({"hand": "AA", "towers": towers, "stock": " ".join(rng.sample(names, 9))}, {})
        if "send circle A" not in map(str, played.legal_actions()):
            continue
        played.push("send circle A")
        played.push(rng.choice(played.legal_actions()))
        state = history_of(played).state
        every = skylines(state, lambda each: each.legal_moves())
        assert skylines(state, lambda each: each.search_actions()) == every
        varied += len(every) > 3
    assert varied >= 10


def test_a_turn_is_one_action_with_gold_the_best_sum_and_one_of_each_like_colour():
    actions = searched(game("AAABBCCDE ABCDEABCD"))
    assert {action for action in actions if "bank" in action} == {f"send bank {each}, cash 12" for each in "ABD"}
    bought = {action.split()[-1] for action in actions if action.startswith("send bases A")}
    assert bought == {"brown-base-gold", "green-base", "red-base", "black-base-gold", "white-base"}


def test_a_colour_on_the_board_is_like_no_other():
    actions = searched(game("AAABBCCDE AABBCCDDE", "send caliph B"))
    assert {action for action in actions if "coffer" in action} == {f"send coffer {each}" for each in "ABE"}


@pytest.mark.parametrize("bot", ["greedy", "ismcts:iterations=2000"])
def test_the_last_buyer_builds_the_tower_that_wins(bot):
    played = arranged(
        {"hand": "A", "coins": 3, "towers": [("white", 2), ("brown", 2)], "stock": "white-trunk brown-trunk"},
        {"towers": [("white", 2), ("brown", 4)]},
        year=4,
        plots=(2, 3),
    )
    damask_ai.Bot(bot, seed=1).play_turn(played)
    assert played.record().endswith("1: send circle A, build 1, add white-trunk 1\n")
