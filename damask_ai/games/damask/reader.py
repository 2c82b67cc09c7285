"""Reads the keys of a Damask file into a raw position, and names the line of any rule that it breaks."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, cast

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.blocks import blocks_of
from damask_ai.games.damask.raw import GUILDS_TURN, Fashion, OutOfRange, RawLoom, RawPosition, Violation
from damask_ai.games.damask.validator import checked_state
from damask_ai.games.gamefile import Entry, remembering, split_at_commas, whole_number


def read_position(entries: Sequence[Entry]) -> State:
    blocks = blocks_of(entries)
    raw = _values(blocks.table)
    raw["seats"] = {seat: _values(block) for seat, block in blocks.seats.items()}
    try:
        return checked_state(cast(RawPosition, raw))
    except Violation as violation:
        if isinstance(violation, OutOfRange):
            # The entry's own refusal quotes the number as it was typed.
            blocks.block(violation.seat)[violation.key].number(*violation.limits)
        raise violation.located(blocks.place_of) from None


def _values(block: Mapping[str, Entry]) -> dict[str, Any]:
    values = {}
    for key, entry in block.items():
        field, parse = _FIELDS[key]
        try:
            values[field] = parse(entry.value)
        except ValueError as reason:
            raise entry.error(reason) from None
    return values


def _words(text: str) -> list[str]:
    return [] if text == "-" else pieces.split_words(text)


def _phase(text: str) -> int:
    if text not in pieces.PHASES:
        raise ValueError(unknown("phase", text, pieces.PHASES))
    return pieces.PHASES.index(text)


def _fashion(text: str) -> Fashion:
    return [] if text == "-" else [_fashion_pair(_words(pair)) for pair in split_at_commas(text)]


def _fashion_pair(words: list[str]) -> tuple[int | None, int | None]:
    tiles = pieces.parse_favours(word for word in words if word != "-")
    colours = [tile for tile in tiles if tile < pieces.FIRST_PATTERN]
    patterns = [tile - pieces.FIRST_PATTERN for tile in tiles if tile >= pieces.FIRST_PATTERN]
    if len(colours) > 1 or len(patterns) > 1 or len(words) > 2:
        raise ValueError(f"{quote(' '.join(words))} is not one colour and one pattern; put commas between seasons")
    return (colours[0] if colours else None, patterns[0] if patterns else None)


def _cubes(text: str) -> list[int]:
    return pieces.parse_cubes(_words(text))


def _favours(text: str) -> list[int]:
    return pieces.parse_favours(_words(text), hidden=True)


def _damasks(text: str) -> list[int]:
    return [pieces.parse_damask(word) for word in _words(text)]


def _slots(text: str) -> list[int | None]:
    return [None if word == "-" else pieces.parse_damask(word) for word in _words(text)]


def _offer(text: str) -> int | None:
    offers = _damasks(text)
    if len(offers) > 1:
        raise ValueError("one damask is offered at a time")
    return offers[0] if offers else None


def _looms(text: str) -> list[RawLoom]:
    looms: list[tuple[int, list[int]]] = []
    for word in _words(text):
        if not looms or "-" in word.strip("-"):
            looms.append((pieces.parse_damask(word), []))
        elif word != "-":
            looms[-1][1].extend(pieces.parse_cubes([word]))
    return [(damask, tuple(cubes)) for damask, cubes in looms]


_PARSERS: Final[dict[str, Callable[[str], Any]]] = {
    **dict.fromkeys(("players", "seasons", "spokes", "passes", "season", "to-spoke", "to-tax"), whole_number),
    **dict.fromkeys(("taxing", "reliefs", "coins", "due"), whole_number),
    "deck": lambda text: tuple(range(len(pieces.DAMASKS)) if text == "all" else _damasks(text)),
    "favour-mix": lambda text: tuple(_favours(text)),
    "phase": _phase,
    "fashion": _fashion,
    "wheel": _cubes,
    "supply": _slots,
    "turn": lambda text: GUILDS_TURN if text == "guild" else whole_number(text),
    "damask-discards": _damasks,
    "favour-discards": _favours,
    "offer": _offer,
    "overstock": _cubes,
    "looms": _looms,
    "favours": _favours,
    "mounted": _damasks,
}
_FIELDS: Final = {key: (key.replace("-", "_"), remembering(parse)) for key, parse in _PARSERS.items()}
