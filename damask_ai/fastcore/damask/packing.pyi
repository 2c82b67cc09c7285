from damask_ai.fastcore.damask.position import Position

def pack(position: Position) -> bytes:
    """The state, after all that happens by itself. The caller has checked that the position is possible."""

def unpack(data: bytes) -> Position: ...
