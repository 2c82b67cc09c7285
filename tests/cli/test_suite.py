import json
import shutil

import pytest

from bench import endings
from damask_ai.arena.running.suite_file import read_suites
from damask_ai.games.loading import read_history
from damask_ai.games.registry import BUILT_IN
from tests.command import ROOT, complaint, output

SUITES = ROOT / "examples/suites"


@pytest.mark.parametrize("game", BUILT_IN)
def test_each_shipped_position_solves_to_its_best_moves_and_can_trip_greedy(game):
    problems = read_suites(SUITES / game)
    assert len(problems) == endings.POSITIONS
    for problem in problems:
        history = read_history(problem.record)
        assert history.game_type.name == game
        best = endings.clearly_best(history.game_type, history.movers_view())
        assert sorted(map(history.game_type.notation, best)) == [*problem.best]
        assert endings.greedy_misses(problem.record, problem.best)


def test_scores_are_the_same_in_parallel_and_tell_bots_apart():
    def answers(jobs):
        report = json.loads(output("suite", SUITES, "--bot", "greedy", "expert", "--jobs", jobs, "--json"))
        return [(bot["bot"], bot["solved"], [each["action"] for each in bot["answers"]]) for bot in report["bots"]]

    greedy, expert = answers(1)
    assert answers(2) == [greedy, expert]
    assert (greedy[0], expert[0]) == ("greedy", "expert")
    assert greedy[1] < 25 < expert[1]


@pytest.fixture
def folder(tmp_path):
    shutil.copy(ROOT / "examples/positions/midgame.txt", tmp_path / "My Game.txt")
    (tmp_path / "unstarted.txt").write_text("players: 2")
    return tmp_path


def test_a_list_as_windows_saves_it_reads_like_a_clean_one(folder):
    text = "# Mine\r\nFormat : 1\r\n\r\n My Game.txt:\tDRAW kp-shield,  take 1 cw, # Either.\r\n"
    (folder / "suite.txt").write_bytes(text.encode("utf-16"))
    assert [(each.file, each.best) for each in read_suites(folder)] == [
        ("My Game.txt", ("draw KP-shield", "take 1 cw"))
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it lists no position"),
        ("format: 2", "line 1: 'format': got 2, but it must be 1; a newer format"),
        ("take 1 cw", "line 1: 'take 1 cw' is not a file's name, a colon"),
        ("absent.txt: end", "line 1: 'absent.txt': No such file"),
        ("My Game.txt:", "no best move is given"),
        ("My Game.txt: end", "line 1: 'My Game.txt': 'end' is not legal"),
        ("My Game.txt: take 1 cw\nMy Game.txt: take 2 cw", "line 2: 'My Game.txt': the file is listed twice"),
        ("unstarted.txt: end", "no seat is to move"),
    ],
)
def test_a_bad_list_is_refused_by_its_line(folder, text, message):
    (folder / "suite.txt").write_text(text)
    with pytest.raises(ValueError, match=f"suite.txt: .*{message}"):
        read_suites(folder)


def test_a_folder_with_no_list_is_refused(folder):
    assert "there is no suite.txt" in complaint("suite", folder)


def test_an_outside_entrant_that_fails_scores_nothing_and_its_cause_is_shown(folder):
    (folder / "suite.txt").write_text("My Game.txt: take 1 cw")
    printed = output("suite", folder, "--bot", "absent_module:Bot", "--jobs", 1)
    assert "0/1" in printed
    assert "gave no move in 1 of them" in printed
