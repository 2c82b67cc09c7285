"""Damask's typed messages. One that arrives becomes game-file text, so that one reader checks both forms."""

from damask_server.damask.actions import action_text, write_action, write_effect
from damask_server.damask.positions import GAME, read_position, write_position

__all__ = ["GAME", "action_text", "read_position", "write_action", "write_effect", "write_position"]
