import subprocess
import sys

import pytest

from damask_ai.adapters.encoding import Encoding
from damask_ai.fastcore.carcassonne import rules
from damask_ai.games.loading import read_history
from tests.games.damask.random_games import random_positions


@pytest.mark.parametrize(("extra", "module"), [("openspiel", "pyspiel"), ("pettingzoo", "pettingzoo")])
def test_a_missing_extra_names_the_install_command(extra, module):
    script = f"import sys; sys.modules['{module}'] = None; import damask_ai.adapters.{extra}"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"uv sync --inexact --extra {extra}" in result.stderr


def test_a_damask_number_names_one_action_or_one_looms_mount():
    meanings = {}
    for text in random_positions(seed_count=2):
        history = read_history(text)
        state = history.state.determinize(1)
        encoding = Encoding(history.game_type, state)
        for number, move in encoding.moves(state).items() if state.mover >= 0 else ():
            notation = history.game_type.notation(move)
            meaning = "mount" if notation.startswith("mount") else notation
            assert meanings.setdefault(number, meaning) == meaning
    assert len(meanings) > 300
    assert encoding.action_count == 2370
    assert [meanings[number] for number in (0, 3, 4)] == ["end", "take 1 cw", "take 1 ccw"]


def test_carcassonnes_compact_observation_has_the_documented_layout():
    history = read_history("game: carcassonne\nmoves:\ntile V")
    history.append(history.state.legal_moves()[0])
    history.append(max(history.state.legal_moves()))
    history.push("tile A")
    position = rules.unpack(history.state.data)
    numbers = Encoding(history.game_type, history.states[0], compact=True).observation(history.state, 0).tolist()
    assert numbers[:6] == [1, 0, 2, 1, 0, 0]
    assert sum(numbers[6:71]) == 69
    assert numbers[71:83] == [4, 0, 0, 0, 22, *position.tiles[1][:2], position.tiles[1].rotation, 0, 0, 0, 0]
    assert numbers[527:533] == [0, 0, 0, 0, 2, position.pieces[0].segment + 1]
    assert not any(numbers[533:])
