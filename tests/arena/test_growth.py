import io
import json
import os
import signal
from collections import Counter
from dataclasses import replace

import pytest

from damask_ai import arena
from damask_ai.arena.reports.report import combined_report
from damask_ai.arena.running.match import match_settings
from damask_ai.arena.running.store import open_store
from tests.arena.runs import PATIENCE, SHORT, WIN, game_count, started, timeless, wait_until
from tests.command import complaint, output

FEW = ["random", "greedy", "flat:iterations=4"]
MORE = ["flat:iterations=60", "greedy", "flat:iterations=2", "random", "flat:iterations=4"]


def text_of(entrants, **keys):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"seed": 1, "entrants": entrants, **keys}.items()]
    return "\n".join([*lines, "options = {seasons = 2, passes = 1}"])


def play(db, entrants, skip=False, **keys):
    return arena.run_tournament(io.BytesIO(text_of(entrants, **keys).encode()), db=db, jobs=1, skip_unreachable=skip)


def unnumbered(result):
    columns = ("deal", "deal_seed", "seat", "entrant", "score", "rank", "seed", "turns")
    return timeless(result.to_dict()), Counter(tuple(row[key] for key in columns) for row in result.rows())


@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_grown_run_is_one_of_that_size_and_keeps_its_games(tmp_path, players):
    rows = []
    for entrants, games in [(FEW, 2), (FEW, 4), (MORE[1:], 4), (MORE[1:], 6), (MORE, 7)]:
        result = play(tmp_path / "run.db", entrants, games=games, players=players)
        # The times too, so none was played again.
        assert result.rows()[: len(rows)] == rows
        rows = result.rows()
    assert unnumbered(result) == unnumbered(play(None, MORE, games=7, players=players))
    assert {row["game"] for row in rows} == set(range(1, result.games + 1))
    assert len({(row["deal"], row["deal_seed"]) for row in rows}) == result.deals == -(-7 // players)


@pytest.mark.parametrize(
    ("entrants", "small", "large"),
    [
        (MORE, {"max-games": 7}, {"max-games": 26}),
        (FEW, {"max-games": 7}, {}),
        (MORE, {"mode": "swiss", "rounds": 2}, {"mode": "swiss", "rounds": 4}),
        (["flat:iterations=60", "greedy"], {"mode": "gauntlet"}, {"mode": "gauntlet"}),
    ],
)
def test_caps_rounds_and_gauntlets_grow(tmp_path, entrants, small, large):
    before = play(tmp_path / "run.db", entrants, games=4, **small).rows()
    after = play(tmp_path / "run.db", MORE, games=4, **large)
    assert after.rows()[: len(before)] == before != after.rows()
    assert unnumbered(after) == unnumbered(play(None, MORE, games=4, **large))


@pytest.mark.parametrize(
    ("keys", "entrants", "changes", "expected"),
    [
        ({}, FEW[:2], {}, "it has 'flat:iterations=4', and an entrant cannot be removed"),
        ({}, FEW, {"games": 2}, "games was 4 and is now 2"),
        ({}, FEW, {"max-games": 4}, "max-games was not set and is now 4"),
        ({"max-games": 8}, MORE, {}, "new entrants, among whom max-games is shared"),
        ({"mode": "gauntlet"}, MORE, {}, "the gauntlet was run by 'random'"),
        ({"mode": "knockout"}, FEW, {"games": 6}, "results decide the later tables"),
        ({"mode": "swiss", "rounds": 2}, MORE, {}, "results decide the later tables"),
    ],
)
def test_a_change_that_would_lose_games_is_refused(tmp_path, keys, entrants, changes, expected):
    db = tmp_path / "run.db"
    before = play(db, FEW, games=4, **keys)
    with pytest.raises(ValueError, match=expected):
        play(db, entrants, **{"games": 4} | keys | changes)
    assert arena.load(db).rows() == before.rows()


@pytest.mark.parametrize(
    ("entrants", "small", "large"),
    [
        (FEW, {"games": 4}, {"games": 16}),
        (MORE, {"mode": "swiss", "games": 12, "rounds": 1}, {"mode": "swiss", "games": 12, "rounds": 6}),
    ],
)
def test_growth_outlives_a_kill_and_ends_on_a_cluster(tmp_path, entrants, small, large):
    distributed = pytest.importorskip("distributed")
    file, db = tmp_path / "cup.toml", tmp_path / "cup.db"
    before = play(db, entrants, **small)
    file.write_text(text_of(MORE, **large))
    with started("tournament", file, "--jobs", 2) as run:
        wait_until(lambda: game_count(db) > before.games + 10)
        os.killpg(run.pid, signal.SIGKILL)
        run.communicate(timeout=PATIENCE)
    expected = play(None, MORE, **large)
    assert before.games <= arena.load(db).games < expected.games
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp://", threads_per_worker=1, **local
    ) as cluster:
        assert unnumbered(arena.run_tournament(file, cluster=cluster.scheduler_address)) == unnumbered(expected)


