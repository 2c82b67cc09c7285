"""Whether a review means something: its losses must order the levels, and rarely charge `master` with a blunder.

python -m bench.review [GAMES] [MASTER'S SPEC] [GAME]
"""

import contextlib
import itertools
import math
import statistics
import sys
import time
from collections import defaultdict

import damask_ai
from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.game import history_of
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.review.report import TurnReport, Verdict
from damask_ai.review.reviewer import Review, default_judge

LEVELS = ("novice", "casual", "club", "expert")


def reviewed(name: str, specs: tuple[str, ...], seed: int) -> tuple[list[TurnReport], float]:
    """A game's turns, and the processor seconds of its review. The clock is lifted, so that load changes nothing."""
    game, bots = damask_ai.new_game(name, seed=seed), [damask_ai.Bot(spec, seed) for spec in specs]
    while game.to_move:
        bots[game.to_move - 1].play_turn(game)
    history, started = history_of(game), time.process_time()
    # The judge has a seed of its own, or it would repeat the player's own search.
    judge, judges_seed = parse_spec(default_judge(history.game_type).partition(",time")[0]), seed + 1_000_000
    turns = list(Review(history).run(Player(judge, judges_seed), Stopwatch(), judges_seed))
    return turns, time.process_time() - started


def main(games: str = "50", master: str = "master", name: str = DEFAULT_GAME) -> None:
    specs = (*LEVELS, master)
    seats: dict[str, list[list[TurnReport]]] = defaultdict(list)
    seconds = []
    # Neighbours in strength and far-apart levels alike, and each level in each seat.
    pairings = [(specs[at], specs[(at + gap) % len(specs)]) for gap in (1, 2) for at in range(len(specs))]
    # Ctrl-C reports the games so far.
    with contextlib.suppress(KeyboardInterrupt):
        for seed, pairing in zip(range(int(games)), itertools.cycle(pairings)):
            turns, used = reviewed(name, pairing, seed)
            seconds.append(used)
            print(f"game {seed + 1} of {games}", end="\r", file=sys.stderr)
            for seat, spec in enumerate(pairing):
                seats[spec].append([turn for turn in turns if turn.seat == seat])
    print(f"{'level':26}games  turns  loss a turn (95%)  blunders")
    for spec in specs:
        turns = [turn for game in seats[spec] for turn in game]
        means = [statistics.fmean(turn.loss for turn in game) for game in seats[spec]]
        margin = 2 * statistics.stdev(means) / math.sqrt(len(means))
        blunders = sum(turn.verdict == Verdict.BLUNDER for turn in turns)
        figures = f"{statistics.fmean(means):9.3f} ± {margin:.3f}  {blunders:4} ({blunders / len(turns):.1%})"
        print(f"{spec:26}{len(means):5}{len(turns):7}  {figures}")
    print(f"processor seconds for a review: mean {statistics.fmean(seconds):.1f}, longest {max(seconds):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
