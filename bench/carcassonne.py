"""Whole random games of Carcassonne, base game, two players: the engine against its Python twin, in one run."""

import random
import time
from importlib import import_module

from damask_ai.bots.benchmark import self_play
from damask_ai.games.loading import start_history
from damask_ai.search.playouts import play_random_games

GAMES = {"engine": 10_000, "twin": 20}
ROUNDS = 3


def mean_score(name: str, seed: int) -> float:
    if name == "engine":
        return play_random_games(start_history("carcassonne", {}).state, GAMES[name], seed)
    rng, random_game = random.Random(seed), import_module("tests.twins.carcassonne").random_game
    return float(sum(random_game(rng)[0] for _ in range(GAMES[name])) / GAMES[name])


def main() -> None:
    seconds, scores = dict.fromkeys(GAMES, 0.0), dict.fromkeys(GAMES, 0.0)
    # Interleaved and in processor time, so that the machine's load tells on neither.
    for seed in range(ROUNDS):
        for name in GAMES:
            started = time.process_time()
            scores[name] += mean_score(name, seed) / ROUNDS
            seconds[name] += time.process_time() - started
    rates = {name: games * ROUNDS / seconds[name] for name, games in GAMES.items()}
    for name, rate in rates.items():
        print(f"{name:7}{rate:9,.0f} games a second; seat 1's mean score {scores[name]:.1f}")
    print(f"ratio  {rates['engine'] / rates['twin']:9,.0f}")
    for bot in ("ismcts", "master"):
        started = time.process_time()
        iterations = self_play("carcassonne", f"{bot}:iterations=2000", 1, {}).iterations
        print(f"{bot:7}{iterations / (time.process_time() - started):9,.0f} iterations a second")
    print(f"state  {len(start_history('carcassonne', {}).state.data):9,} bytes")


if __name__ == "__main__":
    main()
