"""The table and the plot of docs/comparing-search-settings.md: python -m bench.comparison FOLDER.

Games are kept in FOLDER, so the command resumes.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from damask_ai.arena.reports.report import Report, Share, build_report
from damask_ai.arena.running.store import open_store

TOURNAMENT = Path(__file__).parents[1] / "examples/arena/search-settings.toml"
GAMES = {"damask": 100, "asara": 100, "shamash": 500, "carcassonne": 40, "silk": 40}
"""For each pair of entrants. Each game takes about a minute of one core."""
STYLES = {"oracle": ("#8a2b50", "D"), "multiple observers": ("#2b6a8a", "o"), "pimc": ("#a8741a", "s")}


def play(game: str, games: int, folder: Path, jobs: int) -> Report:
    database = folder / f"{game}.db"
    flags = (f"--game={game}", f"--games={games}", f"--db={database}", f"--jobs={jobs}")
    subprocess.run([sys.executable, "-m", "damask_ai", "tournament", TOURNAMENT, *flags], check=True)
    with open_store(database) as store:
        return build_report(store)


def percentages(share: Share) -> tuple[float, float, float]:
    """The share, and the ends of its interval."""
    return 100 * (share.share or 0), 100 * share.interval[0], 100 * share.interval[1]


def plot(reports: list[Report], path: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for offset, (name, (colour, marker)) in enumerate(STYLES.items(), -1):
        figures = [percentages(report.cross_table[name][report.anchor]) for report in reports]
        errors = [[share - low for share, low, _ in figures], [high - share for share, _, high in figures]]
        places = [place + 0.2 * offset for place in range(len(reports))]
        axes.errorbar(places, [each[0] for each in figures], errors, fmt=marker, capsize=3, color=colour, label=name)
    axes.axhline(50, color="grey", linewidth=1)
    axes.set(ylim=(0, 100), ylabel="share of wins against ismcts, %")
    axes.set_xticks(range(len(reports)), [report.game.capitalize() for report in reports])
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=len(STYLES), frameon=False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the number of games")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    reports = [play(game, games * arguments.scale, arguments.folder, arguments.jobs) for game, games in GAMES.items()]
    print(f"| game | games for each pair | {' | '.join(STYLES)} |")
    for report in reports:
        figures = (percentages(report.cross_table[name][report.anchor]) for name in STYLES)
        cells = " | ".join(f"{share:.0f}% ({low:.0f} to {high:.0f})" for share, low, high in figures)
        print(f"| {report.game.capitalize()} | {report.games // len(STYLES)} | {cells} |")
    plot(reports, arguments.folder / "comparing-search-settings.svg")


if __name__ == "__main__":
    main()
