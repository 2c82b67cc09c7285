"""The pieces, and a state as plain data. Seats count from 0, and `types.pxd` tells how places are numbered."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

ROW = 8
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""Columns and rows to the north, east, south and west."""
PASTURE_COPIES = (9, 13, 7)
WORMS, TILE_ROOM, NURSERIES = 15, 3, 4

Pasture = IntEnum("Pasture", "DRY NORMAL LEAFY", start=0)
Direction = IntEnum("Direction", "NORTH EAST SOUTH WEST", start=0)
Kind = IntEnum("Kind", "SHEPHERD MASTIFF OOKAMI", start=0)
Marker = IntEnum("Marker", "WORMS WALL ENCLOSURE NURSERIES", start=0)
Phase = IntEnum("Phase", "SETUP FLOCK CAMP HATCH ROLL DIE ACT BUMP PUSH OVER", start=0)


class Size(NamedTuple):
    columns: int
    rows: int
    walls: int
    target: int


SIZES = {2: Size(5, 4, 10, 30), 3: Size(5, 5, 15, 40), 4: Size(6, 5, 20, 50)}
"""By the number of players."""


class Options(NamedTuple):
    players: int
    pasture_values: tuple[int, ...]
    marker_points: tuple[int, ...]
    start_points: int
    dice_wrap: bool
    owners_are_paid: bool
    round_limit: int


class Figure(NamedTuple):
    kind: Kind
    seat: int | None = None


OOKAMI = Figure(Kind.OOKAMI)


class Seat(NamedTuple):
    points: int
    supply: int = WORMS
    captured: int = 0
    nurseries: frozenset[int] = frozenset()


class Enclosure(NamedTuple):
    tiles: frozenset[int]
    controller: int | None
    points: int


class Position(NamedTuple):
    options: Options
    seats: tuple[Seat, ...]
    pastures: Mapping[int, Pasture] = {}
    den: int | None = None
    barren: frozenset[int] = frozenset()
    worms: Mapping[int, tuple[int, ...]] = {}
    """On each tile that has any, the seat of each, in order."""
    figures: Mapping[Figure, int] = {}
    west_walls: frozenset[int] = frozenset()
    north_walls: frozenset[int] = frozenset()
    markers: Mapping[Marker, int] = {}
    """The holder of each that is taken."""
    phase: Phase = Phase.SETUP
    turn: int = 0
    round: int = 1
    closer: int | None = None
    """The seat that triggered the end."""
    dice: tuple[int, ...] = ()
    """Those rolled and unused."""
    face: int = 0
    stepped: frozenset[int] = frozenset()
    bumped_figure: Figure | None = None
    bumped_worms: tuple[int, ...] = ()
    source: int = 0
    """The tile that the bumped worms are leaving."""

    @property
    def size(self) -> Size:
        return SIZES[self.options.players]

    @property
    def walls_left(self) -> int:
        return self.size.walls - len(self.west_walls) - len(self.north_walls)
