from typing import Final

from damask_ai.fastcore.state import State, Streams

MERGED_DRAWS: Final[int]
HORIZON_DRAWS: Final[int]
UNSEEN_MOVE: Final[int]
STRATIFIED_MOVER: Final[int]
WIDENING_MOVER: Final[int]

def action_keys(state: State, seat: int) -> list[tuple[int, int]]:
    """Each of the mover's search actions as `seat` sees it, and as it is."""

def sighting_key(state: State, seat: int) -> tuple[int, list[int]]:
    """The key and the draws of what the action just made has shown `seat`. With no draws, there is no edge."""

def deal_key(state: State, seat: int, streams: Streams) -> tuple[int, State]:
    """Makes the draws that are owed. Returns what the game tells the tree of them, and the state after them."""

def view_key(state: State, seat: int) -> int:
    """The key of the outcome that led to `state`, at a stratified node."""

def sample_seed(outcome_seed: int, chance_depth: int, outcome: int) -> int:
    """The seed of an outcome's draws, at a widening node below `chance_depth` stratified or widening ones."""
