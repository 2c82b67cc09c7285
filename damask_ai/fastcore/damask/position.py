"""A Damask position as plain data, between the game file and the compiled state.

Pieces are numbered as in `types.pxd`. Seats count from 0, and seasons from 1.
"""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

GUILD: Final = -1
"""The Guild, as a `turn`."""


class Options(NamedTuple):
    players: int
    seasons: int
    spokes: int
    passes: int
    deck: frozenset[int]
    favour_mix: tuple[int, ...]
    """In order."""


class Loom(NamedTuple):
    damask: int
    first: int = 0
    """Cubes of its first colour that are on it."""
    second: int = 0


@dataclass(slots=True)
class Seat:
    coins: int = 3
    due: int = 0
    overstock: list[int] = field(default_factory=list)
    looms: list[Loom] = field(default_factory=list)
    favours: list[int] = field(default_factory=list)
    mounted: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Position:
    options: Options
    phase: int
    fashion: list[tuple[int | None, int | None]]
    """A colour and a pattern for each season."""
    season: int
    to_spoke: int
    to_tax: int
    wheel: list[int]
    supply: list[int | None]
    turn: int
    damask_discards: list[int]
    favour_discards: list[int]
    offer: int | None
    taxing: int
    reliefs: int
    seats: list[Seat]
    guild: Seat | None
