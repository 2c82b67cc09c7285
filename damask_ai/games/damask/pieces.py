"""The pieces, their numbers in the compiled state, and their names."""

import re
from collections.abc import Iterable
from typing import Final, NamedTuple

from damask_ai.errors import quote
from damask_ai.fastcore.damask.position import Loom

COLOURS: Final = "KRDLYP"
COLOUR_WORDS: Final = ("black", "red", "dark blue", "light blue", "yellow", "pink")
PATTERNS: Final = ("concave", "fleur", "shield", "square")
FAVOURS: Final = (*COLOURS, *PATTERNS, "?")
FIRST_PATTERN: Final = len(COLOURS)
"""Favours and fashion tiles number the patterns after the colours."""
HIDDEN: Final = FAVOURS.index("?")
HIDDEN_ONLY_IN_HANDS: Final = "a ? can only be in a seat's hand; name the favour"
PHASES: Final = ("setup", "draft", "opening", "start", "second", "extra", "give", "refill", "tax", "over")

CUBES_OF_A_COLOUR: Final = 15
FULL_WHEEL: Final = 26
LONGEST_RUN: Final = 7
MAX_LOOMS: Final = 3
FIRST_NEEDED: Final = 3
SECOND_NEEDED: Final = 2
HAND_LIMIT: Final = 5
MAX_DUE: Final = 2
MAX_RELIEFS: Final = 2
MAX_COINS: Final = 999
SOLO_TARGET: Final = 36


class Damask(NamedTuple):
    first: int
    second: int
    pattern: int


DAMASKS: Final = tuple(
    Damask(first, second, pattern)
    for first in range(len(COLOURS))
    for second in range(len(COLOURS))
    if first != second
    for pattern in range(len(PATTERNS))
)
DAMASK_NAMES: Final = tuple(f"{COLOURS[a]}{COLOURS[b]}-{PATTERNS[pattern]}" for a, b, pattern in DAMASKS)

_DAMASK_NUMBERS = {name.lower(): number for number, name in enumerate(DAMASK_NAMES)}
_FAVOUR_NUMBERS = {name.lower(): number for number, name in enumerate(FAVOURS)}
_LETTERS = {word.replace(" ", ""): letter.lower() for word, letter in zip(COLOUR_WORDS, COLOURS, strict=True)}
_COLOUR_WORD = re.compile(r"\b(?:black|red|yellow|pink|(?:dark|light)[ -]*blue)\b")
_SPACED_DAMASK = re.compile(rf"\b([krdlyp]{{2}}) ?- ?({'|'.join(PATTERNS)})\b")


def slot_count(players: int) -> int:
    return 4 if players == 1 else 6


def split_words(text: str) -> list[str]:
    """The words of tidied text, with each colour as its letter and each damask as one word."""
    # Looking for a substring is much quicker than a substitution that finds nothing.
    if "black" in text or "red" in text or "blue" in text or "yellow" in text or "pink" in text:
        text = _COLOUR_WORD.sub(lambda word: _LETTERS[re.sub("[ -]", "", word[0])], text)
    if " -" in text or "- " in text:
        text = _SPACED_DAMASK.sub(r"\1-\2", text)
    return text.replace(",", " ").split()


def parse_cubes(words: Iterable[str]) -> list[int]:
    cubes = []
    for word in words:
        for letter in word:
            if (colour := _FAVOUR_NUMBERS.get(letter, HIDDEN)) == HIDDEN:
                raise ValueError(f"{quote(letter.upper())} in {quote(word.upper())} is not a colour: {_COLOUR_HELP}")
            cubes.append(colour)
    return cubes


def parse_favours(words: Iterable[str], hidden: bool = False) -> list[int]:
    """In order. Letters may be run together, as cubes are."""
    found = []
    for word in words:
        for name in [word] if word in _FAVOUR_NUMBERS else word:
            if name not in _FAVOUR_NUMBERS:
                raise ValueError(f"{quote(word)} is not a colour or a pattern: {', '.join(FAVOURS[:HIDDEN])}")
            found.append(_FAVOUR_NUMBERS[name])
    if HIDDEN in found and not hidden:
        raise ValueError(HIDDEN_ONLY_IN_HANDS)
    return sorted(found)


def parse_damask(word: str) -> int:
    if word not in _DAMASK_NUMBERS:
        raise ValueError(not_a_damask(word))
    return _DAMASK_NUMBERS[word]


def not_a_damask(word: str) -> str:
    return f"{quote(word)} is not a damask: write two different colours and a pattern, as KP-shield"


def cubes_text(cubes: Iterable[int]) -> str:
    return "".join([COLOURS[colour] for colour in cubes])


def cubes_on(loom: Loom) -> list[int]:
    damask = DAMASKS[loom.damask]
    return sorted([damask.first] * loom.first + [damask.second] * loom.second)


def cubes_lacking(loom: Loom) -> list[int]:
    damask = DAMASKS[loom.damask]
    return [damask.first] * (FIRST_NEEDED - loom.first) + [damask.second] * (SECOND_NEEDED - loom.second)


_COLOUR_HELP = ", ".join(f"{letter} {word}" for letter, word in zip(COLOURS, COLOUR_WORDS, strict=True))
