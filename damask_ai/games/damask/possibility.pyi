from damask_ai.fastcore.damask.position import Position

def check_pieces(position: Position) -> None:
    """Raises a `Violation` unless the pieces can all be where they are. The validator has checked each field."""
