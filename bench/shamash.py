"""Shamash's figures: python -m bench.shamash [speed | MATCH ...]. Run it from a checkout, which has the twin."""

import argparse
import importlib
import random
import time

from damask_ai.arena.executor import open_executor
from damask_ai.arena.match import play_match
from damask_ai.arena.wording import match_lines
from damask_ai.bots.benchmark import random_games_per_second, self_play

SEED = 2026
ROUNDS, TWIN_GAMES, ENGINE_GAMES = 3, 1000, 300_000
MATCHES = {
    "random": ("ismcts:time=0.05", "random", 100),
    "greedy": ("master:time=0.05", "greedy", 200),
    "ismcts": ("master:time=0.05", "ismcts:time=0.05", 500),
    "novice": ("novice", "random", 200),
    "casual": ("casual", "novice", 200),
    "club": ("club", "casual", 200),
    "expert": ("expert", "club", 200),
}


def twin_games_per_second(seed: int) -> float:
    twin, rng, started = importlib.import_module("tests.twins.shamash.game"), random.Random(seed), time.perf_counter()
    for _ in range(TWIN_GAMES):
        twin.random_game(rng)
    return TWIN_GAMES / (time.perf_counter() - started)


def speed() -> None:
    rounds = [
        (twin_games_per_second(seed), random_games_per_second("shamash", ENGINE_GAMES, {})) for seed in range(ROUNDS)
    ]
    twin, engine = map(max, zip(*rounds, strict=True))
    print(f"random games a second, twin    {twin:11,.0f}")
    print(f"random games a second, engine  {engine:11,.0f}  {engine / twin:.0f} times the twin")
    for bot in ("ismcts", "master"):
        rate = self_play("shamash", f"{bot}:iterations=10000", 3, {}).iterations_per_second
        print(f"iterations a second, {bot}    {rate:11,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"speed, {', '.join(MATCHES)}; all by default")
    parser.add_argument("--games", type=int, help="in place of each match's own number")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {"speed", *MATCHES}:
        parser.error(f"unknown names: {', '.join(sorted(unknown))}")
    for name in arguments.names or ["speed", *MATCHES]:
        if name == "speed":
            speed()
            continue
        first, second, games = MATCHES[name]
        with open_executor(arguments.jobs) as executor:
            result = play_match(
                first, second, games=arguments.games or games, seed=SEED, game="shamash", executor=executor
            )
        print("\n".join(match_lines(result)), flush=True)


if __name__ == "__main__":
    main()
