"""Sorts a Damask file's keys into the table's and each seat's, and remembers where each was given."""

import functools
from collections.abc import Sequence
from typing import Final

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.damask.position import GUILD
from damask_ai.games.damask.options import OPTIONS, PLAYERS
from damask_ai.games.gamefile import Entry

TABLE_KEYS: Final = (
    *(option.name for option in OPTIONS),
    *("phase", "fashion", "season", "to-spoke", "to-tax", "wheel", "supply", "turn"),
    *("damask-discards", "favour-discards", "offer", "taxing", "reliefs"),
)
SEAT_KEYS: Final = ("coins", "due", "overstock", "looms", "favours", "mounted")
_TABLE_KEY_SET: Final = frozenset(TABLE_KEYS)


class Blocks:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.table: dict[str, Entry] = {}
        self.seats: dict[int, dict[str, Entry]] = {}
        """By seat, from 0, or `GUILD`."""
        self._headings: dict[int | None, Entry] = {}
        seat = None
        for entry in entries:
            key = entry.key
            if key in _TABLE_KEY_SET:
                block = self.table
            elif key == "seat":
                seat = self._open(entry)
                continue
            elif key not in SEAT_KEYS:
                raise entry.error(unknown("key", key, ("format", "game", *TABLE_KEYS, "seat", *SEAT_KEYS, "moves")))
            elif seat is None:
                raise entry.error("the key belongs in a seat's block, after a line such as `seat: 1`")
            else:
                block = self.seats[seat]
            if key in block:
                raise entry.error(f"the key is given twice; it is also at {block[key].where}")
            block[key] = entry

    def _open(self, entry: Entry) -> int:
        seat = _seat_named(entry)
        if seat in self.seats:
            raise entry.error(f"the block of seat {quote(entry.value)} is given twice")
        self.seats[seat], self._headings[seat] = {}, entry
        return seat

    def block(self, seat: int | None) -> dict[str, Entry]:
        return self.table if seat is None else self.seats.get(seat, {})

    def place_of(self, key: str, seat: int | None) -> str | None:
        """The key's line, or None if it was left out."""
        entry = self._headings.get(seat) if key == "seat" else self.block(seat).get(key)
        return entry.where if entry else None


@functools.lru_cache(maxsize=256)
def _seat_named(entry: Entry) -> int:
    return GUILD if entry.value == "guild" else entry.number(*PLAYERS.bounds, ", or guild") - 1
