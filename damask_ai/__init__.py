"""An opponent and hint engine for Damask. The names below are the public API; docs/python.md describes it."""

from damask_ai.bot import Bot, Suggestion
from damask_ai.bots.tree import Edge, Tree
from damask_ai.errors import BotSpecError, IllegalActionError, NoDecisionError, PositionError
from damask_ai.game import CHANCE, Action, Game, from_dict, load, new_game, read

__all__ = [
    "CHANCE",
    "Action",
    "Bot",
    "BotSpecError",
    "Edge",
    "Game",
    "IllegalActionError",
    "NoDecisionError",
    "PositionError",
    "Suggestion",
    "Tree",
    "from_dict",
    "load",
    "new_game",
    "read",
]
