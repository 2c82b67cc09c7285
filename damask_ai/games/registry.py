"""The games by name."""

import functools
import importlib

from damask_ai.errors import PositionError, unknown
from damask_ai.games.base import GameType

# The first is the default.
BUILT_IN = {
    "damask": "damask_ai.games.damask",
}
DEFAULT_GAME = next(iter(BUILT_IN))


def game_names() -> list[str]:
    return list(BUILT_IN)


def game_type(name: str) -> GameType:
    tidied = str(name).strip().lower()
    if tidied not in BUILT_IN:
        raise PositionError(unknown("game", str(name), game_names()))
    return _load(tidied)


@functools.cache
def _load(name: str) -> GameType:
    game: GameType = importlib.import_module(BUILT_IN[name]).GAME
    return game
