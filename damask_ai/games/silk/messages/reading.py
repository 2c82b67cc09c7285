"""Reads a `SilkPosition` into a raw position, and names the field of any rule that it breaks."""

from enum import IntEnum
from typing import Any, TypeVar

from damask_ai.errors import PositionError
from damask_ai.fastcore.silk.position import SIZES, Direction, Kind, Marker, Options, Pasture, Phase
from damask_ai.fastcore.state import State
from damask_ai.games.gamefile import Entry
from damask_ai.games.silk import options
from damask_ai.games.silk.notation import place_name
from damask_ai.games.silk.raw import Place, RawPosition, RawSeat, Violation
from damask_ai.games.silk.validator import checked_state
from damask_ai.games.silk.validator.fields import tile_at
from damask_ai.v1 import silk_pb2 as pb

Member = TypeVar("Member", bound=IntEnum)

_TILE_FIELDS = {"place": "place", "pastures": "pasture", "dens": "den", "barren": "barren", "worms": "worms"}
_PATHS = {"bumped": "bump.figure", "stepped": "bump.stepped", "pushed": "push.worms", "pushed_from": "push.source"}


def read_position(message: pb.SilkPosition, where: str) -> State:
    try:
        return checked_state(_raw_position(message, where))
    except Violation as violation:
        raise PositionError(f"{where}.{_path(violation, message)}: {violation.rule}") from None


def member(kind: type[Member], value: int, where: str) -> Member:
    """The protocol's enums are ours, counted from 1."""
    if not 1 <= value <= len(kind):
        names = ", ".join(each.name.lower() for each in kind)
        raise PositionError(
            f"{where}: {f'got {value}' if value else 'it is unspecified'}, but it must be one of {names}"
        )
    return kind(value - 1)


def place(message: pb.SilkPlace) -> Place:
    return message.column, message.row


def _given(message: Any, field: str) -> Any:
    """The value of a number or a place, or None if it is not set."""
    if not message.HasField(field):
        return None
    value = getattr(message, field)
    return place(value) if isinstance(value, pb.SilkPlace) else value


def _raw_position(message: pb.SilkPosition, where: str) -> RawPosition:
    chosen = _options(message, where)
    if len(message.seats) > chosen.players:
        raise Violation("seats", f"got {len(message.seats)}, but the game is for {chosen.players} players")
    seats = [_seat(seat, f"{where}.seats[{index}]") for index, seat in enumerate(message.seats)]
    raw = RawPosition(
        chosen,
        seats + [RawSeat() for _ in range(chosen.players - len(seats))],
        walls=[
            (place(wall.tile), member(Direction, wall.side, f"{where}.walls[{index}].side"))
            for index, wall in enumerate(message.walls)
        ],
        phase=member(Phase, message.phase, f"{where}.phase") if message.phase else None,
        dice=[*message.dice],
        stepped=[*map(place, message.bump.stepped)],
        pushed=[*message.push.worms],
        pushed_from=_given(message.push, "source"),
        **{field: _given(message, field) for field in ("ookami", "turn", "round", "triggered_by", "face")},
    )
    if message.HasField("bump"):
        raw.bumped = member(Kind, message.bump.figure.kind, f"{where}.bump.figure.kind"), message.bump.figure.seat
    _read_tiles(raw, message, where)
    return raw


def _options(message: pb.SilkPosition, where: str) -> Options:
    """By way of their text, so that a file's options and these have one reader."""
    given = {}
    if message.seats:
        given["players"] = Entry("players", str(len(message.seats)), f"{where}.seats: their number")
    for field, value in message.options.ListFields():
        key, text = field.name.replace("_", "-"), str(value).lower()
        if field.name == "graze_pays_owners":
            key, text = options.PAYEE.name, "owners"
        elif field.name in ("pasture_values", "marker_points"):
            text = " ".join(map(str, value))
        given[key] = Entry(key, text, f"{where}.options.{field.name}")
    return options.read_options(given)


def _seat(seat: pb.SilkSeat, where: str) -> RawSeat:
    return RawSeat(
        captured=seat.captured,
        nurseries=[*map(place, seat.nurseries)],
        markers=[member(Marker, marker, f"{where}.markers[{index}]") for index, marker in enumerate(seat.markers)],
        **{field: _given(seat, field) for field in ("points", "supply", "shepherd", "mastiff")},
    )


def _read_tiles(raw: RawPosition, message: pb.SilkPosition, where: str) -> None:
    seen: set[int] = set()
    for index, tile in enumerate(message.tiles):
        at, path = place(tile.place), f"{where}.tiles[{index}]"
        if (number := tile_at(SIZES[raw.options.players], at, "place")) in seen:
            raise PositionError(f"{path}.place: {place_name(at)} is given twice")
        seen.add(number)
        if tile.pasture or tile.den:
            raw.pastures[at] = member(Pasture, tile.pasture, f"{path}.pasture") if tile.pasture else Pasture.NORMAL
        raw.dens += [at] * tile.den
        raw.barren += [at] * tile.barren
        raw.worms += [(at, seat) for seat in tile.worms]


def _path(violation: Violation, message: pb.SilkPosition) -> str:
    if field := _TILE_FIELDS.get(violation.key):
        places = [place(tile.place) for tile in message.tiles]
        return f"tiles[{places.index(violation.place)}].{field}" if violation.place in places else "tiles"
    if violation.seat is not None:
        return f"seats[{violation.seat - 1}].{violation.key}"
    return "seats" if violation.key == "markers" else _PATHS.get(violation.key, violation.key)
