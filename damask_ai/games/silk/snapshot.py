"""The keys of a game file that set out a position with no history, both ways."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import Any, TypeVar

from damask_ai.errors import PositionError, quote, unknown
from damask_ai.fastcore.silk.position import (
    OOKAMI,
    ROW,
    SIZES,
    Direction,
    Figure,
    Kind,
    Marker,
    Pasture,
    Phase,
    Position,
)
from damask_ai.fastcore.state import State
from damask_ai.games.gamefile import Entry, whole_number
from damask_ai.games.recorded import by_key
from damask_ai.games.silk import moves, notation, options
from damask_ai.games.silk.notation import corner_name, tile_name
from damask_ai.games.silk.raw import Place, RawPosition, RawSeat, Violation
from damask_ai.games.silk.validator import checked_state

Item = TypeVar("Item")
Member = TypeVar("Member", bound=IntEnum)

ROW_KEYS = tuple(f"row-{row + 1}" for row in range(moves.LARGEST.rows))
DEN, NOT_LAID = "den", "?"
_SEPARATORS = re.compile("[ ,;]+")
_PLACE = re.compile(r"\+?([a-z])([0-9])")
_WALL = re.compile(r"([a-z]) ?([0-9]) ?(north|east|south|west|n|e|s|w)(?:[ ,;]+|$)")
_FIGURE = re.compile(r"([^ 0-9]+) ?([0-9]?)")


def _words(text: str) -> list[str]:
    return [] if text == "-" else [word for word in _SEPARATORS.split(text) if word]


def _each(read: Callable[[str], Item]) -> Callable[[str], list[Item]]:
    return lambda text: [read(word) for word in _words(text)]


def _or_none(read: Callable[[str], Item]) -> Callable[[str], Item | None]:
    return lambda text: None if text in ("", "-") else read(text)


def _member(kind: type[Member], noun: str) -> Callable[[str], Member]:
    members = {member.name.lower(): member for member in kind}

    def read(word: str) -> Member:
        if word not in members:
            raise ValueError(unknown(noun, word, members))
        return members[word]

    return read


def _place(word: str) -> Place:
    if not (match := _PLACE.fullmatch(word)):
        raise ValueError(f"{quote(word)} is not a column's letter and a row's number, such as b2")
    return ord(match[1]) - ord("a") + 1, int(match[2])


def _tile(word: str) -> Place:
    if word.startswith("+"):
        raise ValueError(f"{quote(word)} is a corner, but a tile is needed")
    return _place(word)


def _walls(text: str) -> list[tuple[Place, Direction]]:
    if text != "-" and (rest := _WALL.sub("", text)):
        raise ValueError(f"{quote(rest)} is not a wall; write each as a tile and its side, such as b2 e")
    return [(_tile(column + row), notation.DIRECTIONS[side[0]]) for column, row, side in _WALL.findall(text)]


def _figure(text: str) -> tuple[Kind, int]:
    if not (match := _FIGURE.fullmatch(text)):
        raise ValueError(f"{quote(text)} is not a figure; write ookami, or a figure and its seat, such as mastiff 2")
    return _member(Kind, "figure")(match[1]), int(match[2] or 0)


# Each key is the field of the raw position that has its name.
_TABLE_READERS: Mapping[str, Callable[[str], Any]] = {
    "barren": _each(_tile),
    "walls": _walls,
    "ookami": _or_none(_tile),
    "phase": _member(Phase, "phase"),
    "round": whole_number,
    "turn": whole_number,
    "triggered-by": _or_none(whole_number),
    "dice": _each(whole_number),
    "face": _or_none(whole_number),
    "bumped": _or_none(_figure),
    "stepped": _each(_tile),
    "pushed": _each(whole_number),
    "pushed-from": _or_none(_tile),
}
_SEAT_READERS: Mapping[str, Callable[[str], Any]] = {
    "points": whole_number,
    "worms": _each(_tile),
    "supply": whole_number,
    "captured": whole_number,
    "shepherd": _or_none(_tile),
    "mastiff": _or_none(_tile),
    "nurseries": _each(_place),
    "markers": _each(_member(Marker, "marker")),
}
_KEYS = [*(option.name for option in options.OPTIONS), *ROW_KEYS, *_TABLE_READERS, "seat", *_SEAT_READERS]
_PASTURES = {name: pasture for pasture in Pasture for name in (pasture.name.lower(), pasture.name[0].lower())}

Block = dict[str, Entry]


def read(entries: Sequence[Entry]) -> State:
    given, blocks = _split(entries)
    if blocks and options.PLAYERS.name not in given:
        last = max(blocks)
        given[options.PLAYERS.name] = blocks[last]["seat"]._replace(value=str(max(last, options.PLAYERS.bounds[0])))
    chosen = options.read_options(given)
    raw = RawPosition(chosen, [RawSeat() for _ in range(chosen.players)], **_values(given, _TABLE_READERS))
    for row, key in enumerate(ROW_KEYS, 1):
        if key in given:
            _read_row(raw, row, given[key])
    for number, block in sorted(blocks.items()):
        block["seat"].number(1, chosen.players)
        values = _values(block, _SEAT_READERS)
        raw.worms += [(place, number) for place in values.pop("worms", ())]
        raw.seats[number - 1] = RawSeat(**values)
    try:
        return checked_state(raw)
    except Violation as violation:
        raise _located(violation, given, blocks) from None


def _split(entries: Sequence[Entry]) -> tuple[Block, dict[int, Block]]:
    """The keys of the table, and those of each seat's block."""
    table: list[Entry] = []
    blocks: dict[int, list[Entry]] = {}
    block: list[Entry] | None = None
    for entry in entries:
        if entry.key == "seat":
            block = blocks.setdefault(entry.number(1, options.PLAYERS.bounds[1]), [])
        if entry.key != "seat" and entry.key not in _SEAT_READERS:
            table.append(entry._replace(key=re.sub("^row(?=[0-9])", "row-", entry.key)))
        elif block is None:
            raise entry.error("it is a seat's key, so a line such as `seat: 1` must come before it")
        else:
            block.append(entry)
    return by_key(table, _KEYS), {number: by_key(block, _KEYS) for number, block in blocks.items()}


