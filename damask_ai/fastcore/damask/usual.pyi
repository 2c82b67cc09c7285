from damask_ai.fastcore.damask.position import Position

def is_usual(position: Position) -> bool:
    """True only if it is possible. Its options are checked, its pieces exist, and no loom is overfilled."""
