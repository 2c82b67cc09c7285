"""A slow, plain twin of Asara's rules. It shares no code with the engine, and speaks only in notation."""

from tests.twins.asara.game import random_game

__all__ = ["random_game"]