def _values(block: Block, readers: Mapping[str, Callable[[str], Any]]) -> dict[str, Any]:
    values = {}
    for key, entry in block.items():
        try:
            if key in readers:
                values[key.replace("-", "_")] = readers[key](entry.value)
        except ValueError as reason:
            raise entry.error(reason) from None
    return values


def _read_row(raw: RawPosition, row: int, entry: Entry) -> None:
    words, size = _words(entry.value), SIZES[raw.options.players]
    if row > size.rows or len(words) != size.columns:
        board = f"the board for {raw.options.players} players has {size.rows} rows of {size.columns}"
        raise entry.error(f"got {len(words)} tiles in row {row}, but {board}")
    for column, word in enumerate(words, 1):
        if word == DEN:
            raw.dens.append((column, row))
            raw.pastures[column, row] = Pasture.NORMAL
        elif word in _PASTURES:
            raw.pastures[column, row] = _PASTURES[word]
        elif word != NOT_LAID:
            raise entry.error(unknown("pasture", word, [*_PASTURES, DEN, NOT_LAID]))


def _located(violation: Violation, given: Block, blocks: Mapping[int, Block]) -> PositionError:
    """At the key's line. If the key was left out, at its seat's line or the phase's, if there is one."""
    key, seat = violation.key.replace("_", "-"), violation.seat
    if key in ("pastures", "dens"):
        key = f"row-{violation.place[1]}" if violation.place else next(filter(given.__contains__, ROW_KEYS), "row-1")
    block = given if seat is None else blocks.get(seat, {})
    if key in block:
        return block[key].error(violation.rule)
    complaint = f"{key}{'' if seat is None else f' of seat {seat}'}: {violation.rule}"
    nearest = block.get("seat") or given.get("phase")
    return nearest.error(complaint) if nearest else PositionError(complaint)


def write(position: Position) -> str:
    """The lines that follow the options. There are none before the first draw."""
    if position.den is None:
        return ""
    seats = range(len(position.seats) if position.phase != Phase.SETUP else 0)
    lines = [*_rows(position), *_lines(_table_values(position))]
    for seat in seats:
        lines += ["", *_lines(_seat_values(position, seat))]
    return "".join(f"{line}\n" for line in lines)


def _lines(values: Mapping[str, object]) -> Iterator[str]:
    for key, value in values.items():
        if text := " ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value):
            yield f"{key}: {text}"


def _rows(position: Position) -> Iterator[str]:
    names = {tile: pasture.name.lower() for tile, pasture in position.pastures.items()} | {position.den: DEN}
    for row in range(position.size.rows):
        tiles = range(ROW * row, ROW * row + position.size.columns)
        yield f"row {row + 1}: {' '.join(f'{names.get(tile, NOT_LAID):6}' for tile in tiles)}".rstrip()


def _table_values(position: Position) -> dict[str, object]:
    bumped = position.bumped_figure
    return {
        "barren": [*map(tile_name, sorted(position.barren))],
        "walls": ", ".join(notation.write(wall.code).removeprefix("wall ") for wall in moves.built_walls(position)),
        "ookami": tile_name(position.figures[OOKAMI]),
        "phase": position.phase.name.lower(),
        "round": position.round,
        "turn": position.turn + 1,
        "triggered-by": None if position.closer is None else position.closer + 1,
        "dice": [*position.dice],
        "face": position.face or None,
        "bumped": bumped and [bumped.kind.name.lower(), *([] if bumped.seat is None else [bumped.seat + 1])],
        "stepped": [*map(tile_name, sorted(position.stepped))],
        "pushed": [seat + 1 for seat in position.bumped_worms],
        "pushed-from": tile_name(position.source) if position.bumped_worms else None,
    }


def _seat_values(position: Position, index: int) -> dict[str, object]:
    seat = position.seats[index]
    tiles = {kind: position.figures.get(Figure(kind, index)) for kind in (Kind.SHEPHERD, Kind.MASTIFF)}
    return {
        "seat": index + 1,
        "points": seat.points,
        "worms": [tile_name(tile) for tile, herd in position.worms.items() for owner in herd if owner == index],
        "captured": seat.captured or None,
        **{kind.name.lower(): tile_name(tile) for kind, tile in tiles.items() if tile is not None},
        "nurseries": [*map(corner_name, sorted(seat.nurseries))],
        "markers": [marker.name.lower() for marker, holder in position.markers.items() if holder == index],
    }
