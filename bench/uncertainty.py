"""How much a hint's chance of winning really varies with the seed, as a multiple of its stated `uncertainty`."""

import argparse
import math
import statistics

import damask_ai
from damask_ai.games.registry import BUILT_IN

SEEDS = 16
TURNS_APART = 5
# Nearer to 0 or 1 than this, a chance hardly varies, and its stated error is only the floor.
OPEN_MARGIN = 0.05


def variances(game: damask_ai.Game, bot: str) -> tuple[float, float] | None:
    """The real variance of the best plan's chance and the stated one, if the game is still open."""
    plans = [damask_ai.Bot(bot, seed).suggest(game, top=1)[0] for seed in range(SEEDS)]
    chances = [plan.win_chance for plan in plans]
    if not OPEN_MARGIN < statistics.fmean(chances) < 1 - OPEN_MARGIN:
        return None
    return statistics.variance(chances), statistics.fmean(plan.uncertainty**2 for plan in plans)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="master:iterations=1000")
    parser.add_argument("--positions", type=int, default=12)
    arguments = parser.parse_args()
    for name in BUILT_IN:
        found: list[tuple[float, float]] = []
        game, player, deal = damask_ai.new_game(name, seed=0), damask_ai.Bot("club", 1), 0
        while len(found) < arguments.positions:
            for _ in range(TURNS_APART):
                if not game.is_over:
                    player.play_turn(game)
            if game.is_over:
                game = damask_ai.new_game(name, seed=(deal := deal + 1))
            elif pair := variances(game, arguments.bot):
                found.append(pair)
        ratios = sorted(math.sqrt(real / stated) for real, stated in found)
        spread = math.sqrt(statistics.fmean(real for real, _ in found))
        print(
            f"{name}: a spread of {100 * spread:.2f} points, which is {statistics.median(ratios):.2f} times the stated "
            f"one at the median ({ratios[0]:.2f} to {ratios[-1]:.2f})",
            flush=True,
        )


if __name__ == "__main__":
    main()
