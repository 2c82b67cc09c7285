from collections.abc import Mapping
from typing import Final, NamedTuple, final

from damask_ai.fastcore.state import State

HAS_VECTOR_PATH: Final[bool]
FASTEST_PATH: Final[str]
"""The name of the code that runs the wide layers on this processor, such as "AVX2" or "portable"."""
UNIT: Final[int]
"""What 1.0 becomes in a whole-number layer."""
HIDDEN_CEILING: Final[int]
LARGEST_WEIGHT: Final[int]
"""In `dense` and `policy_head`."""

class Sizes(NamedTuple):
    """The units in each layer."""

    value: int = 128
    """The value's wide layer: a multiple of 32, up to 1,024."""
    dense: int = 32
    """The layer after it: a multiple of 16, up to 128."""
    policy: int = 32
    """A multiple of 32, up to 256."""

def check_sizes(sizes: tuple[int, int, int]) -> None:
    """Raises ValueError, naming the layer, if a size is outside the limits that `Sizes` states."""

def layout(state: State, sizes: tuple[int, int, int] = ..., grown: bool = False) -> dict[str, tuple[int, ...]]:
    """The shape of each array of weights for the state's game. The default is `Sizes()`.

    With `grown`, the value also has rows for the game's `grown_features`, if there are any.
    """

def feature_version(state: State) -> int:
    """0 if the game has no features."""

def point_scale(state: State) -> float: ...

@final
class Network:
    def __init__(self, state: State, arrays: Mapping[str, bytes], portable: bool = False) -> None:
        """For the game of `state`. `weights.quantise` prepares the arrays, and their lengths give the sizes.

        Raises ValueError if the weights of one sign in a row of `dense` or `policy_head` add up to 512 or more,
        since a sum could then overflow. Weights within LARGEST_WEIGHT can do that only from 256 units up.
        """
    @property
    def sizes(self) -> Sizes: ...
    def require_game(self, state: State) -> None: ...
    def judge(self, state: State) -> tuple[list[float], list[float]]:
        """Each seat's expected final score and chance of winning. It is trained on states just after an action."""
    def logits(self, state: State, actions: list[int]) -> list[float]: ...
    def run_layers(self, state: State, repeats: int) -> None:
        """Runs only the value's wide layers, for timing."""
