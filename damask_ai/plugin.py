"""All that a game in another package imports from this one. docs/add-a-game.md walks through it."""

from pathlib import Path

from damask_ai.fastcore.state import State
from damask_ai.games import drawing
from damask_ai.games.base import GameType, OwedDraws
from damask_ai.games.event import Event
from damask_ai.games.gamefile import Entry, MoveLine
from damask_ai.games.option import Option
from damask_ai.games.recorded import RecordedGame, ViewedGame

__all__ = [
    "Entry",
    "Event",
    "GameType",
    "MoveLine",
    "Option",
    "OwedDraws",
    "RecordedGame",
    "State",
    "ViewedGame",
    "drawing",
    "include_path",
]


def include_path() -> str:
    """The folder in which Cython finds `damask_ai.fastcore.game`, however this package was installed."""
    return str(Path(__file__).resolve().parents[1])
