"""Draws and legal actions, and their codes. `fastcore/silk/types.pxd` has the layout."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, Self

from damask_ai.fastcore.silk.position import OFFSETS, ROW, SIZES, Direction, Figure, Kind, Position, Size

Verb = IntEnum(
    "Verb",
    "PUSH BUMP MOVE USE SKIP RESCUE WORM WEST_WALL NORTH_WALL NURSERY REGROW GRAZE SHEPHERD MASTIFF DEN TILE ROLL",
)
WALL_VERBS = (Verb.WEST_WALL, Verb.NORTH_WALL)
CLEARING_VERBS = (Verb.MOVE, Verb.BUMP, Verb.GRAZE, Verb.PUSH)
"""Those that can take worms off a tile."""
FACES = range(1, 7)
OOKAMIS_FACE = 6
LARGEST = SIZES[max(SIZES)]
_TARGET_BITS = 6


class Move(NamedTuple):
    verb: Verb
    target: int = 0

    @classmethod
    def of(cls, code: int) -> Self:
        return cls(Verb(code >> _TARGET_BITS), code % (1 << _TARGET_BITS))

    @classmethod
    def using(cls, die: int, face: int) -> Self:
        return cls(Verb.USE, 8 * die + face)

    @classmethod
    def heading(cls, verb: Verb, subject: int, direction: Direction) -> Self:
        return cls(verb, 4 * subject + direction)

    @property
    def code(self) -> int:
        return self.verb << _TARGET_BITS | self.target

    @property
    def die_and_face(self) -> tuple[int, int]:
        return divmod(self.target, 8)

    @property
    def direction(self) -> Direction:
        return Direction(self.target % 4)

    @property
    def subject(self) -> int:
        """The seat whose worm is pushed, or the kind of figure that is moved."""
        return self.target // 4

    @property
    def side(self) -> tuple[int, Direction]:
        """A wall as it is written: east or south of a tile."""
        if self.verb == Verb.WEST_WALL:
            return self.target - 1, Direction.EAST
        return self.target - ROW, Direction.SOUTH


def wall_at(tile: int, direction: Direction) -> Move:
    verb = Verb.WEST_WALL if direction in (Direction.EAST, Direction.WEST) else Verb.NORTH_WALL
    return Move(verb, tile + (direction == Direction.EAST) + ROW * (direction == Direction.SOUTH))


def built_walls(position: Position) -> list[Move]:
    sides = zip(WALL_VERBS, (position.west_walls, position.north_walls), strict=True)
    return [Move(verb, tile) for verb, walls in sides for tile in sorted(walls)]


def stepper(position: Position, move: Move) -> Figure:
    """The figure that a `move` or a `bump` is for."""
    if move.verb == Verb.BUMP and position.bumped_figure:
        return position.bumped_figure
    return Figure(Kind(move.subject), None if move.subject == Kind.OOKAMI else position.turn)


def place_of(tile: int) -> tuple[int, int]:
    """The column and the row of a tile or a corner, each from 1."""
    return tile % ROW + 1, tile // ROW + 1


def tiles(size: Size) -> list[int]:
    return [ROW * row + column for row in range(size.rows) for column in range(size.columns)]


def corners(size: Size) -> list[int]:
    """All but the board's own four."""
    return [
        ROW * row + column
        for row in range(size.rows + 1)
        for column in range(size.columns + 1)
        if row % size.rows or column % size.columns
    ]


def are_too_close(corner: int, other: int) -> bool:
    """For two nurseries."""
    return abs(corner - other) in (0, 1, ROW)


def faces_rim(size: Size, tile: int, direction: Direction) -> bool:
    across, down = OFFSETS[direction]
    return not (0 <= tile % ROW + across < size.columns and 0 <= tile // ROW + down < size.rows)


def next_tile(size: Size, tile: int, direction: Direction) -> int:
    """Round the rim, as a figure steps."""
    across, down = OFFSETS[direction]
    return ROW * ((tile // ROW + down) % size.rows) + (tile % ROW + across) % size.columns


def _all_actions() -> Iterator[Move]:
    yield from (Move.using(die, face) for die in FACES for face in FACES)
    yield from (Move(Verb.SKIP), Move(Verb.RESCUE))
    for verb, subjects in ((Verb.MOVE, len(Kind)), (Verb.BUMP, 1), (Verb.PUSH, max(SIZES))):
        yield from (Move.heading(verb, subject, direction) for subject in range(subjects) for direction in Direction)
    for verb in (Verb.WORM, Verb.GRAZE, Verb.REGROW, Verb.SHEPHERD, Verb.MASTIFF):
        yield from (Move(verb, tile) for tile in tiles(LARGEST))
    yield from (Move(Verb.NURSERY, corner) for corner in corners(LARGEST))
    for direction in (Direction.EAST, Direction.SOUTH):
        yield from (wall_at(tile, direction) for tile in tiles(LARGEST) if not faces_rim(LARGEST, tile, direction))


NUMBERS = {move.code: number for number, move in enumerate(_all_actions())}
"""For the adapters. They are those of the largest board, so each means the same with any number of players."""
