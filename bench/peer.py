"""Our `ismcts` against OpenSpiel's C++ `ISMCTSBot` at Oh Hell, on one thread. It needs examples/oh_hell installed."""

import argparse
import random

from bench.peer_table import FULL_DEAL, PLAYERS, MirroredGame, Ours, Searcher, Theirs
from damask_ai.arena.statistics.intervals import Sample

DEFAULTS = {
    "speed": {"deals": 8, "iterations": 10_000, "tricks": 0},
    "time": {"deals": 100, "iterations": 300, "tricks": FULL_DEAL},
    "iterations": {"deals": 170, "iterations": 300, "tricks": FULL_DEAL},
}


def speed(deals: int, tricks: int, iterations: int) -> None:
    """Both search every position in which there is a choice, in turn."""
    ours, theirs = Ours(iterations), Theirs(iterations)
    for deal in range(deals):
        table = MirroredGame(deal, tricks)
        while not table.referee.is_terminal():
            ours.choose(table, deal)
            table.play(theirs.choose(table, deal))
    print(f"{ours.decisions} positions of {deals} deals, {iterations:,} iterations each")
    our_rate, their_rate = (side.iterations_used / side.seconds_used for side in (ours, theirs))
    print(f"iterations a second: ours {our_rate:,.0f}, OpenSpiel {their_rate:,.0f}: {our_rate / their_rate:.1f} times")


def match(deals: int, tricks: int, ours: Searcher, theirs: Searcher) -> None:
    """Each deal is played twice, with the sides changing seats, so that each side holds each hand once."""
    margins, our_scores = Sample(), Sample()
    for deal in range(deals):
        totals = [0.0, 0.0]
        for swapped in (False, True):
            sides = [int((seat == deal % PLAYERS) == swapped) for seat in range(PLAYERS)]
            scores = _play(MirroredGame(deal, tricks), deal, [(ours, theirs)[side] for side in sides])
            for side, score in zip(sides, scores, strict=True):
                totals[side] += score / PLAYERS
        our_scores.add(totals[0])
        margins.add(totals[0] - totals[1])
    low, high = margins.mean_interval() or (float("-inf"), float("inf"))
    print(f"{2 * deals} games of {deals} deals; our mean score is {our_scores.mean:.2f}")
    print(f"our mean score minus theirs: {margins.mean:+.2f} (95% interval {low:+.2f} to {high:+.2f})")
    for name, bot in (("ours", ours), ("OpenSpiel", theirs)):
        milliseconds, iterations = 1000 * bot.seconds_used / bot.decisions, bot.iterations_used / bot.decisions
        print(f"{name}: {milliseconds:.2f} ms and {iterations:,.0f} iterations a decision")


def _play(table: MirroredGame, seed: int, seats: list[Searcher]) -> list[float]:
    rng = random.Random(seed)
    while not table.referee.is_terminal():
        table.play(seats[table.referee.current_player()].choose(table, rng.getrandbits(31)))
    return list(table.referee.returns())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=DEFAULTS, help="speed, or a match at equal time or equal iterations")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--iterations", type=int, help="OpenSpiel's, for each decision")
    parser.add_argument("--tricks", type=int, choices=range(FULL_DEAL + 1), help="0 draws their number for each deal")
    parser.add_argument("--exploration", type=float, help="OpenSpiel's")
    parser.set_defaults(**DEFAULTS[parser.parse_args().measure])
    given = parser.parse_args()
    if given.measure == "speed":
        speed(given.deals, given.tricks, given.iterations)
    else:
        theirs = Theirs(given.iterations, given.exploration)
        match(
            given.deals, given.tricks, Ours(given.iterations, pace=theirs if given.measure == "time" else None), theirs
        )


if __name__ == "__main__":
    main()
