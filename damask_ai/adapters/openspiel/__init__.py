"""Importing this registers each installed game with OpenSpiel, as `damask_ai_damask` and so on."""

from damask_ai.extras import require_extra

require_extra("openspiel", "pyspiel")

from damask_ai.adapters.openspiel.bots import Bot, Ismcts
from damask_ai.adapters.openspiel.game import register_games

__all__ = ["Bot", "Ismcts"]

register_games()
