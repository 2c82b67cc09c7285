"""OpenSpiel's Python ISMCTS as entrants for `damask-ai match master:time=0.1 bench.peer_damask:Stock`."""

import numpy as np
from open_spiel.python.algorithms import mcts

from damask_ai.adapters.encoding import returns
from damask_ai.adapters.openspiel import Ismcts
from damask_ai.adapters.openspiel.game import SpielState
from damask_ai.fastcore.probes import played_out


class Stock(Ismcts):
    seconds = 0.1


class Helped(Stock):
    """With our compiled playouts in place of its own, which are far slower and play worse."""

    def evaluator(self, random_state: np.random.RandomState) -> mcts.Evaluator:
        return _CompiledPlayouts(1, random_state)


class _CompiledPlayouts(mcts.RandomRolloutEvaluator):  # type: ignore[misc]
    def evaluate(self, state: SpielState) -> list[float]:
        return returns(played_out(state.trail.state, self._random_state.randint(2**31)))
