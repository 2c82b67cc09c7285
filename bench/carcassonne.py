"""Whole random games of Carcassonne, base game, two players: the engine against its Python twin, in one run."""

import random
import time
from collections.abc import Callable
from importlib import import_module

from damask_ai.games.loading import start_history
from damask_ai.search.playouts import play_random_games

ENGINE_GAMES, TWIN_GAMES, ROUNDS = 20_000, 20, 3


def timed(play: Callable[[int], float], seed: int) -> tuple[float, float]:
    """Seconds of processor time, and seat 1's mean score."""
    started = time.process_time()
    score = play(seed)
    return time.process_time() - started, score


def engine(seed: int) -> float:
    return play_random_games(start_history("carcassonne", {}).state, ENGINE_GAMES, seed)


def twin(seed: int) -> float:
    rng, random_game = random.Random(seed), import_module("tests.twins.carcassonne").random_game
    return float(sum(random_game(rng)[0] for _ in range(TWIN_GAMES)) / TWIN_GAMES)


def main() -> None:
    # Interleaved, so that a change in the machine's load falls on both.
    rounds = [(timed(engine, seed), timed(twin, seed)) for seed in range(ROUNDS)]
    rates = []
    for name, games, runs in zip(
        ("engine", "twin"), (ENGINE_GAMES, TWIN_GAMES), zip(*rounds, strict=True), strict=True
    ):
        rates.append(games * ROUNDS / sum(seconds for seconds, _ in runs))
        print(f"{name:7}{rates[-1]:9,.0f} games a second; mean score {sum(score for _, score in runs) / ROUNDS:.1f}")
    print(f"ratio  {rates[0] / rates[1]:9,.0f}")
    print(f"bytes  {len(start_history('carcassonne', {}).state.data):9,} in a state")


if __name__ == "__main__":
    main()
