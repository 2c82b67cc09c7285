import csv
import io
import json
import resource
from dataclasses import replace
from pathlib import Path

import pytest

import damask_ai
from damask_ai.arena.reports.report import build_report
from damask_ai.arena.running.entrants import read_entrant
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import match_settings, run_match
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.store import open_store
from tests.arena.runs import SHORT, SHORT_FLAGS, execute, game_count, rows, started, stored
from tests.command import complaint, output

SETTINGS = match_settings("greedy", "random", "damask", SHORT, 8, seed=1)


def play(db, settings=SETTINGS):
    with open_store(db, write=True) as store:
        return run_match(Schedule(settings), Executor(), store)


def test_a_database_of_format_1_opens_whole(tmp_path):
    db = tmp_path / "old.db"
    execute(db, Path(__file__).with_name("format_1.sql").read_text())
    report = json.loads(output("report", db, "--json"))
    assert (report["mode"], report["games"], report["planned_games"], report["seed"]) == ("round-robin", 6, 6, 1)
    assert [(each["name"], each["win_rate"], each["forfeits"]) for each in report["standings"]] == [
        ("greedy", 1, 0),
        ("random", 0.5, 0),
        ("cheat", 0, 4),
    ]
    games = json.loads(output("export", db, "--json"))["games"]
    assert len(games) == 6
    with open_store(db) as store:
        for game in games:
            assert damask_ai.read(store.record(game["game"])).scores == [seat["score"] for seat in game["seats"]]


def test_games_and_results_are_exported(tmp_path):
    db = tmp_path / "run.db"
    result = play(db)
    table = list(csv.DictReader(io.StringIO(output("export", db))))
    assert sum(float(row["win"]) for row in table if row["entrant"] == "greedy") == result.share * 8
    assert all(float(row["seconds"]) >= float(row["longest_turn"]) > 0 for row in table)
    game = damask_ai.read(output("export", db, "--game", 3))
    assert game.is_over
    assert game.scores == [int(row["score"]) for row in table if row["game"] == "3"]
    assert "has no game 9" in complaint("export", db, "--game", 9)


def test_half_a_pair_is_not_counted_and_only_what_is_missing_is_played(tmp_path):
    db = tmp_path / "run.db"
    play(db)
    whole = stored(db)
    execute(db, "DELETE FROM seats WHERE game = 6; DELETE FROM games WHERE number = 6; UPDATE seats SET seconds = 99")
    with open_store(db) as store:
        assert build_report(store).games == 4
    play(db)
    assert stored(db) == whole
    assert rows(db, "SELECT DISTINCT game FROM seats WHERE seconds != 99") == [(6,)]


def test_without_a_seed_the_same_command_takes_up_the_stored_one(tmp_path):
    match = ("match", "greedy", "random", "--games", 2, "--jobs", 1, "--db", tmp_path / "run.db")
    assert output(*match) == output(*match)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"seed": 2}, "seed was 1 and is now 2"),
        ({"games": 6}, "games was 8 and is now 6"),
        ({"options": {"seasons": "2"}}, "options passes was '1' and is now not set"),
        ({"entrants": (read_entrant("flat"), read_entrant("random"))}, "entrant 1 spec was 'greedy' and is now 'flat'"),
    ],
)
def test_changed_settings_are_refused_by_name(tmp_path, change, expected):
    db = tmp_path / "run.db"
    play(db)
    before = stored(db)
    with pytest.raises(ValueError, match=expected):
        play(db, replace(SETTINGS, **change))
    assert stored(db) == before


@pytest.mark.parametrize("content", [b"x", b"name,score\n" * 100, None])
def test_someone_elses_file_is_left_as_it_is(tmp_path, content):
    db = tmp_path / "theirs"
    db.write_bytes(content) if content else execute(db, "CREATE TABLE games (title TEXT)")
    before = db.read_bytes()
    with pytest.raises(ValueError, match="theirs is not a damask-ai results database"):
        play(db)
    assert db.read_bytes() == before


def test_a_newer_format_is_left_as_it_is(tmp_path):
    db = tmp_path / "run.db"
    play(db)
    execute(db, "PRAGMA user_version = 3")
    before = db.read_bytes()
    with pytest.raises(ValueError, match="has format 3"):
        play(db)
    assert db.read_bytes() == before


def test_a_file_that_was_cut_short_is_called_damaged(tmp_path):
    db = tmp_path / "run.db"
    play(db)
    db.write_bytes(db.read_bytes()[:9000])
    assert "damaged" in complaint("report", db)


def test_a_full_disk_leaves_whole_games_and_the_run_resumes(tmp_path):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    db = tmp_path / "run.db"
    match = ("match", "greedy", "random", "--games", 200, "--seed", 1, "--jobs", 1, *SHORT_FLAGS, "--db")
    with started(*match, db, preexec_fn=fill_the_disk) as run:
        assert "if the disk is full" in run.communicate()[1]
        assert run.returncode == 2
    assert 0 < game_count(db) == len(stored(db)[1]) / 2 < 200
    output(*match, db)
    output(*match, tmp_path / "roomy.db")
    assert stored(db) == stored(tmp_path / "roomy.db")
