"""A state as plain data, for words, pictures and given positions. Seats count from 0."""

from enum import IntEnum
from typing import NamedTuple

from damask_ai.fastcore.carcassonne.tiles import SPOTS, Kind, Terrain

ORIGIN = 128
"""Added to a coordinate, to make it a byte."""
BIG_SLOT = 7
"""A seat's followers have the slots below it, and its builder and its pig the two above."""


class Piece(IntEnum):
    PASS = 1
    FOLLOWER = 2
    BIG = 3
    BUILDER = 4
    PIG = 5


class Options(NamedTuple):
    players: int
    inns_cathedrals: bool
    traders_builders: bool
    small_city_points: int
    farmers: bool
    followers: int


class Tile(NamedTuple):
    x: int
    y: int
    kind: Kind
    rotation: int


class Standing(NamedTuple):
    """A piece on the board."""

    seat: int
    piece: Piece
    tile: Tile
    segment: int

    @property
    def part(self) -> tuple[int, int, str]:
        """As in `Feature.parts`."""
        return self.tile.x, self.tile.y, self.tile.kind.segments[self.segment].spot


class Seat(NamedTuple):
    points: int
    """Paid so far."""
    supply: dict[Piece, int]
    goods: list[int]
    paid: list[int]
    """`points` by terrain. In the place of fields are those that a given position does not trace to one."""


class Feature(NamedTuple):
    terrain: Terrain
    size: int
    """Tiles, or the completed cities that a field borders."""
    is_complete: bool
    gaps: int
    """Open ends, or the empty cells around a cloister."""
    shields: int
    boosted: bool
    """By a cathedral or an inn."""
    goods: tuple[int, ...]
    worth: int
    """To a leader with no pig: in full if it is complete, and otherwise as at the end of the game."""
    strengths: tuple[int, ...]
    """By seat, or empty if nobody holds it."""
    leaders: tuple[tuple[int, int], ...]
    """Each seat that it pays, and how much."""
    packed_parts: bytes
    """Three bytes for each of `parts`, so that a feature is quick to make and to hash."""

    @property
    def payments(self) -> dict[int, int]:
        return dict(self.leaders)

    @property
    def parts(self) -> list[tuple[int, int, str]]:
        """The x, the y and the spot of each of its segments, oldest first."""
        columns = (self.packed_parts[offset::3] for offset in range(3))
        return [(x - ORIGIN, y - ORIGIN, SPOTS[spot]) for x, y, spot in zip(*columns, strict=True)]


class Position(NamedTuple):
    options: Options
    tiles: list[Tile]
    """In the order laid."""
    pieces: list[Standing]
    slots: list[int]
    """For each of `pieces`, which of its seat's it is."""
    seats: list[Seat]
    bag: list[int]
    """Copies of each kind."""
    seat: int
    """Whose turn it is, even while a draw is awaited."""
    drawn: Kind | None
    """The tile that is to be placed."""
    awaits_piece: bool
    is_second_tile: bool
