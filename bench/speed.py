"""`ismcts` against OpenSpiel's C++ ISMCTS on hearts, and two threads against one, in one run."""

import random
import time

import pyspiel

from damask_ai.bots.benchmark import random_games_per_second, self_play
from damask_ai.games.loading import start_history

ITERATIONS = 10_000
ROUNDS = 2
TWO_PLAYERS = {"players": 2}


def hearts(seed: int) -> tuple[int, float]:
    """The iterations and the seconds of one whole game. A forced move is not searched, and does not count."""
    rng = random.Random(seed)
    # OpenSpiel 2.0.2's ISMCTSBot crashes while cards are being passed, so that phase is left out.
    state = pyspiel.load_game("hearts(pass_cards=False)").new_initial_state()
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, ITERATIONS)
    iterations, seconds = 0, 0.0
    while not state.is_terminal():
        actions = state.legal_actions()
        if state.is_chance_node() or len(actions) == 1:
            state.apply_action(rng.choice(actions))
            continue
        started = time.perf_counter()
        state.apply_action(bot.step(state))
        seconds += time.perf_counter() - started
        iterations += ITERATIONS
    return iterations, seconds


def damask(seed: int, threads: int) -> tuple[int, float]:
    result = self_play("damask", f"ismcts:iterations={ITERATIONS},threads={threads}", 2, TWO_PLAYERS, 2 * seed)
    return result.iterations, result.seconds


def main() -> None:
    # Interleaved, so that a change in the machine's load falls on all three.
    rounds = [(hearts(seed), damask(seed, 1), damask(seed, 2)) for seed in range(ROUNDS)]
    peer, one, two = (sum(n for n, _ in runs) / sum(s for _, s in runs) for runs in zip(*rounds, strict=True))
    print(f"OpenSpiel ISMCTSBot, hearts  {peer:10,.0f} iterations a second")
    print(f"ismcts, Damask, one thread   {one:10,.0f}  {one / peer:.2f} times OpenSpiel")
    print(f"ismcts, Damask, two threads  {two:10,.0f}  {two / one:.2f} times one thread")
    print(f"random games a second        {random_games_per_second('damask', 300_000, TWO_PLAYERS):10,.0f}")
    print(f"bytes in a state             {len(start_history('damask', {}).state.data):10}")


if __name__ == "__main__":
    main()
