import csv
import inspect
import io
import json
import os
import pickle
import signal
import subprocess
import sys

import pytest

from damask_ai import arena
from damask_ai.cli.match import match
from damask_ai.cli.tournament import tournament
from tests.arena.runs import PATIENCE, SHORT, SHORT_FLAGS, game_count, started, timeless, wait_until
from tests.command import complaint, output

ENDLESS = ("match", "greedy", "random", "--games", 1_000_000, "--seed", 987654321, "--jobs", 1)


@pytest.mark.parametrize(("command", "function"), [(match, arena.run_match), (tournament, arena.run_tournament)])
def test_the_keywords_are_the_flags(command, function):
    flags = {name.replace("option", "options") for name in inspect.signature(command).parameters}
    assert flags - {"as_json"} == set(inspect.signature(function).parameters) - {"keep_rows"}


def test_a_match_gives_the_commands_json_and_csv(tmp_path):
    db = tmp_path / "m.db"
    printed = json.loads(
        output("match", "greedy", "random", "--games=4", "--seed=1", "--db", db, "--json", *SHORT_FLAGS)
    )
    result = arena.run_match("greedy", "random", games=4, seed=1, jobs=1, options=SHORT)
    assert timeless(json.loads(json.dumps(result.to_dict()))) == timeless(printed)
    assert (result.share, list(result.interval), result.elo) == (printed["share"], printed["interval"], printed["elo"])
    loaded, exported = arena.load(db), list(csv.DictReader(io.StringIO(output("export", db))))
    db.unlink()
    assert [{key: "" if each is None else str(each) for key, each in row.items()} for row in loaded.rows()] == exported
    assert [row["score"] for row in result.rows()] == [row["score"] for row in loaded.rows()]
    assert (loaded.share, len(loaded.rows())) == (result.share, 8)
    assert pickle.loads(pickle.dumps(result)).rows() == result.rows()


def test_a_tournament_draws_itself_with_names_as_text(tmp_path):
    file = tmp_path / "cup.toml"
    file.write_text('games = 2\nentrants = ["greedy", {bot = "random", name = "=<b>x"}]')
    result = arena.run_tournament(file, jobs=1)
    assert result == arena.load(tmp_path / "cup.db")
    assert {row["entrant"] for row in result.rows()} == {"greedy", "=<b>x"}
    drawn = result._repr_html_()
    assert "=&lt;b&gt;x" in drawn
    assert "<b>" not in drawn
    assert "<style" not in drawn
    assert "Standings" in repr(result)
    arena.run_match("greedy", "flat:iterations=2", games=2, jobs=1, db=tmp_path / "m.db")
    both = arena.load(tmp_path / "cup.db", tmp_path / "m.db")
    assert (both.games, len(both.standings), len({row["db"] for row in both.rows()})) == (4, 3, 2)


@pytest.mark.parametrize("source", ["script.py", "-"])
def test_a_script_needs_no_guard(tmp_path, source):
    script = 'from damask_ai import arena\nprint(arena.run_match("greedy", "random", games=4, jobs=2).games)'
    (tmp_path / "script.py").write_text(script)
    run = subprocess.run([sys.executable, source], input=script, cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout, run.returncode) == ("4\n", 0), run.stderr


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="games: got str"):
        arena.run_match("greedy", "random", games="4")
    with pytest.raises(ValueError, match="players: it is given twice"):
        arena.run_match("greedy", "random", players=2, options={"players": 3})
    with pytest.raises(ValueError, match="keep_rows"):
        arena.run_match("greedy", "random", games=2, jobs=1, keep_rows=False).rows()


def test_the_page_is_live_until_ctrl_c_which_prints_the_result_so_far(tmp_path):
    page = tmp_path / "run.html"
    with started(*ENDLESS, "--html", page, "--json") as run:
        wait_until(lambda: page.exists() and "Standings" in page.read_text())
        live = page.read_text()
        os.killpg(run.pid, signal.SIGINT)
        result = json.loads(run.communicate(timeout=PATIENCE)[0])
    assert run.returncode == 130
    assert 'http-equiv="refresh"' in live
    assert live.endswith("</html>\n")
    assert "987654321" not in live
    assert 0 < result["games"] < 1_000_000
    assert "refresh" not in page.read_text()
    assert "Unfinished" in page.read_text()
    assert os.listdir(tmp_path) == ["run.html"]


def test_ctrl_c_prints_how_far_a_tuning_came(tmp_path):
    db = tmp_path / "run.db"
    with started("tune", "ismcts:iterations=2", "--key=c=0.1:2", "--games=1000000", "--jobs=1", "--db", db) as run:
        wait_until(lambda: game_count(db) > 2)
        os.killpg(run.pid, signal.SIGINT)
        assert "games of tuning, near c=" in run.communicate(timeout=PATIENCE)[0]


def test_a_page_that_cannot_be_written_is_refused_before_the_games(tmp_path):
    db = tmp_path / "run.db"
    assert "--html" in complaint(*ENDLESS, "--db", db, "--html", tmp_path / ("x" * 300))
    assert not db.exists()


def test_a_file_that_a_worker_lacks_is_said_to_be_the_workers(tmp_path):
    distributed = pytest.importorskip("distributed")
    from damask_ai.arena.running.executor import open_executor

    local = {"n_workers": 1, "processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(**local, local_directory=tmp_path) as cluster,
        open_executor(cluster=cluster.scheduler_address) as executor,
        pytest.raises(OSError, match=r"on the cluster's worker tcp://127.0.0.1.*absent.npz"),
    ):
        list(executor.map(os.stat, [tmp_path / "absent.npz"]))
