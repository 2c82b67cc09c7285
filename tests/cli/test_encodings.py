import json
import os
import subprocess

import damask_ai
from tests.command import COMMAND


def test_no_command_fails_on_a_name_that_its_output_cannot_encode(tmp_path):
    def printed(*arguments):
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        run = subprocess.run([*COMMAND, *arguments], capture_output=True, cwd=tmp_path, env=env)
        assert run.returncode == 0, run.stderr
        return run.stdout

    (tmp_path / "cup.toml").write_text('games = 2\nentrants = ["greedy", {bot = "random", name = "Łódź"}]', "utf-8")
    assert "\\u0141ód\\u017a" in printed("tournament", "cup.toml", "--jobs=1").decode("cp1252")
    assert "Łódź" in json.loads(printed("report", "cup.db", "--json"))["cross_table"]
    assert ",Łódź," in printed("export", "cup.db").decode()
    (tmp_path / "game.txt").write_bytes(printed("export", "cup.db", "--game=1"))
    assert "Łódź" in damask_ai.load(tmp_path / "game.txt").names
    review = printed("review", "game.txt", "--bot=master:iterations=5").decode("cp1252")
    assert "\\u0141" in review
    assert "\\u258" not in review
