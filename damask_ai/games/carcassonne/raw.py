"""A position as a game file or a typed message gives it, before any default is filled in or any rule is checked.

Each part knows where it was given, so that a refusal can name the line or the field.
"""

from collections.abc import Sized
from dataclasses import dataclass, field
from typing import NamedTuple

from damask_ai.errors import PositionError
from damask_ai.fastcore.carcassonne.position import Piece
from damask_ai.fastcore.carcassonne.tiles import KINDS, Terrain
from damask_ai.games.gamefile import Entry

PHASES = DRAW, PLACE, PIECE, OVER = ("draw", "place", "piece", "over")
POINTS_KEYS = {Terrain.CITY: "city-points", Terrain.ROAD: "road-points", Terrain.CLOISTER: "cloister-points"}
MOST_TILES = sum(kind.copies for kind in KINDS)


class RawTile(NamedTuple):
    kind: Entry
    x: int
    y: int
    rotation: int
    where: str


class RawPiece(NamedTuple):
    seat: int
    """Counted from 1."""
    piece: Piece
    x: int
    y: int
    spot: str
    number: int
    """Which of its seat's followers it is, from 1; or 0 for any."""
    where: str


class RawSeat(NamedTuple):
    heading: Entry
    """Its value is the seat's number."""
    keys: dict[str, Entry]
    """Its points and its goods."""


@dataclass
class RawPosition:
    prefix: str = ""
    """What stands before the name of a key that was left out."""
    keys: dict[str, Entry] = field(default_factory=dict)
    """The options, `phase`, `turn`, `drawn` and `second-tile`."""
    tiles: list[RawTile] = field(default_factory=list)
    pieces: list[RawPiece] = field(default_factory=list)
    discards: list[Entry] = field(default_factory=list)
    seats: list[RawSeat] = field(default_factory=list)

    def error(self, key: str, rule: str) -> PositionError:
        return self.keys[key].error(rule) if key in self.keys else PositionError(f"{self.prefix}{key}: {rule}")


def check_length(items: Sized, where: str) -> None:
    if len(items) > MOST_TILES:
        raise PositionError(f"{where}: got {len(items):,} items, more than the game has of any piece")
