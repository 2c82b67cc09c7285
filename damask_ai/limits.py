"""The limits that every entry point shares. docs/protocol.md lists them."""

import os
from typing import Final

MAX_FILE_BYTES: Final = 1 << 20
MAX_MOVES: Final = 20_000
MAX_SEED: Final = 2**53 - 1
"""JSON and JavaScript keep whole numbers up to here."""
TREE_MIB: Final = 256
CORES: Final = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

MATCH_GAMES = 200
SPRT_GAMES = 1_000_000
"""The games of a match by default, and the most that it plays with an SPRT."""
