"""A move's parts, and its code as `types.pxd` lays it out."""

import functools
from typing import NamedTuple

from damask_ai.fastcore.damask.rules import Kind
from damask_ai.games.damask.pieces import (
    DAMASK_NAMES,
    DAMASKS,
    FAVOURS,
    FIRST_NEEDED,
    FIRST_PATTERN,
    SECOND_NEEDED,
)

FAVOURS_NAMED = {
    Kind.REFRESH: 1,
    Kind.SWAP: 3,
    Kind.DISCARD: 1,
    Kind.RELIEF: 2,
    Kind.FAVOUR: 1,
    Kind.FASHION: 1,
}
NAMES_A_DAMASK = (Kind.DRAW, Kind.PLACE, Kind.MOUNT, Kind.KEEP, Kind.GIVE, Kind.DAMASK)
NAMES_A_COLOUR = (Kind.PLACE, Kind.STEAL, Kind.CUBE)


class Move(NamedTuple):
    kind: Kind
    subject: int = 0
    """A damask; or the index of a cube, a column or a seat."""
    colour: int = 0
    favours: tuple[int, ...] = ()
    """In order. For a mount, those that stand for cubes; for `fashion`, the tile."""
    paid: int | None = None
    """The favour that an extra mount costs."""
    anticlockwise: bool = False

    @property
    def spent(self) -> tuple[int, ...]:
        return self.favours if self.paid is None else (*self.favours, self.paid)


def encode(move: Move) -> int:
    fields = list(move.favours)
    if move.kind == Kind.MOUNT:
        fields = _mount_fields(move)
    elif move.kind == Kind.TAKE:
        fields = [move.anticlockwise]
    elif move.kind in NAMES_A_COLOUR:
        fields = [move.colour]
    return move.kind | move.subject << 8 | sum(field << 16 + 4 * index for index, field in enumerate(fields))


def _mount_fields(move: Move) -> list[int]:
    damask = DAMASKS[move.subject]
    usable = (damask.first, damask.second, FIRST_PATTERN + damask.pattern)
    for favour in move.favours:
        if favour not in usable:
            raise ValueError(f"the favour {FAVOURS[favour]} stands for no cube of {DAMASK_NAMES[move.subject]}")
    first, second, wild = map(move.favours.count, usable)
    if first > FIRST_NEEDED or second > SECOND_NEEDED or len(move.favours) > FIRST_NEEDED + SECOND_NEEDED:
        raise ValueError(f"{DAMASK_NAMES[move.subject]} has no room for so many favours")
    return [first | second << 2, wild, 0 if move.paid is None else move.paid + 1]


@functools.lru_cache(maxsize=4096)
def decode(code: int) -> Move:
    kind, subject = Kind(code & 255), code >> 8 & 255
    x, y, z = code >> 16 & 15, code >> 20 & 15, code >> 24 & 15
    if kind == Kind.MOUNT:
        damask = DAMASKS[subject]
        favours = [damask.first] * (x & 3) + [damask.second] * (x >> 2) + [FIRST_PATTERN + damask.pattern] * y
        return Move(kind, subject, favours=tuple(sorted(favours)), paid=z - 1 if z else None)
    return Move(
        kind,
        subject,
        colour=x if kind in NAMES_A_COLOUR else 0,
        favours=(x, y, z)[: FAVOURS_NAMED.get(kind, 0)],
        anticlockwise=kind == Kind.TAKE and x == 1,
    )
