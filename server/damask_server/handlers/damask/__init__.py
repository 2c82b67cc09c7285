"""Damask's typed messages."""

from damask_ai.games.damask import GAME
from damask_server.handlers.damask.actions import action_text, write_action, write_effect
from damask_server.handlers.damask.reading import is_position_of, read_position
from damask_server.handlers.damask.writing import write_position

__all__ = ["GAME", "action_text", "is_position_of", "read_position", "write_action", "write_effect", "write_position"]
