"""The colours and the motifs of the pieces. The web page's board has the same."""

import re
from typing import Final

from damask_ai.games.damask.pieces import COLOURS
from damask_ai.games.drawing import painted

FILLS: Final = ("#2e2b30", "#c5302f", "#27479e", "#8fd0f0", "#f3c53c", "#f3a0c4")
LETTER_INKS: Final = ("#ffffff",) * 3 + ("#1d1a1c",) * 3
# Paths within 10 of the origin, in the order of the patterns.
MOTIFS: Final = (
    "M0-10Q2-2 10 0Q2 2 0 10Q-2 2-10 0Q-2-2 0-10Z",
    "M0-10C4-6 4-3 2 0C5-5 10-4 10 0C10 3 7 4 6 3C6 1 4 1 3 3L4 5H2L3 8L0 10L-3 8L-2 5H-4L-3 3C-4 1-6 1-6 3"
    "C-7 4-10 3-10 0C-10-4-5-5-2 0C-4-3-4-6 0-10Z",
    "M0-10Q4-7 8-8V0Q8 7 0 10Q-8 7-8 0V-8Q-4-7 0-10Z",
    "M-8-8H8V8H-8ZM-4-4V4H4V-4Z",
)

_CUBE_LETTERS = re.compile(rf"\b[{COLOURS}]+\b")


def coloured(picture: str) -> str:
    """In the text picture, a word made of the colours' letters is always cubes, a damask's colours or a tile."""
    return _CUBE_LETTERS.sub(lambda word: "".join(map(_painted, word[0])), picture)


def _painted(letter: str) -> str:
    colour = COLOURS.index(letter)
    return painted(letter, LETTER_INKS[colour], FILLS[colour])
