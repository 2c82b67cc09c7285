"""A state as plain data, for words and pictures. Seats count from 0."""

from enum import IntEnum
from typing import NamedTuple

from damask_ai.fastcore.carcassonne.tiles import Kind, Terrain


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


class Seat(NamedTuple):
    points: int
    """Paid so far."""
    supply: dict[Piece, int]
    goods: list[int]


class Feature(NamedTuple):
    terrain: Terrain
    size: int
    """Tiles, or the completed cities that a field borders."""
    is_complete: bool
    boosted: bool
    """By a cathedral or an inn."""
    goods: list[int]
    strengths: list[int]
    payments: dict[int, int]
    """What it pays each of its leaders: in full if it is complete, and otherwise as at the end of the game."""


class Position(NamedTuple):
    options: Options
    tiles: list[Tile]
    """In the order laid."""
    pieces: list[Standing]
    seats: list[Seat]
    bag: list[int]
    """Copies of each kind."""
    seat: int
    """Whose turn it is, even while a draw is awaited."""
    drawn: Kind | None
    """The tile that is to be placed."""
    awaits_piece: bool
    is_second_tile: bool
