"""A position as a game file or a typed message gives it, before any default is filled in or any rule is checked.

Each piece is the number of one that exists, and every other number is as it was given. The lists may be shared, so
nothing may change them.
"""

from collections.abc import Callable
from typing import Final, Literal, Required, TypedDict

from damask_ai.errors import PositionError
from damask_ai.fastcore.damask.position import GUILD
from damask_ai.games.gamefile import range_words

GUILDS_TURN: Final = "guild"

Fashion = list[tuple[int | None, int | None]]
RawLoom = tuple[int, tuple[int, ...]]
"""A damask and the cubes on it."""


class RawSeat(TypedDict, total=False):
    coins: int
    due: int
    overstock: list[int]
    looms: list[RawLoom]
    favours: list[int]
    mounted: list[int]


class RawPosition(TypedDict, total=False):
    players: int
    seasons: int
    spokes: int
    passes: int
    deck: tuple[int, ...]
    favour_mix: tuple[int, ...]
    phase: int
    fashion: Fashion
    season: int
    to_spoke: int
    to_tax: int
    wheel: list[int]
    supply: list[int | None]
    turn: int | Literal["guild"]
    damask_discards: list[int]
    favour_discards: list[int]
    offer: int | None
    taxing: int
    reliefs: int
    seats: Required[dict[int, RawSeat]]
    """By seat, from 0, or `GUILD`."""


class Violation(Exception):
    """A rule that a position breaks, and the key at fault. The key `seat` stands for a seat's whole block."""

    def __init__(self, key: str, rule: str, seat: int | None = None) -> None:
        self.key, self.rule, self.seat = key, rule, seat

    def located(self, place_of: Callable[[str, int | None], str | None], whole: str = "") -> PositionError:
        """Blames the key's place in the input; if the key was left out, its block's, the phase's or `whole`."""
        if place := place_of(self.key, self.seat):
            return PositionError(f"{place}: {self.rule}")
        block = None if self.seat is None else place_of("seat", self.seat)
        nearest = block or place_of("phase", None) or whole
        return PositionError(f"{nearest}{': ' if nearest else ''}{key_name(self.key, self.seat)}: {self.rule}")


class OutOfRange(Violation):
    def __init__(self, key: str, number: int, low: int, high: int, condition: str, seat: int | None) -> None:
        super().__init__(key, f"got {number}, but it must be {range_words(low, high)}{condition}", seat)
        self.limits = (low, high, condition)


def key_name(key: str, seat: int | None) -> str:
    return key if seat is None else f"{key} of {'the Guild' if seat == GUILD else f'seat {seat + 1}'}"
