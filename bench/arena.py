"""What the arena costs, and what pairing gains: `python -m bench.arena [overhead|memory|pairing|interrupt]`.

Times are those of the whole command, with its start and its database.
"""

import math
import os
import signal
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

TIMED_BOT = "ismcts:time=0.001"
# About a millisecond a turn too, but a fixed amount of work, so that two jobs gain nothing unless both really run.
COUNTED_BOT = "ismcts:iterations=100"
SHORTEST_GAME = "options = {seasons = 2, passes = 1, spokes = 7}"


class Run(NamedTuple):
    seconds: float
    peak_mib: float
    """Of the largest of its processes."""
    seats: list[tuple[int, int, int, float, int, float]]
    """Deal, game, entrant, win, score and seconds."""


def start(arguments: list[object], db: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "damask_ai", *map(str, arguments), "--seed", "1", "--db", str(db)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0)


def run(*arguments: object, read: bool = True) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        db, began = Path(folder, "run.db"), time.perf_counter()
        _, status, usage = os.wait4(start(list(arguments), db).pid, 0)
        seconds = time.perf_counter() - began
        if status:
            raise RuntimeError(f"damask-ai {' '.join(map(str, arguments))} failed")
        with closing(sqlite3.connect(db)) as connection:
            query = "SELECT deal, game, entrant, win, score, seconds FROM seats JOIN games ON number = game"
            return Run(seconds, usage.ru_maxrss / 1024, connection.execute(query).fetchall() if read else [])


def overhead() -> None:
    rates = []
    for jobs in (1, 2):
        timed = run("match", TIMED_BOT, TIMED_BOT, "--games", 400 * jobs, "--jobs", jobs)
        share = sum(seat[-1] for seat in timed.seats) / (jobs * timed.seconds)
        print(f"{TIMED_BOT}, --jobs {jobs}: {share:.1%} of the time goes to the bots")
        rates.append(jobs / timed.seconds)
    print(f"{TIMED_BOT}: two jobs are {rates[1] / rates[0]:.2f} times as fast as one")
    match = ("match", COUNTED_BOT, COUNTED_BOT, "--games")
    one, two = (run(*match, 600, "--jobs", jobs).seconds for jobs in (1, 2))
    print(f"{COUNTED_BOT}: {one:.1f} s on one job and {two:.1f} s on two, {one / two:.2f} times as fast")
    with ThreadPoolExecutor(2) as threads:
        apart = max(threads.map(lambda _: run(*match, 300, "--jobs", 1).seconds, range(2)))
    print(f"the machine's own limit, two commands with half of the games each: {one / apart:.2f} times as fast")


def memory() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cup.toml")
        for games in (10_000, 100_000):
            file.write_text(f'games = {games}\nentrants = ["random", "greedy"]\n{SHORTEST_GAME}')
            result = run("tournament", file, read=False)
            print(f"{games:7,} games and their report: {result.peak_mib:.1f} MiB at the peak, {result.seconds:.0f} s")


def pairing() -> None:
    """The standard error over deals, as a share of what it would be were each game dealt afresh."""
    for players, first, second, games in (
        (2, "greedy", "greedy", 4000),
        (2, "ismcts:iterations=200", "ismcts:iterations=100", 1000),
        (1, "greedy", "greedy", 4000),
    ):
        seats = run("match", first, second, "--players", players, "--games", games).seats
        wins, leads = defaultdict[int, list[float]](list), defaultdict[int, list[float]](list)
        for deal, _, entrant, win, score, _ in seats:
            sign = -1 if entrant else 1
            wins[deal].append(sign * win)
            leads[deal].append(sign * score)
        ratios = [_narrowing(list(values.values()), players) for values in (wins, leads)]
        print(f"{players} seats, {first} against {second}, {games:,} games: wins {ratios[0]:.2f}, lead {ratios[1]:.2f}")


def _narrowing(deals: list[list[float]], players: int) -> float:
    """Each deal has a value for each seat of its two games."""
    first, second = [sum(deal[:players]) for deal in deals], [sum(deal[players:]) for deal in deals]
    paired = statistics.variance(map(sum, deals))
    return math.sqrt(paired / (statistics.variance(first) + statistics.variance(second)))


def interrupt() -> None:
    for jobs in (1, 2):
        with tempfile.TemporaryDirectory() as folder:
            process = start(["match", "ismcts:time=60", "ismcts:time=60", "--jobs", jobs], Path(folder, "run.db"))
            time.sleep(2)
            began = time.perf_counter()
            os.killpg(process.pid, signal.SIGINT)
            process.wait()
            print(f"--jobs {jobs}: ends {time.perf_counter() - began:.2f} s after Ctrl-C, in mid-search")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, memory, pairing, interrupt)}
    with tempfile.TemporaryDirectory() as cache:
        # An installed package has its bytecode, so compiling it is no part of a run.
        os.environ.update(PYTHONPYCACHEPREFIX=cache, PYTHONDONTWRITEBYTECODE="")
        run("match", "greedy", "greedy", "--games", 2)
        for name in sys.argv[1:] or parts:
            parts[name]()
