"""The keys of a Damask file: the table's, and each seat's."""

import functools
from collections.abc import Sequence
from typing import Final

from damask_ai.fastcore.damask.position import GUILD
from damask_ai.games.blocks import Blocks
from damask_ai.games.damask.options import OPTIONS, PLAYERS
from damask_ai.games.gamefile import Entry

TABLE_KEYS: Final = (
    *(option.name for option in OPTIONS),
    *("phase", "fashion", "season", "to-spoke", "to-tax", "wheel", "supply", "turn"),
    *("damask-discards", "favour-discards", "offer", "taxing", "reliefs"),
)
SEAT_KEYS: Final = ("coins", "due", "overstock", "looms", "favours", "mounted")
_TABLE_KEY_SET: Final = dict.fromkeys(TABLE_KEYS)
"""Quick to search, and in order for a message."""


def blocks_of(entries: Sequence[Entry]) -> Blocks:
    """Its seats count from 0, or are `GUILD`."""
    return Blocks(entries, _TABLE_KEY_SET, SEAT_KEYS, _seat_named)


@functools.lru_cache(maxsize=256)
def _seat_named(entry: Entry) -> int:
    return GUILD if entry.value == "guild" else entry.number(*PLAYERS.bounds, ", or guild") - 1
