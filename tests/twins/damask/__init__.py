"""A slow, plain second implementation of Damask, which shares no code with the engine.

Moves are strings in the full notation. No function exported here changes the state that it is given.
"""

from .conservation import conservation_faults
from .game_file import read, write, write_moves
from .legal import chance_weights, is_legal, legal_moves, mover
from .moves import apply, perft, random_game
from .odd_options import odd_options
from .pieces import ALL_DAMASKS, COLOURS, HIDDEN, PATTERNS, STANDARD_DECK, STANDARD_FAVOURS
from .scoring import scores, winners
from .solver import solve
from .state import CHANCE, GUILD, Options, State, new_state, view

__all__ = [
    "ALL_DAMASKS",
    "CHANCE",
    "COLOURS",
    "GUILD",
    "HIDDEN",
    "PATTERNS",
    "STANDARD_DECK",
    "STANDARD_FAVOURS",
    "Options",
    "State",
    "apply",
    "chance_weights",
    "conservation_faults",
    "is_legal",
    "legal_moves",
    "mover",
    "new_state",
    "odd_options",
    "perft",
    "random_game",
    "read",
    "scores",
    "solve",
    "view",
    "winners",
    "write",
    "write_moves",
]
