from typing import Final

from damask_ai.fastcore.shamash.position import Move, Options, Position
from damask_ai.fastcore.shamash.types import Kind as Kind
from damask_ai.fastcore.shamash.types import Measure as Measure
from damask_ai.fastcore.shamash.types import Relation as Relation
from damask_ai.fastcore.shamash.types import Stage as Stage

RULES: Final[object]
UNKNOWN_CARD: Final[int]
ONLOOKERS_VIEW: Final[int]

def code_of(kind: int, operand: int = 0) -> int: ...
def decode(move: int) -> Move: ...
def start(options: Options) -> bytes:
    """The state before the deal. The caller has checked the options."""

def unpack(data: bytes) -> Position: ...
def true_deal(data: bytes) -> list[int]:
    """The card that was dealt to each slot of a true game."""

def scores_in_parts(data: bytes) -> list[dict[str, int]]: ...
def is_blind(data: bytes) -> bool:
    """Whether a seat is to move in a view that is not its own."""
