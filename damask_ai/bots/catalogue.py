"""The built-in bots, and the keys that each takes."""

from dataclasses import replace
from typing import Final

from damask_ai.bots.spec import BotKind, Key, Spec, read_spec
from damask_ai.limits import CORES, TREE_MIB
from damask_ai.search.ismcts import ITERATION_LIMIT

TIME = Key("time", "Seconds for one call; a whole turn shares them.", float, (1e-6, 86_400))
ITERATIONS = Key("iterations", "Iterations for each decision.", int, (1, ITERATION_LIMIT))
THREADS = Key("threads", "Threads that search at once; at most one a core.", int, (1, CORES), "1")
MEMORY = Key("memory", "MiB for the tree; a full tree stops growing.", int, (1, 16_384), str(TREE_MIB))
EXPLORATION = Key("c", "The exploration constant; the default suits the game.", float, (0, 100))


def _budget(iterations: int) -> tuple[Key, ...]:
    return TIME, replace(ITERATIONS, default=str(iterations)), THREADS


KINDS: Final = {
    kind.name: kind
    for kind in (
        BotKind("random", "Uniform over the search actions. A budget serves only a hint's figures.", _budget(300)),
        BotKind(
            "greedy",
            "The best rest of the turn by a fixed formula. A budget serves only a hint's figures.",
            _budget(300),
        ),
        BotKind("flat", "Flat Monte Carlo: the same number of random playouts for each action.", _budget(10_000)),
        BotKind(
            "ismcts",
            "Single-observer information set MCTS: UCB with availability, and random playouts.",
            (*_budget(10_000), EXPLORATION, MEMORY),
        ),
    )
}
STRONGEST: Final = "ismcts:time=1"


def parse_spec(text: str | None) -> Spec:
    """No spec means the strongest bot."""
    return read_spec(text if text and text.strip() else STRONGEST, KINDS)
