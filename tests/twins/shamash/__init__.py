"""A slow, plain twin of Shamash's rules. It shares no code with the engine, and speaks only in notation."""

from tests.twins.shamash.game import random_game

__all__ = ["random_game"]
