from typing import Final

from damask_ai.fastcore.asara.position import Move, Options, Position
from damask_ai.fastcore.asara.types import Area as Area
from damask_ai.fastcore.asara.types import Kind as Kind
from damask_ai.fastcore.asara.types import Phase as Phase

RULES: Final[object]
UNKNOWN_BUYER: Final[int]
NO_SECOND_BUYER: Final[int]
ONLOOKERS_VIEW: Final[int]
SECTION_PRICES: Final[tuple[int, ...]]
BRIBES: Final[tuple[int, ...]]
BUYERS_OF_A_COLOUR: Final[int]
SPACES_IN_A_MARKET: Final[int]
COINS_FOR_A_POINT: Final[int]
COLOUR_PRIZES: Final[tuple[tuple[int, int], ...]]
MOST_TOWERS_PRIZES: Final[tuple[int, int]]

def code_of(kind: int, first: int, second: int = 0, third: int = 0) -> int: ...
def decode(move: int) -> Move: ...
def start(options: Options) -> bytes:
    """The state before the deal. The caller has checked the options."""

def pack(position: Position) -> bytes:
    """The reverse of `unpack`. It checks nothing, so only the validator calls it."""

def unpack(data: bytes) -> Position: ...
def scores_in_parts(data: bytes) -> list[list[int]]:
    """Each seat's prestige, its prizes for the five colours, the tallest and the most towers, and its coins' points."""

def usable_sections(data: bytes) -> list[int]:
    """The numbers of sections, from 1 to 7, that the seat to move can use exactly."""

def open_areas(data: bytes) -> list[int]:
    """Those with room and with something that the seat to move could do, whatever its hand."""

def can_be_dealt(data: bytes) -> bool:
    """Whether the unseen buyers can fill the hidden hands with no colour that a seat lacks."""

def is_blind(data: bytes) -> bool:
    """Whether a seat is to move in a view that is not its own."""
