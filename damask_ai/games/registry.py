"""The games by name: those that are built in, then those that other packages plug in."""

import functools
import importlib
from pathlib import Path

from damask_ai.errors import PositionError, unknown
from damask_ai.games.base import GameType

DEFAULT_GAME = "damask"
# Each package beside this file is a game. The default comes first.
BUILT_IN = tuple(
    sorted(
        (start.parent.name for start in Path(__file__).parent.glob("*/__init__.py")),
        key=lambda name: (name != DEFAULT_GAME, name),
    )
)


def game_names() -> list[str]:
    return [*BUILT_IN, *_plug_ins()[0]]


def find_game_type(name: str) -> GameType:
    tidied = str(name).strip().lower()
    if tidied in BUILT_IN:
        return _load(tidied)
    games, faults = _plug_ins()
    if tidied not in games:
        raise PositionError(faults.get(tidied) or unknown("game", str(name), game_names()))
    return games[tidied]


def _plug_ins() -> tuple[dict[str, GameType], dict[str, str]]:
    # Looking through the installed packages takes longer than a hint, so a built-in game does without it.
    from damask_ai.games.plugins import installed_games

    return installed_games(BUILT_IN)


@functools.cache
def _load(name: str) -> GameType:
    game: GameType = importlib.import_module(f"damask_ai.games.{name}").GAME
    return game
