"""A short cut past `reader` for most positions that a bot is asked about: a seat's turn, with the standard pieces.

It refuses nothing. It gives None for all else, and `reader` then reads that, or names the fault.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Loom, Options, Position, Seat
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.options import read_options
from damask_ai.games.damask.reader import loom_with
from damask_ai.games.gamefile import Entry, remembering


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def _list_parser(items: Mapping[str, Any]) -> Callable[[str], list[Any]]:
    return lambda text: [] if text == "-" else [items[name] for name in text.split(", ")]


_COLOURS: Final = _numbered(pieces.COLOURS)
_DAMASKS: Final = _numbered(pieces.DAMASK_NAMES)
_FASHIONS: Final = {
    f"{letter} {name}": (colour, pattern)
    for letter, colour in _COLOURS.items()
    for pattern, name in enumerate(pieces.PATTERNS)
}
_number: Final = {str(number): number for number in range(-pieces.LONGEST_RUN, 100)}.__getitem__


def _cubes(text: str) -> list[int]:
    return [] if text == "-" else [_COLOURS[letter] for letter in text.replace(" ", "")]


@remembering
def _loom(text: str) -> Loom:
    name, _, cubes = text.partition(" ")
    return loom_with(_DAMASKS[name], _cubes(cubes))


_TABLE_PARSERS: Final[dict[str, Callable[[str], Any]]] = {
    **dict.fromkeys(("players", "seasons", "spokes", "passes", "season", "to-spoke", "to-tax", "turn"), _number),
    "phase": pieces.PHASES.index,
    "fashion": _list_parser(_FASHIONS),
    "wheel": _cubes,
    "supply": _list_parser({"-": None} | _DAMASKS),
    "damask-discards": _list_parser(_DAMASKS),
    "favour-discards": _list_parser(_numbered(pieces.FAVOURS[: pieces.HIDDEN])),
}
_SEAT_PARSERS: Final[dict[str, Callable[[str], Any]]] = {
    "coins": _number,
    "due": _number,
    "overstock": _cubes,
    "looms": lambda text: [] if text == "-" else [_loom(each) for each in text.split(", ")],
    "favours": _list_parser(_numbered(pieces.FAVOURS)),
    "mounted": _list_parser(_DAMASKS),
}


def read_usual(text: str) -> State | None:
    """Keys in any order, but spelt and spaced as `writer` has them."""
    table: dict[str, Any] = {}
    seats: list[dict[str, Any]] = []
    lines = [*filter(None, text.split("\n"))]
    try:
        for line in lines:
            key, value = line.split(": ")
            if key in _SEAT_PARSERS:
                seats[-1][key] = _SEAT_PARSERS[key](value)
            elif key == "seat" and _number(value) == len(seats) + 1:
                seats.append({})
            else:
                table[key.replace("-", "_")] = _TABLE_PARSERS[key](value)
    except (LookupError, ValueError):
        return None
    repeats_a_key = len(table) + len(seats) + sum(map(len, seats)) < len(lines)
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
