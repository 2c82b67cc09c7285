"""The network's vector path against its portable one, and `master` on two threads against one, in one run."""

import time
from pathlib import Path

from damask_ai.bots.benchmark import self_play
from damask_ai.games.loading import read_history
from damask_ai.search.evaluation.network import FASTEST_PATH, HAS_VECTOR_PATH
from damask_ai.search.evaluation.weights import load_network

REPEATS = 100_000
ROUNDS = 5
POSITION = Path(__file__).parents[1] / "examples/positions/midgame.txt"


def main() -> None:
    if not HAS_VECTOR_PATH:
        raise SystemExit("this processor has no vector path")
    history = read_history(POSITION.read_text(encoding="utf-8"))
    networks = [
        load_network(history.game_type.weights, "damask", history.state, portable) for portable in (False, True)
    ]
    seconds = [0.0, 0.0]
    for _ in range(ROUNDS):
        for index, network in enumerate(networks):
            started = time.perf_counter()
            network.run_layers(history.state, REPEATS)
            seconds[index] += time.perf_counter() - started
    vector, portable = (1e9 * each / ROUNDS / REPEATS for each in seconds)
    times = f"{FASTEST_PATH} {vector:.0f} ns, portable {portable:.0f} ns"
    print(f"one seat's wide layers: {times}; {portable / vector:.2f} times")
    one, two = (self_play("damask", f"master:iterations=10000,threads={count}", 1, {}) for count in (1, 2))
    print(f"master, one thread  {one.iterations_per_second:9,.0f} iterations a second")
    ratio = two.iterations_per_second / one.iterations_per_second
    print(f"master, two threads {two.iterations_per_second:9,.0f}; {ratio:.2f} times")


if __name__ == "__main__":
    main()
