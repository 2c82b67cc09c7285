"""Sorts a file's keys into the table's and each seat's, and remembers where each was given."""

from collections.abc import Callable, Collection, Sequence

from damask_ai.errors import quote, unknown
from damask_ai.games.gamefile import TAG_KEYS, Entry


class Blocks:
    def __init__(
        self,
        entries: Sequence[Entry],
        table_keys: Collection[str],
        seat_keys: Collection[str],
        seat_named: Callable[[Entry], int],
    ) -> None:
        """`seat_named` reads the `seat` key that opens a block."""
        self.table: dict[str, Entry] = {}
        self.seats: dict[int, dict[str, Entry]] = {}
        self._headings: dict[int | None, Entry] = {}
        seat = None
        for entry in entries:
            key = entry.key
            if key in table_keys:
                block = self.table
            elif key == "seat":
                seat = seat_named(entry)
                self._open(seat, entry)
                continue
            elif key not in seat_keys:
                raise entry.error(
                    unknown("key", key, ("format", "game", *TAG_KEYS, *table_keys, "seat", *seat_keys, "moves"))
                )
            elif seat is None:
                raise entry.error("the key belongs in a seat's block, after a line such as `seat: 1`")
            else:
                block = self.seats[seat]
            if key in block:
                raise entry.error(f"the key is given twice; it is also at {block[key].where}")
            block[key] = entry

    def _open(self, seat: int, entry: Entry) -> None:
        if seat in self.seats:
            raise entry.error(f"the block of seat {quote(entry.value)} is given twice")
        self.seats[seat], self._headings[seat] = {}, entry

    def block(self, seat: int | None) -> dict[str, Entry]:
        return self.table if seat is None else self.seats.get(seat, {})

    def place_of(self, key: str, seat: int | None) -> str | None:
        """The key's line, or None if it was left out."""
        entry = self._headings.get(seat) if key == "seat" else self.block(seat).get(key)
        return entry.where if entry else None
