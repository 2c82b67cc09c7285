import json

import pytest

import damask_ai
from tests.command import ROOT, complaint, output

POSITIONS = sorted((ROOT / "examples/positions").glob("*.txt"))
MIDGAME = "examples/positions/midgame.txt"
# For each game: how many games are played, and the signatures of `ismcts` and `master`.
SIGNATURES = {
    "damask": (2, "390000-fea281b5", "187000-b020dc57"),
    "carcassonne": (1, "142000-709721c6", "70000-fe05c0b6"),
    "shamash": (1, "34000-f7791675", "19000-b0dc01d5"),
    "silk": (1, "310000-588b9107", "99000-38081e6e"),
    "asara": (1, "118000-2b8487ea", "73000-fcf95ae4"),
}


def test_new_deals_as_the_python_api_does():
    text = output("new", "--players", 3, "--seed", 4, "-o", "seasons=2")
    assert text == damask_ai.new_game(players=3, seed=4, seasons=2).position()


def test_a_new_game_can_be_piped_to_show():
    report = json.loads(output("show", "-", "--json", stdin=output("new", "--record")))
    assert report["to_move"] == 2
    assert len(report["legal_actions"]) == 6


@pytest.mark.parametrize("path", POSITIONS, ids=lambda path: path.stem)
def test_suggest_gives_what_the_python_api_gives(path):
    report = json.loads(output("suggest", path, "--bot", "ismcts:iterations=200", "--seed", 1, "--json"))
    expected = damask_ai.Bot("ismcts:iterations=200", seed=1).suggest(damask_ai.load(path))
    assert [plan["actions"] for plan in report["suggestions"]] == [list(map(str, plan.actions)) for plan in expected]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["show", "absent.txt"], "", "absent.txt: No such file"),
        (["show", "examples"], "", "examples: Is a directory"),
        (["show", "LICENSE"], "", "LICENSE: line 1:"),
        (["show", "-"], "", "standard input: the game file is empty"),
        (["show", "-"], "seat: 1\ncoins: 70000", "standard input: line 2: coins: got 70000, but it must be 0 to 999"),
        (["suggest", "-"], "players: 2", "standard input: no seat is to move"),
        (["suggest", MIDGAME, "--bot", "clever"], "", "unknown bot 'clever'"),
        (["new", "-o", "seasons"], "", "KEY=VALUE"),
        (["new", "--players", 9], "", "players: got 9"),
    ],
)
def test_bad_input_gets_one_message(arguments, stdin, message):
    said = complaint(*arguments, stdin=stdin)
    assert message in said
    assert said.count("\n") == 1


def test_an_oversized_file_is_refused(tmp_path):
    path = tmp_path / "large.txt"
    path.write_bytes(b"#" * (2 << 20))
    assert "1 MiB" in complaint("show", path)


@pytest.mark.parametrize("game", SIGNATURES)
def test_the_bench_signatures_are_unchanged(game):
    """A change in play changes these. If it was meant, measure it in the arena and update them."""
    games, *signatures = SIGNATURES[game]
    report = json.loads(output("bench", "--game", game, "--games", games, "--json"))
    assert [row["bot"] for row in report["bots"]] == ["ismcts:iterations=2000", "master:iterations=1000"]
    assert [row["signature"] for row in report["bots"]] == signatures
