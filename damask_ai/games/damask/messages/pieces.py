"""Pieces between their messages, their text and their numbers. An enum's value is the piece's number plus 1."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, TypeVar

from damask_ai.errors import InputError
from damask_ai.games.damask import pieces
from damask_ai.games.typed import read_enum
from damask_ai.v1 import damask_pb2 as pb

Item = TypeVar("Item")

LONGEST_LIST: Final = len(pieces.DAMASKS)


def enum_of(piece: int | None) -> Any:
    return 0 if piece is None else piece + 1


def enums_of(numbers: Iterable[int]) -> list[Any]:
    return [piece + 1 for piece in numbers]


DAMASKS: Final = tuple(
    pb.Damask(first=enum_of(first), second=enum_of(second), pattern=enum_of(pattern))
    for first, second, pattern in pieces.DAMASKS
)
DAMASK_NUMBERS: Final = {(each.first, each.second, each.pattern): number for number, each in enumerate(DAMASKS)}


def enum_text(value: int, where: str, names: Sequence[str], what: str) -> str:
    return names[read_enum(value, where, names, what)].lower()


def colour_text(value: int, where: str) -> str:
    return enum_text(value, where, pieces.COLOURS, "colour")


def pattern_text(value: int, where: str) -> str:
    return enum_text(value, where, pieces.PATTERNS, "pattern")


def favour_text(value: int, where: str) -> str:
    return enum_text(value, where, pieces.FAVOURS, "favour")


def damask_text(damask: pb.Damask, where: str) -> str:
    colours = colour_text(damask.first, f"{where}.first") + colour_text(damask.second, f"{where}.second")
    return f"{colours}-{pattern_text(damask.pattern, f'{where}.pattern')}"


def fashion_text(fashion: pb.Fashion, where: str) -> str:
    colour = colour_text(fashion.colour, f"{where}.colour") if fashion.colour else "-"
    return f"{colour} {pattern_text(fashion.pattern, f'{where}.pattern') if fashion.pattern else '-'}"


def check_length(items: Sequence[object], where: str) -> None:
    if len(items) > LONGEST_LIST:
        raise InputError(f"{where}: got {len(items):,} items, more than the game has of any piece")


def list_text(items: Sequence[Item], where: str, text: Callable[[Item, str], str]) -> str:
    check_length(items, where)
    return ", ".join([text(item, f"{where}[{index}]") for index, item in enumerate(items)])
