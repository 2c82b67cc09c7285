"""Our `ismcts` against OpenSpiel's C++ `ISMCTSBot` at Oh Hell, on one thread. It needs examples/oh_hell installed."""

import argparse
import random

from bench.peer_table import PLAYERS, Ours, Searcher, Table, Theirs
from damask_ai.arena.statistics import Sample

DEFAULTS = {"speed": (8, 10_000), "time": (200, 1_000), "iterations": (300, 1_000)}
"""Deals, and their iterations for each decision."""


def speed(deals: int, iterations: int) -> None:
    """Both search every position in which there is a choice, in turn."""
    ours, theirs = Ours(iterations), Theirs(iterations)
    for deal in range(deals):
        table = Table(deal)
        while not table.referee.is_terminal():
            ours.choose(table, deal)
            table.play(theirs.choose(table, deal))
    print(f"{ours.decisions} positions of {deals} deals, {iterations:,} iterations each")
    our_rate, their_rate = (side.iterations_used / side.seconds_used for side in (ours, theirs))
    print(f"iterations a second: ours {our_rate:,.0f}, OpenSpiel {their_rate:,.0f}: {our_rate / their_rate:.1f} times")


def match(deals: int, ours: Searcher, theirs: Searcher) -> None:
    """Each deal is played twice, with the sides changing seats, so that each side holds each hand once."""
    margins, our_scores = Sample(), Sample()
    for deal in range(deals):
        totals = [0.0, 0.0]
        for swapped in (False, True):
            sides = [int((seat == deal % PLAYERS) == swapped) for seat in range(PLAYERS)]
            for side, score in zip(sides, _play(deal, [(ours, theirs)[side] for side in sides]), strict=True):
                totals[side] += score / PLAYERS
        our_scores.add(totals[0])
        margins.add(totals[0] - totals[1])
    low, high = margins.mean_interval() or (float("-inf"), float("inf"))
    print(f"{2 * deals} games of {deals} deals; our mean score is {our_scores.mean:.2f}")
    print(f"our mean score minus theirs: {margins.mean:+.2f} (95% interval {low:+.2f} to {high:+.2f})")
    for name, bot in (("ours", ours), ("OpenSpiel", theirs)):
        milliseconds, iterations = 1000 * bot.seconds_used / bot.decisions, bot.iterations_used / bot.decisions
        print(f"{name}: {milliseconds:.2f} ms and {iterations:,.0f} iterations a decision")


def _play(deal: int, seats: list[Searcher]) -> list[float]:
    table, rng = Table(deal), random.Random(deal)
    while not table.referee.is_terminal():
        table.play(seats[table.referee.current_player()].choose(table, rng.getrandbits(31)))
    return list(table.referee.returns())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=DEFAULTS, help="speed, or a match at equal time or equal iterations")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--iterations", type=int, help="OpenSpiel's, for each decision")
    given = parser.parse_args()
    deals, iterations = given.deals or DEFAULTS[given.measure][0], given.iterations or DEFAULTS[given.measure][1]
    if given.measure == "speed":
        speed(deals, iterations)
    else:
        theirs = Theirs(iterations)
        match(deals, Ours(iterations, pace=theirs if given.measure == "time" else None), theirs)


if __name__ == "__main__":
    main()
