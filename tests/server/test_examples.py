import re
import shutil
import subprocess
import sys

import pytest

from tests.command import ROOT


def test_the_python_example_plays_whole_games(server):
    command = [sys.executable, ROOT / "examples/play_game.py", server.address, "greedy"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, timeout=600).stdout.splitlines()
    scores = [re.search(r"scores \[(.*?)\]", line)[1].split(",") for line in lines]
    assert [len(each) for each in scores] == [1, 1, 2, 2, 4, 4]
    assert all(max(map(int, each)) > 5 for each in scores)


@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "examples/node/node_modules").is_dir()),
    reason="needs node, and `npm install` in examples/node",
)
def test_the_node_example_plays_a_whole_game(server):
    command = ["node", ROOT / "examples/node/play_game.mjs", server.address, "greedy"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True, timeout=600).stdout
    scores = re.search(r"^Final scores: ([0-9]+), ([0-9]+)$", printed, re.MULTILINE).groups()
    assert max(map(int, scores)) > 5
