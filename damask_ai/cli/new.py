from typing import Annotated

import typer

from damask_ai.cli.common import GameName, GameOptions, Players, Seed, game_options
from damask_ai.cli.streams import print_as_file
from damask_ai.games.loading import start_history
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.seeds import checked_seed


def new(
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    seed: Seed = None,
    record: Annotated[bool, typer.Option("--record", help="List the draws of the set-up as moves.")] = False,
) -> None:
    """Deal a new game, and print it as a game file."""
    history = start_history(game, game_options(players, option))
    history.deal(history.streams(checked_seed(seed)))
    print_as_file()
    print(history.record() if record else history.position(), end="")
