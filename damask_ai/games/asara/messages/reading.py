"""Reads an `AsaraPosition` into a raw position, and names the field of any rule that it breaks."""

import functools
from collections.abc import Mapping
from typing import Any

from damask_ai.errors import PositionError
from damask_ai.fastcore.asara.position import Options
from damask_ai.fastcore.asara.rules import Area
from damask_ai.fastcore.state import State
from damask_ai.games.asara import options
from damask_ai.games.asara.messages.pieces import read_area, read_buyer, read_list, read_section
from damask_ai.games.asara.pieces import AREAS, PHASES, PLACES
from damask_ai.games.asara.raw import MARKET_KEYS, RawPosition, RawSeat, RawSpace
from damask_ai.games.asara.validator import checked_state
from damask_ai.games.gamefile import Entry
from damask_ai.games.typed import read_enum
from damask_ai.v1 import asara_pb2 as pb


def read_position(message: pb.AsaraPosition, where: str) -> State:
    if len(message.seats) > (most := options.PLAYERS.bounds[1]):
        raise PositionError(f"{where}.seats: got {len(message.seats):,}, at most {most} allowed")
    paths: dict[str, str] = {}
    raw = RawPosition(
        _options(message, f"{where}.options"),
        functools.partial(_path_of, where, paths),
        viewer=_optional(message, "viewer"),
        year=_optional(message, "year"),
        phase=read_enum(message.phase, f"{where}.phase", PHASES, "phase") if message.phase else None,
        turn=_optional(message, "turn"),
        patron=_optional(message, "patron"),
        choosing=read_area(message.choosing, f"{where}.choosing") if message.choosing else None,
        sent_pair=message.sent_pair,
        to_build=message.to_build or None,
        seats=dict(enumerate(read_list(message.seats, f"{where}.seats", _seat))),
    )
    read_list(message.areas, f"{where}.areas", functools.partial(_add_area, raw, paths))
    return checked_state(raw)


def _path_of(where: str, area_paths: Mapping[str, str], key: str, seat: int | None) -> str:
    field = key.replace("-", "_")
    if seat is not None:
        return f"{where}.seats[{seat}]" + f".{field}" * (key != "seat")
    return area_paths.get(key, f"{where}.areas" if key in AREAS else f"{where}.{field}")


def _optional(message: Any, field: str) -> int | None:
    return getattr(message, field) if message.HasField(field) else None


def _options(message: pb.AsaraPosition, where: str) -> Options:
    """They are checked as a game file's are."""
    values = {"players": str(max(len(message.seats), options.PLAYERS.bounds[0]))}
    for field, value in message.options.ListFields():
        numbers = [value] if isinstance(value, int) else value
        values[field.name] = ", ".join(read_list(numbers, f"{where}.{field.name}", lambda number, _: f"{number:d}"))
    entries = [Entry(name.replace("_", "-"), value, f"{where}.{name}") for name, value in values.items()]
    return options.read_options({entry.key: entry for entry in entries})


def _add_area(raw: RawPosition, paths: dict[str, str], message: pb.AsaraArea, where: str) -> None:
    area = read_area(message.kind, f"{where}.kind")
    if AREAS[area] in paths:
        raise PositionError(f"{where}.kind: {PLACES[area]} is given twice; it is also at {paths[AREAS[area]]}")
    paths[AREAS[area]] = where
    raw.colours[area] = read_buyer(message.colour, f"{where}.colour") if message.colour else None
    raw.spaces[area] = read_list(message.spaces, f"{where}.spaces", _space)
    if area < Area.CIRCLE:
        paths[MARKET_KEYS[area]] = f"{where}.sections"
        raw.markets[area] = read_list(message.sections, f"{where}.sections", read_section)
    elif message.sections:
        raise PositionError(f"{where}.sections: only a market shows sections")


def _space(space: pb.AsaraSpace, _: str) -> RawSpace | None:
    return RawSpace(space.seat, space.pair) if space.seat or space.pair else None


def _seat(seat: pb.AsaraSeat, where: str) -> RawSeat:
    return RawSeat(
        coins=_optional(seat, "coins"),
        prestige=seat.prestige,
        hand=read_list(seat.hand, f"{where}.hand", read_buyer),
        face_down=read_list(seat.face_down, f"{where}.face_down", read_buyer),
        stock=read_list(seat.stock, f"{where}.stock", read_section),
        towers=read_list(seat.towers, f"{where}.towers", _tower),
    )


def _tower(tower: pb.AsaraTower, where: str) -> list[int]:
    return read_list(tower.sections, f"{where}.sections", read_section)
