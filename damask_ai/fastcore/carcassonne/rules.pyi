from typing import Final

from damask_ai.fastcore.carcassonne.position import Feature, Options, Position, Tile
from damask_ai.fastcore.carcassonne.tiles import Kind

RULES: Final[object]

def start(options: Options) -> bytes:
    """The state before the first draw."""

def pack(position: Position) -> bytes:
    """The reverse of `unpack`, for the validator alone. It refuses only what would not fit the state.

    It reads neither the first tile, which is the start tile, nor a seat's `points` and `supply`.
    """

def unpack(data: bytes) -> Position: ...
def tile_in_play(data: bytes) -> tuple[Kind | None, Tile | None]:
    """The tile that is to be placed, and the one that awaits a piece."""

def spaces(data: bytes) -> list[tuple[int, int, int, int]]:
    """Each empty cell beside a tile: x, y, its pattern, and a bit for each rotation in which the drawn tile fits.

    A pattern has two bits for each side from the north: the `Terrain` that a neighbour shows there, or else 0.
    """

def fitting_kinds(pattern: int) -> list[int]:
    """Indexes into `KINDS`."""

def all_features(data: bytes) -> list[Feature]:
    """Oldest first."""

def newest_features(data: bytes) -> list[Feature]:
    """The feature of each segment of the tile that was laid last."""

def held_features(data: bytes) -> list[Feature]: ...
def completed_features(data: bytes, action: int) -> list[Feature]:
    """What is scored after a legal choice of piece, with that piece on it."""

def scores_in_parts(data: bytes) -> list[dict[str, int]]: ...