def test_a_run_stops_writing_once_another_has_grown_its_database(tmp_path):
    settings = match_settings("greedy", "random", "damask", SHORT, 2, seed=1)
    with open_store(tmp_path / "run.db", write=True) as one, open_store(tmp_path / "run.db", write=True) as other:
        one.begin(settings, 1)
        other.begin(replace(settings, games=4), 1)
        with pytest.raises(OSError, match="being written by another run"):
            one.add(WIN)
    assert game_count(tmp_path / "run.db") == 0


@pytest.mark.parametrize("players", [1, 2])
def test_games_that_databases_share_count_once(tmp_path, players):
    small, large = (play(tmp_path / f"{len(each)}.db", each, games=6, players=players) for each in (FEW, MORE))
    report = json.loads(output("report", tmp_path / "3.db", tmp_path / "5.db", "--json"))
    assert (report["mode"], report["games"], report["deals"]) == ("combined", large.games, large.deals)
    intervals = {each["name"]: each["elo_interval"] for each in report["standings"]}
    assert intervals == {each.name: pytest.approx(each.elo_interval, abs=1e-3) for each in large.standings}
    play(tmp_path / "other.db", FEW, games=6, players=players, seed=2)
    with open_store(tmp_path / "3.db") as one, open_store(tmp_path / "other.db") as other:
        assert combined_report([one, other]).games == 2 * small.games


def test_only_like_is_combined_with_like(tmp_path):
    for name, bot in (("a", "greedy"), ("b", "flat:iterations=2")):
        file = io.BytesIO(f'games = 2\nentrants = ["random", {{name = "X", bot = "{bot}"}}]'.encode())
        arena.run_tournament(file, db=tmp_path / name, jobs=1)
    arena.run_match("random", "greedy", games=2, players=2, options={"seasons": 3}, db=tmp_path / "same", jobs=1)
    shown = output("report", "a", "b", "same", cwd=tmp_path)
    assert "Combined runs of damask, 2 players: 6 games" in shown
    assert "X (b)" in shown
    play(tmp_path / "short", FEW, games=2)
    assert "short cannot be combined with a" in complaint("report", "a", "short", cwd=tmp_path)
    arena.run_match("random", "greedy", games=2, clock="60+1", db=tmp_path / "timed", jobs=1)
    assert "clock: 60+1" in complaint("report", "a", "timed", cwd=tmp_path)


def test_an_entrant_that_cannot_play_is_left_out_and_may_join_later(tmp_path):
    file, module = tmp_path / "cup.toml", tmp_path / "latecomer.py"

    def run(*flags):
        return json.loads(output("tournament", file, "--jobs", 1, "--json", *flags))

    file.write_text(text_of(["latecomer:Bot", "random", "flat:iterations=2"], games=2))
    assert "'latecomer:Bot' cannot play" in complaint("tournament", file, "--jobs", 1)
    report = run("--skip-unreachable")
    assert (report["games"], report["left_out"], report["anchor"]) == (2, ["latecomer:Bot"], "random")
    module.write_text("class Bot:\n    def choose(self, game):\n        return game.legal_actions()[-1]\n")
    report = run()
    assert (report["games"], report["left_out"]) == (6, [])
    module.unlink()
    report = run("--skip-unreachable", "--games", 4)
    assert (report["games"], report["planned_games"], report["left_out"]) == (8, 12, ["latecomer:Bot"])
