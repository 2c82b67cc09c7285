"""A state of Shamash as plain Python, for the game's words, pictures and messages. Seats count from 0."""

from typing import NamedTuple


class Card(NamedTuple):
    candles: int
    lit: int
    hand: int
    shamash: int
    measure: int
    relation: int
    target: int
    handle: int


class Options(NamedTuple):
    cards: tuple[Card, ...]
    pays_last_played: bool
    needs_eight: bool
    keeps_facing: bool
    lighting_first: int


class Move(NamedTuple):
    """A move, or a ply with all its operands. A card that is not known is `UNKNOWN_CARD`."""

    kind: int
    first: int
    second: int
    face_up: bool


class Position(NamedTuple):
    options: Options
    viewer: int | None
    """A seat, `ONLOOKERS_VIEW`, or None for the true game."""
    stage: int
    seat: int
    """Whose decision is next, once the draws are made."""
    slots: list[list[int]]
    """The cards that may be in each: none if it is empty."""
    face_up: list[bool]
    hands: list[list[int]]
    """The cards that each seat is sure to hold."""
    hand_sizes: list[int]
    played: list[list[int]]
    """In order."""
    total: int
    plies: list[Move]
    """Each take, whole action and play so far."""
    chosen: Move | None
    """The action whose operands are being chosen."""
    to_deal: int
    to_see: int
    possible_hands: list[list[int]]
    """The cards that each seat may hold."""
    looked: list[list[int]]
    """For each seat, the slots whose card it has seen there, or has laid there."""
