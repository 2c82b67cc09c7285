from typing import Annotated

import typer

from damask_ai.bots.benchmark import random_games_per_second, self_play
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, game_options, print_json
from damask_ai.games.registry import DEFAULT_GAME

BOTS = ["ismcts:iterations=2000", "master:iterations=1000"]
RANDOM_GAMES = 20_000


def bench(
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    bot: Annotated[list[str] | None, typer.Option(metavar="SPEC", help="A bot to time. Repeatable.")] = None,
    games: Annotated[int, typer.Option(min=1, help="Games of self-play for each bot.")] = 2,
    as_json: AsJson = False,
) -> None:
    """Time fixed searches, and print a signature of their play."""
    options = game_options(players, option)
    results = {spec: self_play(game, spec, games, options) for spec in bot or BOTS}
    random_rate = random_games_per_second(game, RANDOM_GAMES, options)
    rows = [
        {
            "bot": spec,
            "iterations": result.iterations,
            "iterations_per_second": round(result.iterations_per_second),
            "signature": f"{result.iterations}-{result.signature:08x}",
        }
        for spec, result in results.items()
    ]
    if as_json:
        print_json({"bots": rows, "random_games_per_second": round(random_rate)})
        return
    for row in rows:
        print(f"{row['bot']}: {row['iterations_per_second']:,} iterations a second, signature {row['signature']}")
    print(f"random games: {random_rate:,.0f} a second")
