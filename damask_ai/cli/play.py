from typing import Annotated

import typer

from damask_ai.cli.common import STDIN, GameName, GameOptions, Players, Seed, game_options, open_game
from damask_ai.game import history_of, new_game
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.games.wording import counted

PERSON = "person"


def play(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="A saved game to go on with.")] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Who plays the seats after the first. The default is club.")
    ] = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help=f"{PERSON} or a bot, once for each seat in order. It replaces --bot."),
    ] = None,
    adviser: Annotated[str | None, typer.Option(metavar="SPEC", help="The bot that gives hints.")] = None,
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    seed: Seed = None,
) -> None:
    """Play in the terminal, with hints."""
    from damask_ai.bot import Bot
    from damask_ai.cli.terminal_game import TerminalGame

    if file == STDIN:
        raise ValueError("FILE: standard input is for your moves, so the game must be in a file")
    if file and (players or option):
        raise ValueError(f"--players and --option are for a new game, but {file} has its own")
    if file:
        started = open_game(file, deal=True, seed=seed)
    else:
        started = new_game(game, seed=seed, **game_options(players or (len(seat) if seat else None), option))
    history = history_of(started)
    count, bot = history.state.seat_count, bot or ("club" if history.game_type.weights.exists() else "ismcts")
    seats = seat or [PERSON, *[bot] * (count - 1)]
    if len(seats) != count:
        raise ValueError(f"--seat: got {len(seats)}, but the game has {counted(count, 'seat')}")
    bots = [None if who.strip().lower() == PERSON else Bot(who, seed) for who in seats]
    TerminalGame(started, bots, Bot(adviser, seed)).run()
