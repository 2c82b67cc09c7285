"""Stated chances of winning against outcomes, in self-play."""

import argparse
import functools
import math
import statistics
from collections import defaultdict

import damask_ai
from damask_ai.arena.running.executor import open_executor
from damask_ai.games.registry import BUILT_IN, DEFAULT_GAME

BOT = "master:iterations=100"
FIRST_SEED = 10_000
"""Past the deals that Damask's `confidence` was fitted to."""
POWERS = [twentieths / 20 for twentieths in range(8, 51)]

Forecast = tuple[float, float]
"""The stated chance, and the share of the win that came."""


def forecasts(name: str, players: int, seed: int) -> list[Forecast]:
    """For the mover at the start of each turn."""
    game, bot, stated = damask_ai.new_game(name, players=players, seed=seed), damask_ai.Bot(BOT, seed), []
    while seat := game.to_move:
        stated.append((seat, bot.suggest(game, top=1)[0].win_chance))
        bot.play_turn(game)
    return [(chance, (seat in game.winners) / len(game.winners)) for seat, chance in stated]


def best_power(pairs: list[Forecast], players: int) -> float:
    """What `confidence` should be multiplied by: the power of the odds with the least squared error."""

    def error(power: float) -> float:
        rivals = players - 1
        sharpened = (1 / (1 + rivals * ((1 - chance) / max(chance * rivals, 1e-9)) ** power) for chance, _ in pairs)
        return math.dist(list(sharpened), [outcome for _, outcome in pairs])

    return min(POWERS, key=error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=BUILT_IN, default=DEFAULT_GAME)
    parser.add_argument("--players", type=int, choices=range(2, 7), default=2)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    arguments = parser.parse_args()
    play = functools.partial(forecasts, arguments.game, arguments.players)
    with open_executor() as executor:
        games = executor.map(play, range(arguments.first_seed, arguments.first_seed + arguments.games))
        pairs = [(min(max(chance, 0), 1), outcome) for game in games for chance, outcome in game]
    fifths, gaps = defaultdict(list), []
    for pair in pairs:
        fifths[min(int(5 * pair[0]), 4)].append(pair)
    print(f"{arguments.game}, {BOT}, {arguments.players} players, {arguments.games:,} games\nstated     won  forecasts")
    for _, fifth in sorted(fifths.items()):
        stated, won = (statistics.fmean(column) for column in zip(*fifth, strict=True))
        print(f"{stated:6.1%}  {won:6.1%}  {len(fifth):9,}")
        gaps.append(abs(stated - won))
    print(f"the mean gap, with each fifth counting alike: {100 * statistics.fmean(gaps):.1f} points")
    print(f"the best further power of the odds: {best_power(pairs, arguments.players):g}")


if __name__ == "__main__":
    # The workers find `play` by the name of its module, and never import a script.
    from bench import calibration

    calibration.main()
