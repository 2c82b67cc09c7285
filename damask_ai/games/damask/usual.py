"""A short cut past `reader` for most positions that a bot is asked about: a seat's turn, with the standard pieces.

It refuses nothing. It gives None for all else, and `reader` then reads that, or names the fault.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Final

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Options, Position, Seat
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces, values
from damask_ai.games.damask.options import read_options
from damask_ai.games.gamefile import Entry

_number: Final = {str(number): number for number in range(-pieces.LONGEST_RUN, 100)}.__getitem__
_cubes: Final = values.text_parser(pieces.parse_cubes)
_damasks: Final = values.text_parser(values.parse_damasks)
_TABLE_PARSERS: Final[dict[str, Callable[[str], Any]]] = {
    **dict.fromkeys(("players", "seasons", "spokes", "passes", "season", "to-spoke", "to-tax", "turn"), _number),
    "phase": pieces.PHASES.index,
    "fashion": values.parse_fashion,
    "wheel": _cubes,
    "supply": values.text_parser(values.parse_slots),
    "damask-discards": _damasks,
    "favour-discards": values.text_parser(pieces.parse_favours),
}
_SEAT_PARSERS: Final[dict[str, Callable[[str], Any]]] = {
    "coins": _number,
    "due": _number,
    "overstock": _cubes,
    "looms": values.text_parser(values.parse_looms),
    "favours": values.text_parser(values.parse_hand),
    "mounted": _damasks,
}


def read_usual(entries: Sequence[Entry]) -> State | None:
    table: dict[str, Any] = {}
    seats: list[dict[str, Any]] = []
    try:
        for key, value, _ in entries:
            if key in _SEAT_PARSERS:
                seats[-1][key] = _SEAT_PARSERS[key](value)
            elif key == "seat" and _number(value) == len(seats) + 1:
                seats.append({})
            else:
                table[key.replace("-", "_")] = _TABLE_PARSERS[key](value)
    except (LookupError, ValueError):
        return None
    repeats_a_key = len(table) + len(seats) + sum(map(len, seats)) < len(entries)
    return None if repeats_a_key else usual_state(table, seats)


def usual_state(table: dict[str, Any], seats: list[dict[str, Any]]) -> State | None:
    """From the values that were given, by their keys with `_` for `-`. Each piece in them must be one that exists."""
    given = table.get
    try:
        options = _options(given("players"), given("seasons"), given("spokes"), given("passes"))
        position = Position(
            options=options,
            phase=given("phase", rules.Phase.START),
            fashion=table["fashion"],
            season=given("season", 1),
            to_spoke=given("to_spoke", options.spokes),
            to_tax=given("to_tax", options.passes),
            wheel=table["wheel"],
            supply=table["supply"],
            turn=given("turn", 1) - 1,
            damask_discards=given("damask_discards", []),
            favour_discards=given("favour_discards", []),
            offer=None,
            taxing=0,
            reliefs=0,
            seats=[Seat(**seat) for seat in seats],
            guild=None,
        )
    except (KeyError, ValueError):
        return None
    return State(rules.RULES, rules.pack(position)) if rules.is_usual(position) else None


@functools.cache
def _options(*numbers: int | None) -> Options:
    named = zip(("players", "seasons", "spokes", "passes"), numbers, strict=True)
    return read_options({key: Entry(key, str(number), key) for key, number in named if number is not None})
