from collections.abc import Mapping
from typing import Final, final

from damask_ai.fastcore.state import State

HAS_VECTOR_PATH: Final[bool]
UNIT: Final[int]
"""What 1.0 becomes in a whole-number layer."""
HIDDEN_CEILING: Final[int]
LARGEST_WEIGHT: Final[int]
"""In `dense` and `policy_head`."""

def layout(state: State) -> dict[str, tuple[int, ...]]:
    """The shape of each array of weights for the state's game."""

def feature_version(state: State) -> int:
    """0 if the game has no features."""

def point_scale(state: State) -> float: ...

@final
class Network:
    def __init__(self, state: State, arrays: Mapping[str, bytes], portable: bool = False) -> None:
        """For the game of `state`. `search.weights` prepares the arrays."""
    def require_game(self, state: State) -> None: ...
    def judge(self, state: State) -> tuple[list[float], list[float]]:
        """Each seat's expected final score and chance of winning. It is trained on states just after an action."""
    def logits(self, state: State, actions: list[int]) -> list[float]: ...
    def run_layers(self, state: State, repeats: int) -> None:
        """Runs only the value's wide layers, for timing."""
