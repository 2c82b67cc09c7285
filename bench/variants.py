"""Each variant's speed as a share of that of `ismcts`: python -m bench.variants [GAME ...].

It counts processor time on the same few positions, and fails if a variant is slower than a third.
"""

import argparse
import math
import sys

from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.errors import BotSpecError
from damask_ai.games.history import History
from damask_ai.games.loading import start_history
from damask_ai.games.registry import BUILT_IN
from damask_ai.search import threads
from damask_ai.search.ismcts import StopFlag

LEAST_SHARE = 1 / 3
POSITIONS = 4
REPEATS = 3
KEYS = (
    *("observers=multiple", "select=ucb-tuned", "select=exp3", "select=puct", "select=gumbel", "evaluator=network"),
    *("depth=10", "depth=50", "depth=1000", "reward=win", "reward=score", "infer=on"),
)
"""`final` and `reuse` take no part in an iteration."""
EXEMPT = "ismcts:playout=greedy"
VARIANTS = ("pimc", "oracle", *(f"ismcts:{key}" for key in KEYS), EXEMPT)


def positions(game: str) -> list[History]:
    """Decisions that are spread evenly over a game between greedy bots."""
    history, player, decisions = start_history(game, {}), Player(parse_spec("greedy"), 1), []
    streams = history.streams(1)
    history.deal(streams)
    while history.state.mover >= 0:
        if len(history.state.search_actions()) > 1:
            decisions.append(history.copy())
        history.append(player.choose(history.game_type, history.movers_view(), Stopwatch()))
        history.deal(streams)
    return [decisions[(2 * part + 1) * len(decisions) // (2 * POSITIONS)] for part in range(POSITIONS)]


def speed(spec: str, histories: list[History], iterations: int) -> float:
    """In iterations a second. Other load can only slow a search, so the quickest of its repeats counts."""
    player, seconds = Player(parse_spec(spec), 1), 0.0
    for history in histories:
        searches = (player.algorithm.search(history.game_type, player.view_of(history), 1) for _ in range(REPEATS))
        seconds += min(threads.run(search, iterations, math.inf, 1, StopFlag()) for search in searches)
    return iterations * len(histories) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(BUILT_IN))
    parser.add_argument("--iterations", type=int, default=2000, help="for each position")
    arguments = parser.parse_args()
    too_slow = []
    for game in arguments.games:
        histories = positions(game)
        usual = speed("ismcts", histories, arguments.iterations)
        print(f"{game}: ismcts makes {usual:,.0f} iterations a second")
        for spec in VARIANTS:
            try:
                share = speed(spec, histories, arguments.iterations // (500 if spec == EXEMPT else 1) or 1) / usual
            except BotSpecError as reason:
                print(f"  {reason}")
                continue
            print(f"  {spec:28} {share:5.2f}", flush=True)
            if share < LEAST_SHARE and spec != EXEMPT:
                too_slow.append(f"{spec} in {game}")
    if too_slow:
        sys.exit(f"slower than a third of ismcts: {', '.join(too_slow)}")


if __name__ == "__main__":
    main()
