import re
from xml.etree import ElementTree

import pytest

import damask_ai
from damask_ai.games.base import GameType
from damask_ai.games.damask import GAME
from damask_ai.games.loading import read_history
from tests.command import output
from tests.games_so_far import LAST_TURN, MIDGAME, finished


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def reasons(text, *moves):
    history = read_history(text)
    for move in moves:
        history.push(move)
    return GAME.reasons(history.states[:-1], history.moves)


def test_the_command_and_a_notebook_draw_the_same():
    svg = damask_ai.read(MIDGAME)._repr_svg_()
    assert output("show", "-", "--svg", stdin=MIDGAME) == f"{svg}\n"
    assert "".join(texts(svg)[2:40:2]) == "DPRYPKLLRYDKPYRLDKP"
    assert "style" not in svg


@pytest.mark.parametrize("bots", [("club",), ("random",) * 4])
def test_every_state_has_pictures_and_every_action_reasons(bots):
    history = read_history(finished(*bots))
    for state, move in zip(history.states, history.moves, strict=False):
        assert texts(GAME.svg(state))[-1] == GAME.picture(state).splitlines()[-1]
        assert re.sub("\x1b.*?m", "", GAME.coloured_picture(state)) == GAME.picture(state)
        assert state.mover < 0 or GAME.reasons([state.hide(state.mover)], [move])


def test_the_default_svg_is_the_text_picture():
    state = read_history(MIDGAME).state
    lines = [(line or "").replace("\N{NO-BREAK SPACE}", " ") for line in texts(GameType.svg(GAME, state))]
    assert lines == GAME.picture(state).splitlines()


def test_reasons_are_the_facts_of_the_plan():
    assert reasons(MIDGAME, "take 1 cw", "place PP PK-shield", "place RR RL-fleur", "mount PK-shield") == [
        "earns 3 coins",
        "earns 2 favours",
        "weaves 2 red and 2 pink",
        "adds dark blue and yellow to the taxed overstock",
    ]
    assert "avoids 1 coin of tax" in reasons(MIDGAME, "place R RL-fleur")
    assert reasons(MIDGAME, "draw KP-shield")[:2] == [
        "black and shield are in fashion",
        "matches the last mounted damask for 2 extra coins",
    ]
    assert reasons(MIDGAME, "take 7 cw", "end")[-1] == "leaves seat 2 a run that finishes a loom"
    nearly = LAST_TURN.replace("mounted: KP-fleur", "mounted: RL-shield, DY-square, KL-concave")
    assert "completes the set of all four patterns: 3 points" in reasons(nearly, "take 1 cw", "mount PK-fleur")
    assert "ends the game" in reasons(LAST_TURN, "take 1 cw", "end")
