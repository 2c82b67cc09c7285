"""The speed of each game's searches and random games, as a ratio to a git revision's, and whether play is the same."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from bench import release
from damask_ai.bots.networks import level_weights
from damask_ai.games.registry import BUILT_IN, find_game_type


def run_bench(python: list[str | Path], game: str, games: int) -> dict[str, tuple[float, str]]:
    """Each measure's rate and signature. Every revision plays the first release's weights."""
    game_type = find_game_type(game)
    master = f"master:iterations=1000,weights={level_weights(game_type) or game_type.weights}"
    command = [*python, "-m", "damask_ai", "bench", "--game", game, "--games", str(games), "--json"]
    command += ["--bot", "ismcts:iterations=2000", "--bot", master]
    report: dict[str, Any] = json.loads(subprocess.check_output(command))
    rates = {row["bot"].partition(":")[0]: (row["iterations_per_second"], row["signature"]) for row in report["bots"]}
    return rates | {"random games": (report["random_games_per_second"], "")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=release.FIRST_RELEASE)
    parser.add_argument("--game", action="append", choices=BUILT_IN)
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    pythons: list[list[str | Path]] = [[sys.executable], [release.build(arguments.against), "-I"]]
    for game in arguments.game or BUILT_IN:
        # They take turns, and the best round of each counts, since other load can only slow a run down.
        rounds = [[run_bench(python, game, arguments.games) for python in pythons] for _ in range(arguments.rounds)]
        figures = []
        for name in rounds[0][0]:
            ours, theirs = (max(run[name] for run in runs) for runs in zip(*rounds, strict=True))
            change = "" if ours[1] == theirs[1] else ", and plays differently"
            figures.append(f"{name} {ours[0]:,.0f} a second ({ours[0] / theirs[0]:.2f} times{change})")
        print(f"{game}: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
