"""Small runs, and what they stored."""

import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager, suppress

from damask_ai.arena.statistics.results import GameResult, SeatResult
from tests.command import COMMAND, ROOT

SHORT = {"seasons": 2, "passes": 1}
SHORT_FLAGS = ("-o", "seasons=2", "-o", "passes=1")
PATIENCE = 120


def rows(db, query):
    with closing(sqlite3.connect(db, timeout=PATIENCE)) as connection:
        return connection.execute(query).fetchall()


def stored(db):
    """All that a run stored, but for the times."""
    assert rows(db, "PRAGMA integrity_check") == [("ok",)]
    return (
        rows(db, "SELECT * FROM games ORDER BY number"),
        rows(db, "SELECT game, seat, entrant, score, win, rank, forfeit, seed, turns FROM seats ORDER BY game, seat"),
    )


def game_count(db):
    with suppress(sqlite3.OperationalError):
        return rows(db, "SELECT count(*) FROM games")[0][0] if db.exists() else 0
    return 0


def timeless(report):
    if isinstance(report, dict):
        return {key: timeless(each) for key, each in report.items() if key not in ("seconds_per_turn", "longest_turn")}
    return [timeless(each) for each in report] if isinstance(report, list) else report


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


@contextmanager
def started(*arguments, command=COMMAND, **keywords):
    """In a process group of its own, as a shell would start it."""
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **keywords},
        text=True,
        cwd=ROOT,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def made_up_game(*ranked, scores=None):
    """From (entrant, rank) for each seat."""
    winners = sum(rank == 1 for _, rank in ranked)
    seats = [
        SeatResult(entrant, score, (rank == 1) / winners, rank, None, 0, 1, 0.001, 0.001)
        for (entrant, rank), score in zip(ranked, scores or [20 - rank for _, rank in ranked], strict=True)
    ]
    return GameResult(1, 1, 0, tuple(seats), "")


WIN, TIE, LOSS = made_up_game((0, 1), (1, 2)), made_up_game((0, 1), (1, 1)), made_up_game((0, 2), (1, 1))


def execute(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)
