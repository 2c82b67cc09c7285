"""Damask alone, and what time gains in it, with the plot: python -m bench.strength FOLDER [MATCH ...].

Games are kept in FOLDER, so the command resumes. With no names, it plays every match.
"""

import argparse
import itertools
from pathlib import Path
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure

from damask_ai.arena.reports.wording import match_lines
from damask_ai.arena.running.executor import open_executor
from damask_ai.arena.running.match import match_settings, run_match
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.store import open_store
from damask_ai.arena.running.tally import MatchResult

SEED = 2026
LADDER = (0.0002, 0.002, 0.02, 0.2)


class Match(NamedTuple):
    first: str
    second: str
    games: int
    players: int = 2


MATCHES = {
    "solo": Match("master:time=0.05", "greedy", 400, players=1),
    "0.002": Match("master:time=0.002", "master:time=0.0002", 400),
    "0.02": Match("master:time=0.02", "master:time=0.002", 300),
    "0.2": Match("master:time=0.2", "master:time=0.02", 80),
}


def play(name: str, folder: Path, jobs: int | None) -> MatchResult:
    match = MATCHES[name]
    settings = match_settings(match.first, match.second, "damask", {"players": match.players}, match.games, SEED)
    with open_executor(jobs) as executor, open_store(folder / f"{name}.db", write=True) as store:
        return run_match(Schedule(settings), executor, store)


def plot(steps: list[MatchResult], path: Path) -> None:
    """Each step's Elo is added to the last, and so is its variance."""
    elos = [0.0, *itertools.accumulate(step.elo or 0 for step in steps)]
    spans = [((step.elo_interval[1] or 0) - (step.elo_interval[0] or 0)) / 2 for step in steps]
    errors = [0.0, *(variance**0.5 for variance in itertools.accumulate(span**2 for span in spans))]
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    times = [1000 * seconds for seconds in LADDER]
    axes.errorbar(times, elos, errors, marker="o", capsize=3, color="#8a2b50")
    axes.set(
        xscale="log", xlabel="milliseconds a turn", ylabel="Elo", title="master against its thinking time, two players"
    )
    axes.set_xticks(times, [f"{time:g}" for time in times])
    axes.grid(alpha=0.3)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(MATCHES):
        parser.error(f"unknown match: {', '.join(sorted(unknown))}")
    arguments.folder.mkdir(exist_ok=True)
    results = {}
    for name in arguments.names or MATCHES:
        results[name] = play(name, arguments.folder, arguments.jobs)
        print("\n".join(match_lines(results[name])), end="\n\n", flush=True)
    if all(str(seconds) in results for seconds in LADDER[1:]):
        plot([results[str(seconds)] for seconds in LADDER[1:]], arguments.folder / "strength.svg")


if __name__ == "__main__":
    main()
