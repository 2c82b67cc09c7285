import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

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


@pytest.mark.skipif(
    not (shutil.which("npm") and (ROOT / "examples/typescript/node_modules").is_dir()),
    reason="needs node, and `npm install` in examples/typescript",
)
def test_the_typescript_example_plays_and_draws_carcassonne(server, tmp_path):
    def npm(*arguments):
        command = ["npm", "run", "--silent", *arguments]
        result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT / "examples/typescript", timeout=600)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    npm("build")
    printed = npm("start", "--", f"http://127.0.0.1:{server.http_port}", "greedy", tmp_path / "table.svg")
    scores = re.search(r"^Final scores: ([0-9]+), ([0-9]+)$", printed, re.MULTILINE).groups()
    picture = ElementTree.parse(tmp_path / "table.svg")
    for name, score in zip(("Example", "greedy"), map(int, scores), strict=True):
        assert sum(map(int, re.findall(rf"^{name} \+([0-9]+) for a ", printed, re.MULTILINE))) == score > 5
        assert f"{name}: {score}" in [label.text for label in picture.findall(".//{*}text")]
    assert len(picture.findall(".//*[@class='tile']")) in (71, 72)
    assert len(picture.findall(".//{*}path")) > 150
    assert 2 <= len(picture.findall(".//*[@class='piece']")) <= 14
