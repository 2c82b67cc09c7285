from typing import Final

from damask_ai.fastcore.silk.position import Enclosure, Position

RULES: Final[object]

def pack(position: Position) -> bytes:
    """The position must be one that the rules can reach."""

def unpack(data: bytes) -> Position: ...
def enclosures(data: bytes) -> list[Enclosure]: ...
def scores_in_parts(data: bytes) -> list[dict[str, int]]: ...
def price(data: bytes, die: int, face: int) -> int:
    """The points that it costs to use a die as this face."""
