import copy
import zlib

import pytest

import damask_ai
from tests.command import ROOT

MIDGAME = ROOT / "examples/positions/midgame.txt"


def test_a_seed_gives_the_same_deal_in_every_release():
    assert zlib.crc32(damask_ai.new_game(seed=7).record().encode()) == 3149919285
    assert damask_ai.new_game(seed=8).record() != damask_ai.new_game(seed=7).record()
    assert damask_ai.new_game().record() != damask_ai.new_game().record()


def test_pop_takes_back_the_draws_and_the_same_ones_come_again():
    game = damask_ai.new_game(seed=7)
    game.push(game.legal_actions()[0])
    before, action = game.record(), game.legal_actions()[0]
    game.push(action)
    after = game.record()
    assert after.splitlines()[-1].startswith("*: damask")
    assert game.pop() == action
    assert game.record() == before
    game.push(action)
    assert game.record() == after


def test_pop_stops_at_the_first_decision_of_a_dealt_game():
    with pytest.raises(damask_ai.IllegalActionError, match="no move to take back"):
        damask_ai.new_game().pop()


def test_pop_takes_back_the_moves_of_a_file():
    game = damask_ai.read(MIDGAME.read_text() + "moves: draw KP-shield, damask KY-fleur")
    assert [str(game.pop()), str(game.pop())] == ["damask KY-fleur", "draw KP-shield"]
    assert game.position() == damask_ai.load(MIDGAME).position()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    game = damask_ai.new_game(players=1, seed=7)
    twin, before = duplicate(game), game.record()
    twin.push(twin.legal_actions()[0])
    assert game.record() == before
    game.push(game.legal_actions()[0])
    assert game.record() == twin.record()


def test_a_view_cannot_deal():
    with pytest.raises(damask_ai.PositionError, match=r"deal: .*\?"):
        damask_ai.load(MIDGAME, deal=True)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"game": "chess"}, "unknown game 'chess'; known: damask"),
        ({"player": 3}, r"unknown option 'player' \(did you mean players\?\)"),
        ({"wheel": "KRD"}, "unknown option 'wheel'"),
        ({"players": 5}, "players: got 5, but it must be 1 to 4"),
        ({"players": 2.5}, "players: '2.5' is not a whole number"),
        ({"favour_mix": []}, "favour_mix: it lists 0"),
        ({"deck": ["KP-shield"] * 24}, "deck: KP-shield is listed twice"),
        ({"seed": "seven"}, "seed: 'seven' is not a whole number"),
    ],
)
def test_bad_options_are_named(keywords, message):
    with pytest.raises(ValueError, match=message):
        damask_ai.new_game(**keywords)


@pytest.mark.parametrize("seat", [0, 3, -1, None])
def test_only_a_seat_has_a_view(seat):
    with pytest.raises(ValueError, match="1 to 2"):
        damask_ai.new_game().view(seat)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("take 20 cw", "the wheel has 19 cubes"),
        ("take 1 up", "write it like `take 7 cw`"),
        ("jump", "unknown move 'jump'"),
        ("end", "a turn begins with a take or a draw"),
        ("draw KY-fleur", "not in the supply"),
        ("place K PK-shield", "the loom needs no black cube"),
        ("place L RL-fleur", "the overstock has no light blue cube"),
        ("refresh 1 pay R", "seat 1 holds no favour"),
        ("take 1 cw, mount PK-shield", "the loom lacks PP"),
        ("take 1 cw, mount PK-shield with fleur", "the favour fleur stands for no cube of PK-shield"),
        ("take 1 cw, steal K from 2", "seat 2 has no black cube"),
        ("take 1 cw, steal R from 1", "another seat"),
        ("draw 1, end", "a draw of `damask` comes first"),
        ("draw 1, damask YR-fleur", "not in the bag"),
        ("cube K", "no draw is owed"),
    ],
)
def test_an_illegal_action_names_its_rule(moves, reason):
    game = damask_ai.load(MIDGAME)
    *legal, illegal = moves.split(", ")
    for move in legal:
        game.push(move)
    with pytest.raises(damask_ai.IllegalActionError, match=reason):
        game.push(illegal)


def test_each_draw_has_its_probability():
    game = damask_ai.read("game: carcassonne")
    chances = game.draw_probabilities()
    assert list(chances) == game.legal_actions()
    assert (chances[damask_ai.Action("tile V")], chances[damask_ai.Action("tile D")]) == (9 / 71, 3 / 71)
    game.push("tile V")
    assert (game.draw_probabilities(), game.players) == ({}, 2)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"wheels": []}, 'has no field named "wheels"'),
        ({"season": [1]}, "damask: "),
        ({"options": {"players": 9}}, "damask.options.players: got 9"),
    ],
)
def test_a_bad_dict_names_its_field(fields, message):
    with pytest.raises(damask_ai.PositionError) as refusal:
        damask_ai.from_dict("damask", fields)
    assert message in str(refusal.value)


def test_a_game_from_a_dict_can_deal():
    fields = damask_ai.read("players: 3").to_dict()
    assert damask_ai.from_dict("damask", fields).to_move == damask_ai.CHANCE
    assert (
        damask_ai.from_dict("damask", fields, deal=True, seed=2).record()
        == damask_ai.new_game(players=3, seed=2).record()
    )
