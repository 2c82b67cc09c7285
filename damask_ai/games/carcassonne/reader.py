"""Reads the keys of a game file into a raw position."""

import re
from collections.abc import Iterator, Sequence

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.carcassonne.position import Piece
from damask_ai.fastcore.carcassonne.tiles import GOODS
from damask_ai.games.carcassonne.moves import Manning
from damask_ai.games.carcassonne.notation import LONGEST_MOVE, as_written
from damask_ai.games.carcassonne.options import OPTIONS
from damask_ai.games.carcassonne.raw import POINTS_KEYS, RawPiece, RawPosition, RawSeat, RawTile, check_length
from damask_ai.games.gamefile import TAG_KEYS, Entry, whole_number

_TABLE_KEYS = (*(option.name for option in OPTIONS), "phase", "turn", "drawn", "second-tile")
_SEAT_KEYS = ("points", *POINTS_KEYS.values(), *GOODS, "pieces")
_KNOWN = ("format", "game", *TAG_KEYS, *_TABLE_KEYS, "tiles", "discards", "seat", *_SEAT_KEYS, "moves")
_CELL = "([-+]? ?[0-9]+) ([-+]? ?[0-9]+)"
_TILE = re.compile(f"((?:ic|tb)[ -]?[0-9]+|[a-z]+) (?:at )?{_CELL}(?: ?r ?| )([0-9]+)")
_PIECE = re.compile(f"(.+?) (?:at )?{_CELL}")


def raw_position(entries: Sequence[Entry]) -> RawPosition:
    raw = RawPosition()
    for entry in entries:
        if entry.key == "tiles":
            # A long list may go on over several lines, each with the key.
            raw.tiles += [_tile(entry, item) for item in _items(entry)]
            check_length(raw.tiles, entry.where)
        elif entry.key == "discards":
            _keep_once(raw.keys, entry)
            raw.discards = [entry._replace(value=item) for item in _items(entry)]
        elif entry.key == "seat":
            raw.seats.append(RawSeat(entry, {}))
        elif entry.key in _TABLE_KEYS:
            _keep_once(raw.keys, entry)
        elif entry.key not in _SEAT_KEYS:
            raise entry.error(unknown("key", entry.key, _KNOWN))
        elif not raw.seats:
            raise entry.error("the key belongs in a seat's block, after a line such as `seat: 1`")
        else:
            _keep_once(raw.seats[-1].keys, entry)
            if entry.key == "pieces":
                raw.pieces += _pieces(entry, raw.seats[-1].heading)
                check_length(raw.pieces, entry.where)
    return raw


def _keep_once(keys: dict[str, Entry], entry: Entry) -> None:
    if entry.key in keys:
        raise entry.error(f"the key is given twice; it is also at {keys[entry.key].where}")
    keys[entry.key] = entry


def _items(entry: Entry) -> list[str]:
    items = entry.items()
    check_length(items, entry.where)
    if long := next((item for item in items if len(item) > LONGEST_MOVE), None):
        raise entry.error(f"{quote(long)} is too long for one item; put commas between them")
    return items


def _tile(entry: Entry, item: str) -> RawTile:
    if not (match := _TILE.fullmatch(item)):
        raise entry.error(f"{quote(item)} is not like `K 0 -1 r2`: a kind, x, y and the clockwise quarter turns")
    x, y, rotation = map(whole_number, match.groups()[1:])
    return RawTile(entry._replace(value=match[1]), x, y, rotation, entry.where)


def _pieces(entry: Entry, heading: Entry) -> Iterator[RawPiece]:
    """Followers are numbered as they are listed, and `-` passes over one that is in the supply."""
    followers = 0
    for item in _items(entry):
        if item == "-":
            followers += 1
            continue
        match = _PIECE.fullmatch(item)
        try:
            seat = whole_number(heading.value)
        except ValueError as reason:
            raise heading.error(reason) from None
        try:
            move = as_written(match[1]) if match else None
        except ValueError as reason:
            raise entry.error(f"{quote(item)}: {reason}") from None
        if not (match and isinstance(move, Manning) and move.piece != Piece.PASS):
            raise entry.error(f"{quote(item)} is not like `follower cN at 0 -1`: a piece, its spot and its tile's cell")
        followers += move.piece == Piece.FOLLOWER
        x, y = map(whole_number, match.groups()[1:])
        yield RawPiece(seat, move.piece, x, y, move.spot, followers * (move.piece == Piece.FOLLOWER), entry.where)
