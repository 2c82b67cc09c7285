"""What the value of each key of a Damask file names, before any check against the rest of the position."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from damask_ai.errors import quote
from damask_ai.fastcore.damask.position import Loom
from damask_ai.games.damask import pieces
from damask_ai.games.gamefile import Entry, remembering, split_at_commas

Value = TypeVar("Value")
Fashion = list[tuple[int | None, int | None]]


def parse_list(entry: Entry, parse: Callable[[list[str]], Value]) -> Value:
    """Applies `parse` to the words of an entry, and blames the entry for a refusal."""
    try:
        parsed: Value = text_parser(parse)(entry.value)
    except ValueError as reason:
        raise entry.error(reason) from None
    return parsed


@functools.cache
def text_parser(parse: Callable[[list[str]], Any]) -> Callable[[str], Any]:
    """`parse` is a module's own function, since each keeps its cache for good."""
    return remembering(lambda text: parse([] if text == "-" else pieces.split_words(text)))


def parse_damasks(words: list[str]) -> list[int]:
    return [pieces.parse_damask(word) for word in words]


def parse_slots(words: list[str]) -> list[int | None]:
    return [None if word == "-" else pieces.parse_damask(word) for word in words]


def parse_hand(words: list[str]) -> list[int]:
    return pieces.parse_favours(words, hidden=True)


def parse_looms(words: list[str]) -> list[Loom]:
    named: list[tuple[int, list[int]]] = []
    for word in words:
        if not named or "-" in word.strip("-"):
            named.append((pieces.parse_damask(word), []))
        elif word != "-":
            named[-1][1].extend(pieces.parse_cubes([word]))
    return [loom_with(damask, cubes) for damask, cubes in named]


def loom_with(number: int, cubes: Sequence[int]) -> Loom:
    damask = pieces.DAMASKS[number]
    first, second = cubes.count(damask.first), cubes.count(damask.second)
    if first > pieces.FIRST_NEEDED or second > pieces.SECOND_NEEDED or first + second < len(cubes):
        room = pieces.cubes_text(pieces.cubes_lacking(Loom(number)))
        raise ValueError(
            f"{quote(pieces.cubes_text(cubes))} does not fit {pieces.DAMASK_NAMES[number]}, which takes {room}"
        )
    return Loom(number, first, second)


@remembering
def parse_fashion(text: str) -> Fashion:
    pairs = [] if text == "-" else split_at_commas(text)
    return [_parse_fashion_pair(pieces.split_words(pair)) for pair in pairs]


def _parse_fashion_pair(words: list[str]) -> tuple[int | None, int | None]:
    tiles = pieces.parse_favours(word for word in words if word != "-")
    colours = [tile for tile in tiles if tile < pieces.FIRST_PATTERN]
    patterns = [tile - pieces.FIRST_PATTERN for tile in tiles if tile >= pieces.FIRST_PATTERN]
    if len(colours) > 1 or len(patterns) > 1 or len(words) > 2:
        raise ValueError(f"{quote(' '.join(words))} is not one colour and one pattern; put commas between seasons")
    return (colours[0] if colours else None, patterns[0] if patterns else None)
