from typing import Final

from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType

MOVERS_BY_MARK: Final[dict[str, int]]
"""By what stands before a mover's line."""

def write_moves(game_type: GameType, states: list[State], moves: list[int]) -> str:
    """The lines after `moves:`. `states` has the state before each move."""

def replay_written(game_type: GameType, state: State, written: str) -> tuple[list[State], list[int]] | None:
    """The reverse: each state from `state` on, and the moves. None for any other text, legal or not."""
