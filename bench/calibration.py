"""Stated chances of winning against outcomes, in self-play: python -m bench.calibration [GAMES]."""

import statistics
import sys
from collections import defaultdict

import damask_ai
from damask_ai.arena.executor import open_executor

BOT = "master:iterations=100"
FIRST_SEED = 10_000
"""Past the deals that Damask's `confidence` was fitted to."""


def forecasts(seed: int) -> list[tuple[float, float]]:
    """The stated chance and the outcome, for the mover at the start of each turn."""
    game, bot, stated = damask_ai.new_game(players=2, seed=seed), damask_ai.Bot(BOT, seed), []
    while seat := game.to_move:
        stated.append((seat, bot.suggest(game, top=1)[0].win_chance))
        bot.play_turn(game)
    return [(chance, (seat in game.winners) / len(game.winners)) for seat, chance in stated]


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 1500
    tenths = defaultdict(list)
    with open_executor() as executor:
        for game in executor.map(forecasts, range(FIRST_SEED, FIRST_SEED + games)):
            for chance, outcome in game:
                tenths[min(int(10 * chance), 9)].append((chance, outcome))
    print(f"{BOT}, two players, {games:,} games\nstated     won  forecasts")
    for _, pairs in sorted(tenths.items()):
        stated, won = (statistics.fmean(column) for column in zip(*pairs, strict=True))
        print(f"{stated:6.1%}  {won:6.1%}  {len(pairs):9,}")


if __name__ == "__main__":
    main()
