"""Pieces and places as the plain data that the messages of `silk.proto` are made from. Seats count from 1 there."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from damask_ai.fastcore.silk.position import (
    OOKAMI,
    Direction,
    Enclosure,
    Figure,
    Kind,
    Marker,
    Pasture,
    Phase,
    Position,
)
from damask_ai.games.silk.moves import Move, Verb, faces_rim, next_tile, place_of, stepper

Fields = dict[str, Any]

_PREFIXES = {Direction: "DIRECTION", Kind: "FIGURE_KIND", Marker: "MARKER", Pasture: "PASTURE", Phase: "PHASE"}


def label(member: IntEnum) -> str:
    return f"SILK_{_PREFIXES[type(member)]}_{member.name}"


def seats(indexes: Iterable[int]) -> list[int]:
    return [index + 1 for index in indexes]


def place(tile: int) -> Fields:
    column, row = place_of(tile)
    return {"column": column, "row": row}


def wall(move: Move) -> Fields:
    tile, side = move.side
    return {"tile": place(tile), "side": label(side)}


def figure(which: Figure) -> Fields:
    return {"kind": label(which.kind), "seat": 0 if which.seat is None else which.seat + 1}


def enclosure(which: Enclosure) -> Fields:
    controller = {} if which.controller is None else {"controller": which.controller + 1}
    return {"tiles": [*map(place, sorted(which.tiles))], **controller, "points": which.points}


def step(position: Position, move: Move) -> Fields:
    """Of a `move`, a `bump` or a `push`."""
    is_worm = move.verb == Verb.PUSH
    source = position.source if is_worm else position.figures[stepper(position, move)]
    over_rim, to = faces_rim(position.size, source, move.direction), next_tile(position.size, source, move.direction)
    fields = {"source": place(source), "direction": label(move.direction), "over_rim": over_rim}
    if is_worm and over_rim:
        return fields
    return {**fields, "destination": place(to), "captured": is_worm and to == position.figures[OOKAMI]}
