import numpy as np
from numpy.typing import NDArray

from damask_ai.fastcore.state import State
from damask_ai.search.evaluation.network import Network

def self_play(
    network: Network, starts: list[State], seed: int, trace: float, exploration: float | None = None
) -> tuple[NDArray[np.void], NDArray[np.void], list[float]]:
    """Plays a game from each start. Returns the value's samples, the policy's, and each game's mean score.

    `trace` is the lambda of TD(lambda). With `exploration`, which is PUCT's constant, each decision is searched;
    without it, self-play looks one action deep. The samples' fields are those of the structs in `context.pxd`.
    """
