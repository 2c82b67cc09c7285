import re
import subprocess
import sys

from tests.command import ROOT


def test_the_python_example_plays_whole_games(server):
    command = [sys.executable, ROOT / "examples/play_game.py", server.address, "greedy"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, timeout=600).stdout.splitlines()
    scores = [re.search(r"scores \[(.*?)\]", line)[1].split(",") for line in lines]
    assert [len(each) for each in scores] == [1, 1, 2, 2, 4, 4]
    assert all(max(map(int, each)) > 5 for each in scores)
