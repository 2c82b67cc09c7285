"""A position as a game file or a typed message gives it, before any default is filled in or any rule is checked.

The options have been checked, and each member of an enum exists. Every number is as it was given, so seats, columns
and rows count from 1.
"""

from dataclasses import dataclass, field

from damask_ai.fastcore.silk.position import Direction, Kind, Marker, Options, Pasture, Phase

Place = tuple[int, int]
"""The column and the row of a tile or a corner."""


@dataclass
class RawSeat:
    points: int | None = None
    supply: int | None = None
    captured: int = 0
    shepherd: Place | None = None
    mastiff: Place | None = None
    nurseries: list[Place] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)


@dataclass
class RawPosition:
    options: Options
    seats: list[RawSeat]
    """One for each player."""
    pastures: dict[Place, Pasture] = field(default_factory=dict)
    dens: list[Place] = field(default_factory=list)
    barren: list[Place] = field(default_factory=list)
    worms: list[tuple[Place, int]] = field(default_factory=list)
    """The tile and the seat of each."""
    walls: list[tuple[Place, Direction]] = field(default_factory=list)
    ookami: Place | None = None
    phase: Phase | None = None
    turn: int | None = None
    round: int | None = None
    triggered_by: int | None = None
    dice: list[int] = field(default_factory=list)
    face: int | None = None
    bumped: tuple[Kind, int] | None = None
    """With its seat, which is 0 for the Ookami."""
    stepped: list[Place] = field(default_factory=list)
    pushed: list[int] = field(default_factory=list)
    pushed_from: Place | None = None


class Violation(Exception):
    """A rule that a position breaks. `key` is the field at fault; `seat`, from 1, and `place` narrow it down."""

    def __init__(self, key: str, rule: str, seat: int | None = None, place: Place | None = None) -> None:
        self.key, self.rule, self.seat, self.place = key, rule, seat, place
