from damask_ai.fastcore.state import State

def play_random_games(start: State, count: int, seed: int) -> float:
    """Plays `count` playouts from `start`, and returns the first seat's mean score."""
