"""Reads a `DamaskPosition` into a raw position, and names the field of any rule that it breaks."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, cast

from damask_ai.errors import PositionError
from damask_ai.fastcore.damask.position import GUILD
from damask_ai.fastcore.state import State
from damask_ai.games.damask import options as defaults
from damask_ai.games.damask import pieces
from damask_ai.games.damask.messages.pieces import DAMASK_NUMBERS, check_length, damask_text, enum_of
from damask_ai.games.damask.raw import GUILDS_TURN, Fashion, RawLoom, RawPosition, Violation
from damask_ai.games.damask.validator import checked_state
from damask_ai.games.typed import read_enum
from damask_ai.v1 import damask_pb2 as pb

Reader = Callable[[Any, str], Any]
"""From a field's value and its path to its value in a raw position."""

MOST_SEATS: Final = defaults.PLAYERS.bounds[1]
_SLOT_NUMBERS: Final = {(0, 0, 0): None} | DAMASK_NUMBERS


def read_position(message: pb.DamaskPosition, where: str) -> State:
    raw = _raw_position(message, where)
    try:
        return checked_state(raw)
    except Violation as violation:
        raise violation.located(functools.partial(_path_of, raw, where), where) from None


def _raw_position(message: pb.DamaskPosition, where: str) -> RawPosition:
    # A message cannot tell an empty list from one that was left out.
    raw: dict[str, Any] = {"fashion": [], "supply": [], "seats": {}, **_fields(message, where, _POSITION_READERS)}
    if "phase" in raw:
        raw.setdefault("wheel", [])
    if raw["seats"]:
        raw["players"] = len(raw["seats"])
    raw.update(raw.pop("options", ()))
    if "guild" in raw:
        raw["seats"][GUILD] = raw.pop("guild")
    if raw.pop("guild_turn", False):
        if "turn" in raw:
            raise PositionError(f"{where}.guild_turn: the key is given twice; it is also at {where}.turn")
        raw["turn"] = GUILDS_TURN
    return cast(RawPosition, raw)


def _path_of(raw: RawPosition, where: str, key: str, seat: int | None) -> str | None:
    """None if the message left the key out."""
    field = key.replace("-", "_")
    if seat is None:
        if field == "turn" and raw.get("turn") == GUILDS_TURN:
            return f"{where}.guild_turn"
        parent = f"{where}.options" if field in pb.DamaskOptions.DESCRIPTOR.fields_by_name else where
        return f"{parent}.{field}" if field in raw else None
    if seat not in raw["seats"]:
        return None
    block = f"{where}.guild" if seat == GUILD else f"{where}.seats[{seat}]"
    if field == "seat":
        return block
    return f"{block}.{field}" if field in raw["seats"][seat] else None


def _fields(
    message: pb.DamaskPosition | pb.DamaskOptions | pb.DamaskSeat, where: str, readers: Mapping[str, Reader]
) -> dict[str, Any]:
    """The fields that are set. One with no reader is a number or a flag, and is taken as it is."""
    values = {}
    for field, value in message.ListFields():
        name = field.name
        values[name] = readers[name](value, f"{where}.{name}") if name in readers else value
    return values


def _items(field: Sequence[Any], where: str) -> Sequence[Any]:
    check_length(field, where)
    # A slice makes a list in one step, which is quicker than iterating over the field.
    return field[:]


def _enum_list(names: Sequence[str], what: str) -> Callable[[Sequence[int], str], list[int]]:
    numbers = {enum_of(piece): piece for piece in range(len(names))}

    def read(field: Sequence[int], where: str) -> list[int]:
        try:
            return [numbers[value] for value in _items(field, where)]
        except KeyError:
            return [read_enum(value, f"{where}[{index}]", names, what) for index, value in enumerate(field)]

    return read


_cubes: Final = _enum_list(pieces.COLOURS, "colour")
_favours: Final = _enum_list(pieces.FAVOURS, "favour")


def _not_a_damask(damask: pb.Damask, where: str, field: str) -> PositionError:
    """A part that is missing or unknown is blamed itself, and one colour twice is blamed on the field."""
    return PositionError(f"{field}: {pieces.not_a_damask(damask_text(damask, where))}")


def _damasks(field: Sequence[pb.Damask], where: str, numbers: Mapping[Any, Any] = DAMASK_NUMBERS) -> list[Any]:
    found: list[Any] = []
    for damask in _items(field, where):
        try:
            found.append(numbers[damask.first, damask.second, damask.pattern])
        except KeyError:
            raise _not_a_damask(damask, f"{where}[{len(found)}]", where) from None
    return found


def _slots(field: Sequence[pb.Damask], where: str) -> list[int | None]:
    slots = _damasks(field, where, _SLOT_NUMBERS)
    # As with `-` in a game file, one empty slot alone is an empty list.
    return [] if slots == [None] else slots


def _offer(damask: pb.Damask, where: str) -> int:
    if (number := DAMASK_NUMBERS.get((damask.first, damask.second, damask.pattern))) is None:
        raise _not_a_damask(damask, where, where)
    return number


def _looms(field: Sequence[pb.Loom], where: str) -> list[RawLoom]:
    looms = []
    for index, loom in enumerate(_items(field, where)):
        damask = loom.damask
        if (number := DAMASK_NUMBERS.get((damask.first, damask.second, damask.pattern))) is None:
            raise _not_a_damask(damask, f"{where}[{index}].damask", where)
        looms.append((number, tuple(_cubes(loom.cubes, f"{where}[{index}].cubes"))))
    return looms


def _fashion(field: Sequence[pb.Fashion], where: str) -> Fashion:
    return [_fashion_pair(pair.colour, pair.pattern, where, index) for index, pair in enumerate(_items(field, where))]


@functools.lru_cache(maxsize=256)
def _fashion_pair(colour: int, pattern: int, where: str, index: int) -> tuple[int | None, int | None]:
    return (
        read_enum(colour, f"{where}[{index}].colour", pieces.COLOURS, "colour") if colour else None,
        read_enum(pattern, f"{where}[{index}].pattern", pieces.PATTERNS, "pattern") if pattern else None,
    )


def _seats(field: Sequence[pb.DamaskSeat], where: str) -> dict[int, dict[str, Any]]:
    if len(field) > MOST_SEATS:
        raise PositionError(f"{where}: got {len(field):,}, at most {MOST_SEATS} allowed")
    return {index: _fields(seat, f"{where}[{index}]", _SEAT_READERS) for index, seat in enumerate(field[:])}


_OPTION_READERS: Final[dict[str, Reader]] = {
    "deck": lambda field, where: tuple(_damasks(field, where)),
    "favour_mix": lambda field, where: tuple(_favours(field, where)),
}
_SEAT_READERS: Final[dict[str, Reader]] = {
    "overstock": _cubes,
    "looms": _looms,
    "favours": _favours,
    "mounted": _damasks,
}
_POSITION_READERS: Final[dict[str, Reader]] = {
    "options": lambda options, where: _fields(options, where, _OPTION_READERS),
    "phase": lambda phase, where: read_enum(phase, where, pieces.PHASES, "phase"),
    "fashion": _fashion,
    "wheel": _cubes,
    "supply": _slots,
    "damask_discards": _damasks,
    "favour_discards": _favours,
    "offer": _offer,
    "seats": _seats,
    "guild": lambda guild, where: _fields(guild, where, _SEAT_READERS),
}
