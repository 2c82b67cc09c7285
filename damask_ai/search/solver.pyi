from damask_ai.fastcore.state import State
from damask_ai.search.solution import Solution

def solve(
    state: State, actions: list[int], nodes: int, seconds: float = ..., idle_draws: object = None
) -> Solution | None:
    """The values of the mover's legal or search actions in a whole state; None past either limit.

    Every seat sees all of the state, and plays for its own share of the win and then for its lead.
    `idle_draws` is the member of the state's `GameType`.
    """

def estimate_nodes(view: State, seed: int, limit: float, idle_draws: object = None) -> float:
    """About how many nodes one deal of the view takes to solve. It gives infinity as soon as that is over `limit`."""
