"""Databases that the first release wrote, each with the report that it gave. `cup.db` was interrupted in a deal."""

import csv
import io
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from damask_ai import arena
from damask_ai.arena.reports.report import build_report
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.store import open_store
from damask_ai.arena.running.tuning import Tuning
from tests.arena.runs import SHORT, rows, stored


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("results"), tmp_path / "results")


def assert_within(old, new):
    if isinstance(old, dict):
        for key in old:
            assert_within(old[key], new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_within(*pair)
    else:
        assert new == pytest.approx(old)


@pytest.mark.parametrize("name", ["match", "cup", "solo", "tuning"])
def test_the_report_has_the_figures_that_it_had(folder, name):
    with open_store(folder / f"{name}.db") as store:
        assert_within(json.loads((folder / f"{name}.json").read_text()), asdict(build_report(store)))


def test_an_interrupted_tournament_ends_as_the_first_release_would_have_ended_it(folder):
    played = arena.run_tournament(folder / "cup.toml", jobs=1).rows()
    expected = list(csv.DictReader(io.StringIO((folder / "cup-finished.csv").read_text())))
    assert [{key: "" if row[key] is None else str(row[key]) for key in expected[0]} for row in played] == expected
    assert rows(folder / "cup.db", "PRAGMA user_version") == [(1,)]


def test_a_match_grows_into_one_of_that_size(folder):
    for db in ("match.db", "new.db"):
        arena.run_match("greedy", "random", games=8, seed=1, options=SHORT, jobs=1, db=folder / db)
    assert stored(folder / "match.db")[1] == stored(folder / "new.db")[1]
    assert rows(folder / "match.db", "PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize(("name", "games", "each"), [("cup", 9, 54), ("solo", 3, 3)])
def test_a_tournament_grows_and_keeps_its_games(folder, name, games, each):
    before, file = arena.load(folder / f"{name}.db").rows(), folder / f"{name}.toml"
    file.write_text(file.read_text().replace('entrants = ["', 'entrants = ["flat:iterations=2", "'))
    result = arena.run_tournament(file, games=games, jobs=1)
    assert result.rows()[: len(before)] == before
    assert {standing.games for standing in result.standings} == {each}
    assert len({row["seed"] for row in result.rows()}) == len(result.rows())


def test_a_tuning_resumes(folder):
    db = folder / "tuning.db"
    before = stored(db)
    with open_store(db, write=True) as store:
        store.drop(range(4, 7))
        Tuning("ismcts:iterations=10", ["c=0.1:2"], "damask", SHORT, 4, 1, 2).run(1, Executor(), store)
    assert stored(db)[1] == before[1]
