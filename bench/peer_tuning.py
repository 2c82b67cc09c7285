"""Finds each side's best exploration constant for Oh Hell, in the same way and on deals that no match uses.

A match would need tens of thousands of games to tell neighbouring constants apart. So each action of many positions
is valued by a long search of its own, and a constant is judged by the points that its choices give away.
"""

import argparse
import math
import random

from bench.peer_table import FULL_DEAL, MirroredGame, Ours, Searcher, Theirs
from damask_ai.arena.statistics.intervals import Sample
from damask_ai.search import threads
from damask_ai.search.ismcts import StopFlag

THEIR_CONSTANTS = (1, 2, 4, 8, 16, 32)
OUR_CONSTANTS = (0.1, 0.2, 0.35, 0.5, 0.8, 1.6)
ITERATIONS = 300
JUDGE_ITERATIONS = 5_000
SHARE_OF_POSITIONS = 0.25


def expected_score(table: MirroredGame, move: int, seed: int) -> float:
    search = table.search(seed, actions=[move])
    search.gather_figures()
    threads.run(search, JUDGE_ITERATIONS, math.inf, 1, StopFlag())
    (candidate,) = search.candidates()
    return candidate.scores[search.view.mover] / candidate.samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=30)
    searchers: list[Searcher] = [Theirs(ITERATIONS, constant) for constant in THEIR_CONSTANTS]
    searchers += [Ours(ITERATIONS, constant) for constant in OUR_CONSTANTS]
    losses, rng, player = [Sample() for _ in searchers], random.Random(0), Ours(ITERATIONS)
    for deal in range(parser.parse_args().deals):
        table = MirroredGame(-1 - deal, FULL_DEAL)
        while not table.referee.is_terminal():
            seed = rng.getrandbits(31)
            if len(moves := table.moves()) > 1 and rng.random() < SHARE_OF_POSITIONS:
                values = {action: expected_score(table, move, seed + 1) for action, move in moves.items()}
                for searcher, loss in zip(searchers, losses, strict=True):
                    loss.add(max(values.values()) - values[searcher.choose(table, seed)])
            table.play(player.choose(table, seed))
    print(f"points given away in a decision, over {losses[0].count} positions")
    for searcher, loss in zip(searchers, losses, strict=True):
        low, high = loss.mean_interval() or (0, 0)
        print(f"{type(searcher).__name__:6} c={searcher.exploration:<4} {loss.mean or 0:.3f} ({low:.3f} to {high:.3f})")


if __name__ == "__main__":
    main()
