from damask_ai.fastcore.state import State

def greedy_values(view: State, actions: list[int], seed: int) -> list[float]:
    """For each action, the formula's value after the best rest of the turn, on one deal of the unknown."""
