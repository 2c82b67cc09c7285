from damask_ai.fastcore.state import State

def remaining(view: State, seed: int, playouts: int) -> tuple[float, float]:
    """The mover's mean number of unforced decisions, and of turns, to the end of the game. The present ones count."""

def ends_turn(view: State, seed: int) -> bool:
    """Whether no further choice comes in this turn, whichever action the mover takes. Draws are only sampled."""
