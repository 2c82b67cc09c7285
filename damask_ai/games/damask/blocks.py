"""Sorts a Damask file's keys into the table's and each seat's, and remembers where each was given."""

from collections.abc import Sequence
from typing import Final

from damask_ai.errors import PositionError, quote, unknown
from damask_ai.fastcore.damask.position import GUILD
from damask_ai.games.damask.options import OPTIONS, PLAYERS
from damask_ai.games.gamefile import Entry

TABLE_KEYS: Final = (
    *(option.name for option in OPTIONS),
    *("phase", "fashion", "season", "to-spoke", "to-tax", "wheel", "supply", "turn"),
    *("damask-discards", "favour-discards", "offer", "taxing", "reliefs"),
)
SEAT_KEYS: Final = ("coins", "due", "overstock", "looms", "favours", "mounted")


class Blocks:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.table: dict[str, Entry] = {}
        self.seats: dict[int, dict[str, Entry]] = {}
        """By seat, from 0, or `GUILD`. Each has its `seat` line too."""
        seat = None
        for entry in entries:
            key = entry.key
            if key == "seat":
                seat = self._open(entry)
            elif key in TABLE_KEYS:
                _put(self.table, key, entry)
            elif key not in SEAT_KEYS:
                raise entry.error(unknown("key", key, ("format", "game", *TABLE_KEYS, "seat", *SEAT_KEYS, "moves")))
            elif seat is None:
                raise entry.error("the key belongs in a seat's block, after a line such as `seat: 1`")
            else:
                _put(self.seats[seat], key, entry)

    def _open(self, entry: Entry) -> int:
        seat = GUILD if entry.value == "guild" else entry.number(*PLAYERS.bounds, ", or guild") - 1
        if seat in self.seats:
            raise entry.error(f"the block of seat {quote(entry.value)} is given twice")
        self.seats[seat] = {"seat": entry}
        return seat

    def error(self, key: str, reason: str, seat: int | None = None) -> PositionError:
        """Blames a key's line; if the key was left out, its block's or the phase's."""
        block = self.table if seat is None else self.seats.get(seat, {})
        if key in block:
            return block[key].error(reason)
        name = key if seat is None else f"{key} of {'the Guild' if seat == GUILD else f'seat {seat + 1}'}"
        nearest = block.get("seat") or self.table.get("phase")
        return nearest.error(f"{name}: {reason}") if nearest else PositionError(f"{name}: {reason}")


def _put(block: dict[str, Entry], key: str, entry: Entry) -> None:
    if key in block:
        raise entry.error(f"the key is given twice; it is also at {block[key].where}")
    block[key] = entry
