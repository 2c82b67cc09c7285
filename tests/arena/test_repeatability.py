"""One seed gives one result, however the games are shared out and whatever stops them on the way."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.arena.runs import PATIENCE, SHORT_FLAGS, game_count, started, stored, timeless, wait_until
from tests.command import complaint, output

GAMES = 160
MATCH = ("match", "ismcts:iterations=60", "greedy", "--games", GAMES, "--seed", 5, "--json", *SHORT_FLAGS)


def outcome(text, db):
    return timeless(json.loads(text)), stored(db)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    db = tmp_path_factory.mktemp("reference") / "run.db"
    return outcome(output(*MATCH, "--jobs", 1, "--db", db), db)


def test_any_number_of_jobs(expected, tmp_path):
    assert outcome(output(*MATCH, "--jobs", 3, "--db", tmp_path / "run.db"), tmp_path / "run.db") == expected
    assert os.listdir(tmp_path) == ["run.db"]


@pytest.mark.parametrize(("send", "stop"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)])
def test_a_stopped_run_resumes(expected, tmp_path, send, stop):
    db = tmp_path / "run.db"
    with started(*MATCH, "--jobs", 2, "--db", db) as run:
        wait_until(lambda: game_count(db) >= 5)
        finished = game_count(db)
        send(run.pid, stop)
        # The workers hold these pipes too, so this also waits for them to end.
        assert "Traceback" not in run.communicate(timeout=PATIENCE)[1]
        assert run.returncode == (130 if stop == signal.SIGINT else -stop)
    assert finished <= game_count(db) < GAMES
    assert outcome(output(*MATCH, "--db", db), db) == expected


def test_ctrl_c_does_not_wait_for_a_game_and_keeps_those_that_finished_out_of_turn(tmp_path):
    db = tmp_path / "run.db"
    endless = ("match", "ismcts:time=3000", "greedy", "--players", 1, "--games", 4)
    with started(*endless, "--jobs", 2, "--db", db) as run:
        wait_until(lambda: game_count(db) == 1)
        os.killpg(run.pid, signal.SIGINT)
        assert "No deal is complete" in run.communicate(timeout=PATIENCE)[0]
    assert [game[0] for game in stored(db)[0]] == [2]
    assert "No deal is complete" in output("report", db)


def test_the_sprt_stops_at_the_same_deal(tmp_path):
    match = ("match", "greedy", "greedy", "--sprt", 0, 60, "--seed", 1, "--json", *SHORT_FLAGS)
    runs = [(1, tmp_path / "one.db"), (3, tmp_path / "three.db"), (1, tmp_path / "three.db")]
    one, three, again = (outcome(output(*match, "--jobs", jobs, "--db", db), db) for jobs, db in runs)
    assert one == three == again
    assert one[0]["sprt"]["accepted"]
    assert len(one[1][0]) == one[0]["games"]


def test_on_a_cluster_that_loses_a_worker(expected, tmp_path):
    distributed = pytest.importorskip("distributed")
    db, contact = tmp_path / "run.db", tmp_path / "scheduler.json"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", contact)
    dask = {"command": [sys.executable, "-m", "dask"], "stderr": subprocess.DEVNULL}
    worker = ("worker", *local, "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
    with (
        started("scheduler", *local, "--port", 0, **dask),
        started(*worker, **dask) as doomed,
        started(*worker, **dask),
        distributed.Client(scheduler_file=str(contact), timeout=PATIENCE) as client,
    ):
        client.wait_for_workers(2, timeout=PATIENCE)
        with started(*MATCH, "--cluster", client.scheduler.address, "--db", db) as run:
            wait_until(lambda: game_count(db) >= 10)
            doomed.kill()
            assert game_count(db) < GAMES
            text, errors = run.communicate(timeout=PATIENCE)
        assert run.returncode == 0, errors
        assert len(client.nthreads()) == 1
    assert outcome(text, db) == expected


def test_a_cluster_that_is_not_there_is_named():
    pytest.importorskip("distributed")
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unserved.getsockname()[1]}"
        assert f"no Dask scheduler answers at '{address}'" in complaint(*MATCH, "--cluster", address)
