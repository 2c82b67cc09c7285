import subprocess
import sys

import pytest

from damask_ai.adapters.encoding import Encoding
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
