"""Pieces between their messages and their numbers. An enum's value is the piece's number plus 1."""

from collections.abc import Callable, Sequence
from typing import Final, TypeVar

from damask_ai.errors import InputError
from damask_ai.games.asara import pieces
from damask_ai.games.typed import read_enum
from damask_ai.v1 import asara_pb2 as pb

Item = TypeVar("Item")
Read = TypeVar("Read")

LONGEST_LIST: Final = 85
"""The sections in the game."""
SECTIONS: Final = tuple(pb.AsaraSection(**section.fields) for section in pieces.SECTIONS)
"""By code. They are shared: copy them, and never change them."""


def read_list(items: Sequence[Item], where: str, read: Callable[[Item, str], Read]) -> list[Read]:
    if len(items) > LONGEST_LIST:
        raise InputError(f"{where}: got {len(items):,} items, more than the game has of any piece")
    return [read(item, f"{where}[{index}]") for index, item in enumerate(items)]


def read_section(section: pb.AsaraSection, where: str) -> int:
    colour = read_enum(section.colour, f"{where}.colour", pieces.COLOURS, "colour")
    return pieces.Section(read_enum(section.shape, f"{where}.shape", pieces.SHAPES, "shape"), colour, section.gold).code


def read_buyer(buyer: int, where: str) -> int:
    return read_enum(buyer, where, pieces.BUYERS, "buyer")


def read_area(area: int, where: str) -> int:
    return read_enum(area, where, pieces.AREAS, "kind of area")
