"""Reads the keys of an Asara file into a raw position, and names the line of any rule that it breaks."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.asara.rules import Area
from damask_ai.fastcore.state import State
from damask_ai.games.asara import notation, options, pieces
from damask_ai.games.asara.pieces import AREAS, COLOURS, PHASES, PLACES, SHAPES
from damask_ai.games.asara.raw import MARKET_KEYS, RawPosition, RawSeat, RawSpace
from damask_ai.games.asara.validator import checked_state
from damask_ai.games.blocks import Blocks
from damask_ai.games.gamefile import Entry
from damask_ai.games.recorded import VIEWER
from damask_ai.games.wording import listed

START_KEYS: Final = (*(option.name for option in options.OPTIONS), VIEWER)
"""All that a game needs before its first draw."""
_TABLE_KEYS: Final = (
    *START_KEYS,
    *("year", "phase", "turn", "patron", "choosing", "to-build"),
    *MARKET_KEYS,
    *AREAS[: Area.COFFER],
)
_LONGEST_VALUE: Final = 2000
_SPACE = re.compile(r"(?:seat )?([0-9])( ?\+| pair)?(?: on ([0-9]{1,2}))?")
_GOLD_FIRST = re.compile(r"(?<![^ ])gold-([a-z-]+)")


def read_position(entries: Sequence[Entry]) -> State:
    blocks = Blocks(entries, _TABLE_KEYS, _SEAT_READERS, lambda entry: entry.number(1, options.PLAYERS.bounds[1]) - 1)
    table = blocks.table
    raw = RawPosition(options.read_options(table), functools.partial(_place_of, blocks), **_values(table, _READERS))
    if "choosing" in table:
        raw.choosing, raw.sent_pair = _read(table["choosing"], _choosing)
    for shape, key in enumerate(MARKET_KEYS):
        if key in table:
            raw.markets[shape] = _read(table[key], _sections, SHAPES[shape])
    for area, key in enumerate(AREAS):
        if key in table:
            raw.colours[area], raw.spaces[area] = _read(table[key], _area, area, pieces.space_sums(raw.options, area))
    raw.seats = {index: RawSeat(**_values(block, _SEAT_READERS)) for index, block in blocks.seats.items()}
    return checked_state(raw)


def _place_of(blocks: Blocks, key: str, seat: int | None) -> str:
    """A key that was left out is blamed at the start of its block, if it has one."""
    if place := blocks.place_of(key, seat):
        return place
    if seat is None:
        return key
    return ": ".join(filter(None, (blocks.place_of("seat", seat), f"{key} of seat {seat + 1}")))


def _values(block: Mapping[str, Entry], readers: Mapping[str, Callable[[Entry], Any]]) -> dict[str, Any]:
    return {key.replace("-", "_"): _read(entry, readers[key]) for key, entry in block.items() if key in readers}


def _read(entry: Entry, reader: Callable[..., Any], *context: object) -> Any:
    if len(entry.value) > _LONGEST_VALUE:
        raise entry.error(f"the value is longer than the limit of {_LONGEST_VALUE:,} characters")
    try:
        return reader(entry._replace(value=entry.value.replace(";", ",")), *context)
    except ValueError as reason:
        raise entry.error(reason) from None


def _number(entry: Entry) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,9}", entry.value):
        raise ValueError(f"{quote(entry.value)} is not a whole number that this key can have")
    return int(entry.value)


def _phase(entry: Entry) -> int:
    if entry.value not in PHASES:
        raise ValueError(unknown("phase", entry.value, PHASES))
    return PHASES.index(entry.value)


def _choosing(entry: Entry) -> tuple[int, bool]:
    words = notation.words_in(entry.value.replace("+", " pair"))
    if not words or words[1:] not in ([], ["pair"], ["a", "pair"]):
        raise ValueError("it should be an area, as in `trunks` or `trunks pair`")
    return notation.parse_area(words[0]), len(words) > 1


def _area(entry: Entry, area: int, sums: Sequence[int]) -> tuple[int | None, list[RawSpace | None]]:
    """Its colour and its spaces, from `D, 1, 2 pair`, or where a space has a sum from `B, 1 on 12, 2 pair on 8`."""
    example = f"`B, 1 on {sums[0]}`" if any(sums) else "`B, 1`"
    head = re.match(r"([a-z?])\b ?,?|", entry.value)
    colour = notation.parse_buyers([head[1]])[0] if head and head[1] else None
    taken: dict[int, RawSpace] = {}
    for order, item in enumerate(entry._replace(value=entry.value[head.end() if head else 0 :]).items()):
        if not (match := _SPACE.fullmatch(item)) or bool(match[3]) != any(sums):
            raise ValueError(f"{quote(item)} is not a seat on a space; write the area like {example}")
        if match[3] and int(match[3]) not in sums:
            raise ValueError(f"{PLACES[area]} has no space for {match[3]}, only {listed(list(map(str, sums)))}")
        index = sums.index(int(match[3])) if match[3] else order
        if index in taken:
            raise ValueError(f"space {match[3]} is given twice")
        taken[index] = RawSpace(int(match[1]), bool(match[2]))
    return colour, [taken.get(index) for index in range(max(taken, default=-1) + 1)]


def _buyers(entry: Entry) -> list[int]:
    return notation.parse_buyers([word for item in entry.items() for word in item.split()])


def _words(item: str) -> list[str]:
    """A picture's `*` is gold too."""
    return notation.words_in(_GOLD_FIRST.sub(r"\1-gold", item).replace("*", " gold "))


def _sections(entry: Entry, shape: str | None = None) -> list[int]:
    """An item may begin with a count. In a market, whose `shape` is given, a colour is enough."""
    sections = []
    for item in entry.items():
        words = _words(item)
        count = int(words.pop(0)) if words[1:] and re.fullmatch("[1-9]", words[0]) else 1
        if shape and not set(words) & set(SHAPES):
            words = [each for word in words for each in ([word, shape] if word in COLOURS else [word])]
        named = notation.parse_sections(words)
        sections += named[:1] * count + named[1:]
    return sections


def _towers(entry: Entry) -> list[list[int]]:
    """Each is its sections, whose colour needs naming only once, at the start."""
    towers = []
    for item in entry.items():
        words = _words(item)
        if words and words[0] in COLOURS and not set(words[1:]) & set(COLOURS):
            words = [each for word in words[1:] for each in ([words[0], word] if word in SHAPES else [word])]
        try:
            towers.append(notation.parse_sections(words))
        except ValueError:
            raise ValueError(f"{quote(item)} is not a tower; write it like `red base trunk-gold turret`") from None
    return towers


_READERS: Final[dict[str, Callable[[Entry], Any]]] = {
    **dict.fromkeys((VIEWER, "year", "turn", "patron", "to-build"), _number),
    "phase": _phase,
}
_SEAT_READERS: Final[dict[str, Callable[[Entry], Any]]] = {
    "coins": _number,
    "prestige": _number,
    "hand": _buyers,
    "face-down": _buyers,
    "stock": _sections,
    "towers": _towers,
}
