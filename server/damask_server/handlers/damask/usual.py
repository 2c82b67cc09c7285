"""The typed form's way into the short cut for usual positions. None leaves a message to `reading`."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Final

from damask_ai.fastcore.damask.position import Loom
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.reader import loom_with
from damask_ai.games.damask.usual import usual_state
from damask_ai.v1 import damask_pb2 as pb
from damask_server.handlers.damask.pieces import DAMASK_NUMBERS, enum_of


def _by_enum(count: int) -> dict[int, int]:
    return {enum_of(piece): piece for piece in range(count)}


def _list_reader(numbers: dict[int, int]) -> Callable[[Any], list[int]]:
    # A slice makes a list in one step, which is quicker than iterating over the field.
    return lambda values: [numbers[value] for value in values[:]]


_COLOURS: Final = _by_enum(len(pieces.COLOURS))
_PATTERNS: Final = _by_enum(len(pieces.PATTERNS))
_SLOTS: Final = {(0, 0, 0): None} | DAMASK_NUMBERS
_cubes: Final = _list_reader(_COLOURS)


def _damasks(damasks: Sequence[pb.Damask]) -> list[int]:
    return [DAMASK_NUMBERS[each.first, each.second, each.pattern] for each in damasks[:]]


def _looms(looms: Sequence[pb.Loom]) -> list[Loom]:
    return [_loom((each := loom.damask).first, each.second, each.pattern, *loom.cubes[:]) for loom in looms[:]]


@functools.lru_cache(maxsize=2048)
def _loom(first: Any, second: Any, pattern: Any, *cubes: int) -> Loom:
    return loom_with(DAMASK_NUMBERS[first, second, pattern], _cubes(cubes))


_OPTION_READERS: Final = dict.fromkeys(("players", "seasons", "spokes", "passes"), int)
_SEAT_READERS: Final = {
    "coins": int,
    "due": int,
    "overstock": _cubes,
    "looms": _looms,
    "favours": _list_reader(_by_enum(len(pieces.FAVOURS))),
    "mounted": _damasks,
}
_TABLE_READERS: Final = {
    **dict.fromkeys(("season", "to_spoke", "to_tax", "turn"), int),
    "options": lambda options: _fields(options, _OPTION_READERS),
    "phase": _by_enum(len(pieces.PHASES)).__getitem__,
    "fashion": lambda pairs: [(_COLOURS[pair.colour], _PATTERNS[pair.pattern]) for pair in pairs[:]],
    "wheel": _cubes,
    "supply": lambda slots: [_SLOTS[each.first, each.second, each.pattern] for each in slots[:]],
    "damask_discards": _damasks,
    "favour_discards": _list_reader(_by_enum(pieces.HIDDEN)),
    "seats": lambda seats: [_fields(seat, _SEAT_READERS) for seat in seats],
}


def _fields(message: pb.DamaskPosition | pb.DamaskOptions | pb.DamaskSeat, readers: dict[str, Any]) -> dict[str, Any]:
    return {(name := field.name): readers[name](value) for field, value in message.ListFields()}


def read_usual(message: pb.DamaskPosition) -> State | None:
    try:
        table = _fields(message, _TABLE_READERS)
        seats = table["seats"]
    except (KeyError, ValueError):
        return None
    return usual_state({"players": len(seats), **table.get("options", {}), **table}, seats)
