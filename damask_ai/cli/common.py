"""Arguments and output that several commands share."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from damask_ai.errors import IllegalActionError, NoDecisionError, PositionError, quote
from damask_ai.game import Game, load, read
from damask_ai.games.gamefile import read_list, read_stream
from damask_ai.limits import MAX_SEED

STDIN = "-"

GameFile = Annotated[str, typer.Argument(metavar="FILE", help="A game file or a saved log, or - for standard input.")]
GameName = Annotated[str, typer.Option("--game", help="The game to play.")]
Players = Annotated[int | None, typer.Option(help="The number of seats.", show_default=False)]
GameOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        "-o",
        metavar="KEY=VALUE",
        help="An option of the game, such as seasons=2; KEY=@FILE reads a list. Repeatable.",
    ),
]
Seed = Annotated[int | None, typer.Option(min=0, max=MAX_SEED, help="Makes the result repeatable.")]
BotSpec = Annotated[
    str | None,
    typer.Option(metavar="SPEC", help="A bot, such as club or master:time=5. The default is the strongest."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def game_options(players: int | None, options: list[str] | None) -> dict[str, object]:
    """`--players` and each `--option`, as keywords for a new game."""
    given: dict[str, object] = {} if players is None else {"players": players}
    for option in options or ():
        key, equals, value = option.partition("=")
        if not equals:
            raise ValueError(f"--option: {quote(option)} is not of the form KEY=VALUE")
        if key.strip() in given:
            raise ValueError(f"--option: {quote(key)} is given twice")
        given[key.strip()] = read_list(os.path.expanduser(value[1:])) if value.startswith("@") else value
    return given


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Puts the file's name before a complaint about the game in it."""
    try:
        yield
    except (PositionError, IllegalActionError, NoDecisionError) as reason:
        raise type(reason)(f"{'standard input' if file == STDIN else file}: {reason}") from None


def open_game(file: str, *, deal: bool = False, seed: int | None = None) -> Game:
    if file != STDIN:
        return load(file, deal=deal, seed=seed)
    with blaming(file):
        return read(read_stream(sys.stdin.buffer), deal=deal, seed=seed)


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2, allow_nan=False))


@contextmanager
def counting(total: int, things: str) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal. Gives the function that advances it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(f"{total:,} {things}", total=total)
        yield lambda: progress.advance(bar)
