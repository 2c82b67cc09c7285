"""Silk in plain Python, written for clarity. It shares nothing with the engine, and speaks only notation."""

from tests.twins.silk.game import CHANCE, Twin, random_game, random_move

__all__ = ["CHANCE", "Twin", "random_game", "random_move"]
