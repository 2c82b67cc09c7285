"""A position as a game file or a typed message gives it, before any default is filled in or any rule is checked.

Each piece, area and phase is the number of one that exists, and the options are checked. Every other number is as it
was given, so seats and years count from 1. None stands for what was left out.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from damask_ai.errors import PositionError
from damask_ai.fastcore.asara.position import Options
from damask_ai.games.asara.pieces import AREAS, SHAPES
from damask_ai.games.gamefile import range_words

MARKET_KEYS = tuple(f"{shape}-market" for shape in SHAPES)


class RawSpace(NamedTuple):
    seat: int
    is_pair: bool


@dataclass
class RawSeat:
    coins: int | None = None
    prestige: int | None = None
    hand: list[int] | None = None
    face_down: list[int] | None = None
    stock: list[int] = field(default_factory=list)
    towers: list[list[int]] = field(default_factory=list)


@dataclass
class RawPosition:
    options: Options
    place_of: Callable[[str, int | None], str]
    """From a key of the game file, and the index of its seat if it has one, to its line or its field."""
    viewer: int | None = None
    year: int | None = None
    phase: int | None = None
    turn: int | None = None
    patron: int | None = None
    choosing: int | None = None
    sent_pair: bool = False
    to_build: int | None = None
    markets: list[list[int]] = field(default_factory=lambda: [[] for _ in SHAPES])
    colours: list[int | None] = field(default_factory=lambda: [None for _ in AREAS])
    spaces: list[list[RawSpace | None]] = field(default_factory=lambda: [[] for _ in AREAS])
    seats: dict[int, RawSeat] = field(default_factory=dict)
    """By index."""

    def error(self, key: str, rule: str, seat: int | None = None) -> PositionError:
        return PositionError(f"{self.place_of(key, seat)}: {rule}")

    def number(
        self, key: str, given: int | None, default: int, bounds: tuple[int, int], seat: int | None = None
    ) -> int:
        if given is not None and not bounds[0] <= given <= bounds[1]:
            raise self.error(key, f"got {given}, but it must be {range_words(*bounds)}", seat)
        return default if given is None else given
