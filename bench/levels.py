"""The strength of the levels: python -m bench.levels [GAME ...] [--only MATCH ...]."""

import argparse

from damask_ai.arena.running.executor import open_executor
from damask_ai.arena.running.match import play_match
from damask_ai.games.registry import BUILT_IN

SEED = 2027
MATCHES = {
    "greedy": ("beginner", "greedy", 200),
    "random": ("beginner", "random", 100),
    "hasty": ("novice:iterations=1", "novice", 200),
    "5": ("skill:level=5", "skill:level=0", 100),
    "10": ("skill:level=10", "skill:level=5", 150),
    "15": ("skill:level=15", "skill:level=10", 100),
    "20": ("skill:level=20", "skill:level=15", 50),
}
MORE_GAMES = {"shamash": 8}
"""A factor for a game that is quick, and in which luck hides more of a difference in skill."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(BUILT_IN))
    parser.add_argument("--only", nargs="+", choices=MATCHES, default=list(MATCHES), metavar="MATCH")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the number of games")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    with open_executor(arguments.jobs) as executor:
        for first, second, games in (MATCHES[name] for name in arguments.only):
            for game in arguments.games:
                count = games * arguments.scale * MORE_GAMES.get(game, 1)
                result = play_match(first, second, games=count, seed=SEED, game=game, executor=executor)
                low, high = (100 * end for end in result.interval)
                share = f"{result.share:.0%} ({low:.0f} to {high:.0f})"
                print(f"{game:12} {first} against {second}: {share} of {result.games}", flush=True)


if __name__ == "__main__":
    main()
