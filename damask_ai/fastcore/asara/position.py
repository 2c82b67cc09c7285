"""A state of Asara as plain Python, between the compiled state and all else. Seats, towers and years count from 0."""

from typing import NamedTuple


class Options(NamedTuple):
    players: int
    free_pairs: bool
    tallest_points: tuple[int, ...]
    bank_spaces: tuple[int, ...]
    """Largest first."""
    gold_mix: tuple[int, ...]
    market_size: int


class Move(NamedTuple):
    """types.pxd gives the operands of each kind."""

    kind: int
    first: int
    second: int
    third: int


class Tower(NamedTuple):
    colour: int
    sections: list[int]
    """From the base up to the turret."""


class Seat(NamedTuple):
    coins: int
    prestige: int
    stock: list[int]
    towers: list[Tower]
    hand: list[int]
    """A buyer that the viewer has not seen is `UNKNOWN_BUYER`."""
    face_down: list[int]
    lacks: list[int]


class Visitor(NamedTuple):
    """What lies on a space."""

    seat: int
    is_pair: bool


class Position(NamedTuple):
    options: Options
    viewer: int | None
    """A seat, `ONLOOKERS_VIEW`, or None for the true game."""
    year: int
    phase: int
    turn: int
    patron: int
    area: int
    """Where the mover is choosing."""
    sent_pair: bool
    """Whether it went there with a pair."""
    to_build: int
    seats: list[Seat]
    markets: list[list[int]]
    piles: list[list[int]]
    colours: list[int | None]
    """Of each area."""
    spaces: list[list[Visitor | None]]
    """Of each area but the coffer."""
    in_coffer: int
    unseen: list[int]
    """By colour, the buyers that the viewer cannot place; in the true game, those not dealt."""
