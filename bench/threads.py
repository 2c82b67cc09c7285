"""What sharing a tree costs in strength: `master` on many threads against one, at the same iterations, in Damask."""

import argparse
import dataclasses

import damask_ai
from damask_ai.arena.statistics.intervals import Sample, elo_of
from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.game import history_of

FIRST_SEED = 2026


def share_won(seed: int, seat: int, threads: int, iterations: int) -> float:
    """By the bot with `threads`, which sits in `seat`."""
    game, spec = damask_ai.new_game("damask", players=2, seed=seed), parse_spec(f"master:iterations={iterations}")
    history, many, one = history_of(game), Player(spec, 2 * seed), Player(spec, 2 * seed + 1)
    # A spec refuses more threads than cores.
    many.budget = dataclasses.replace(many.budget, threads=threads)
    while game.to_move:
        player = many if game.to_move == seat else one
        player.play_turn(history, Stopwatch(), lambda move: game.push(history.game_type.notation(move)))
    return (seat in game.winners) / len(game.winners)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=8)
    parser.add_argument("--iterations", type=int, default=20_000)
    parser.add_argument("--deals", type=int, default=60)
    arguments = parser.parse_args()
    shares = Sample()
    for seed in range(FIRST_SEED, FIRST_SEED + arguments.deals):
        shares.add(sum(share_won(seed, seat, arguments.threads, arguments.iterations) for seat in (1, 2)) / 2)
    low, high = shares.share_interval()
    print(f"{arguments.threads} threads win {shares.mean:.1%} of {2 * shares.count} games ({low:.1%} to {high:.1%})")
    if (elo := elo_of(shares.mean)) is not None:
        print(f"{elo:+.0f} Elo")


if __name__ == "__main__":
    main()
