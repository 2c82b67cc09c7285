from typing import Final

from damask_ai.fastcore.carcassonne.position import Feature, Options, Position

RULES: Final[object]

def start(options: Options) -> bytes:
    """The state before the first draw."""

def unpack(data: bytes) -> Position: ...
def newest_features(data: bytes) -> list[Feature]:
    """The feature of each segment of the tile that was laid last."""

def held_features(data: bytes) -> list[Feature]: ...
def completed_features(data: bytes, action: int) -> list[Feature]:
    """What is scored after a legal choice of piece, with that piece on it."""

def scores_in_parts(data: bytes) -> list[dict[str, int]]: ...
