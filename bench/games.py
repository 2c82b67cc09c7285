"""A game's speed, and its matches against the yardsticks: python -m bench.games GAME [speed | endings | MATCH ...].

Run it from a checkout, which has the twins. `endings` needs DAMASK_AI_BUILD=checked.
"""

import argparse
import importlib
import random
import time
from collections.abc import Callable

from damask_ai.arena.reports.wording import match_lines
from damask_ai.arena.running.executor import open_executor
from damask_ai.arena.running.match import play_match
from damask_ai.bots.benchmark import self_play
from damask_ai.errors import PositionError
from damask_ai.fastcore.state import IS_CHECKED_BUILD
from damask_ai.games.loading import start_history
from damask_ai.games.registry import BUILT_IN, find_game_type
from damask_ai.search.evaluation.random_games import play_random_games

SEED = 2026
ROUNDS, ROUND_SECONDS = 3, 0.5
ENGINE_BATCH = 500
ENDINGS = 100_000
MATCHES = {
    "greedy": ("master:time=0.02", "greedy", 100),
    "ismcts": ("master:time=0.02", "ismcts:time=0.02", 100),
    "table": ("master:time=0.02", "ismcts:time=0.02", 24),
}
FULL_TABLES: dict[str, dict[str, object]] = {
    "damask": {"players": 4},
    "carcassonne": {"players": 6, "inns-cathedrals": "on", "traders-builders": "on"},
    "silk": {"players": 4},
    "asara": {"players": 4},
}
"""For the match `table`: one bot against a table of the other."""


def calls_per_second(work: Callable[[], object]) -> float:
    """In processor time, so that the machine's load tells little."""
    calls, started = 0, time.process_time()
    while (seconds := time.process_time() - started) < ROUND_SECONDS:
        work()
        calls += 1
    return calls / seconds


def speed(game: str) -> None:
    start, rng = start_history(game, {}).state, random.Random(SEED)
    twins_game = importlib.import_module(f"tests.twins.{game}").random_game
    rounds = [
        (
            calls_per_second(lambda: twins_game(rng)),
            calls_per_second(lambda: play_random_games(start, ENGINE_BATCH, rng.getrandbits(64))) * ENGINE_BATCH,
        )
        for _ in range(ROUNDS)
    ]
    twin, engine = map(max, zip(*rounds, strict=True))
    print(f"random games a second, twin    {twin:11,.0f}")
    print(f"random games a second, engine  {engine:11,.0f}  {engine / twin:,.0f} times the twin")
    for bot in ("ismcts", "master") if find_game_type(game).weights.exists() else ("ismcts",):
        rate = self_play(game, f"{bot}:iterations=2000", 1, {}).iterations_per_second
        print(f"iterations a second, {bot}    {rate:11,.0f}")
    print(f"bytes in a state               {len(start.data):11,}")


def endings(game: str) -> None:
    """A broken invariant, or a game that does not end, aborts the process."""
    if not IS_CHECKED_BUILD:
        raise SystemExit("endings needs the build with checks: set DAMASK_AI_BUILD=checked")
    fewest, most = next(option.bounds for option in find_game_type(game).options if option.name == "players")
    for players in range(fewest, most + 1):
        try:
            start = start_history(game, {"players": players}).state
        except PositionError as reason:
            print(f"{players} players: not played, since {reason}")
            continue
        mean = play_random_games(start, ENDINGS, SEED)
        print(f"{players} players: {ENDINGS:,} random games ended; seat 1's mean score is {mean:.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=BUILT_IN)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"speed, endings, {', '.join(MATCHES)}")
    parser.add_argument("--games", type=int, help="in place of each match's own number")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    measures = {"speed": speed, "endings": endings}
    if unknown := set(arguments.names) - {*measures, *MATCHES}:
        parser.error(f"unknown names: {', '.join(sorted(unknown))}")
    for name in arguments.names or ["speed", *MATCHES]:
        if name in measures:
            measures[name](arguments.game)
            continue
        first, second, games = MATCHES[name]
        options = FULL_TABLES.get(arguments.game) if name == "table" else {}
        if options is None:
            continue
        with open_executor(arguments.jobs) as executor:
            result = play_match(
                first,
                second,
                games=arguments.games or games,
                seed=SEED,
                game=arguments.game,
                options=options,
                executor=executor,
            )
        print("\n".join(match_lines(result)), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
