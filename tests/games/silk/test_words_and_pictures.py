import random
import re
from xml.etree import ElementTree

import pytest

from damask_ai.fastcore.state import NO_MOVER
from damask_ai.game import history_of
from damask_ai.games.loading import start_history
from damask_ai.games.silk import GAME, moves
from damask_ai.testing.play import random_move
from tests.games.asking import after
from tests.games.silk.playing import events, table


def test_a_plan_has_a_clause_for_each_die_and_its_reasons():
    game = table(dice=(4, 6), points=(1, 0), worms={"b2": "112"})
    history = history_of(after(game, "use 4 as 5, graze b2, push 1 n, push 1 n, push 2 s, use 6, move ookami w"))
    assert GAME.plan_words(history.states[:-1], history.moves) == (
        "With the 4 as a 5 (paying 1), graze b2, push 2 of your worms north to b1 and push 1 of seat 2's worms south "
        "to b3; then with the 6, move the Ookami west to b3"
    )
    assert GAME.reasons(history.states[:-1], history.moves) == [
        "gains 8 points",
        "your worms on pasture -2",
        "seat 2's worms on pasture -3",
        "the Ookami captures 1 of seat 2's worms",
    ]
    assert events(game)[:4] == [
        "Seat 1 uses the 4 as a 5 (paying 1) to graze",
        "Seat 1 grazes b2",
        "Seat 1 scores 9 points",
        "Seat 1 pushes 1 of its worms north to b1",
    ]
    assert events(game)[-1] == "The Ookami captures 1 worm of seat 2"


def test_the_text_picture_shows_every_kind_of_piece():
    game = table(dice=(5, 3), worms={"b2": "112"}, walls=["a2 e", "b1 s"], barren="a2", shepherd1="c2", ookami="d2")
    lines = str(game).splitlines()
    assert lines[0] == "Round 1: seat 1 is to use a 5 and a 3"
    assert lines[6:9] == [
        "   +          (1)######### +           +          (2)          +",
        "2    (normal)  #   leafy        dry       normal      normal",
        "               #   1 1 2        S1        Ookami",
    ]
    assert re.sub(r"\x1b\[[0-9;]*m| ", "", GAME.coloured_picture(history_of(game).state)) == str(game).replace(" ", "")


@pytest.mark.random_games
@pytest.mark.parametrize("players", [2, 4])
def test_each_legal_action_has_a_part_to_click_and_each_other_a_refusal(players):
    history, rng = start_history("silk", {"players": players, "round-limit": 24 // players}), random.Random(players)
    while (state := history.state).mover != NO_MOVER:
        parts = [part.get("data-actions") for part in ElementTree.fromstring(GAME.svg(state)).iter()]
        if state.mover >= 0:
            assert sorted(filter(None, parts)) == sorted(map(GAME.notation, state.legal_moves()))
            for code in moves.NUMBERS.keys() - set(state.legal_moves()) if len(history.moves) % 3 == 0 else ():
                assert "None" not in GAME.refusal(state, code)
        history.append(random_move(state, rng))
    assert "The game is over" in GAME.svg(state)
