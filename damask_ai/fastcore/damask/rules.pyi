from typing import Final

from damask_ai.fastcore.damask.packing import pack as pack
from damask_ai.fastcore.damask.packing import unpack as unpack
from damask_ai.fastcore.damask.types import Kind as Kind
from damask_ai.fastcore.damask.types import Phase as Phase
from damask_ai.fastcore.damask.types import Step as Step

RULES: Final[object]
IDLE_DRAWS: Final[object]

def run_of(data: bytes, index: int, anticlockwise: bool) -> list[int]:
    """Where on the wheel the cubes of a take lie, in the order taken."""

def run_colours(data: bytes, index: int, anticlockwise: bool) -> list[int]:
    """The cubes themselves."""

def overstock(data: bytes, seat: int) -> list[int]: ...
def spoke_reached(data: bytes) -> tuple[bool, bool]:
    """Whether the wheel is being refilled, and whether the tax is next."""

def guild_run(data: bytes) -> list[int]:
    """The same for the take that the Guild would make."""

def mounting_gain(data: bytes, damask: int) -> tuple[int, int]:
    """The coins and the favours that the mover would earn."""

def scores_in_parts(data: bytes) -> list[dict[str, int]]: ...
def owed_draws(data: bytes) -> tuple[Kind, int, int | None]:
    """The kind of the next draws, how many come in a row, and the seat that gets them if they are favours."""

def trace(data: bytes, move: int) -> list[tuple[int, bytes]]:
    """Each `Step` that follows a legal move, with the state before it. The last is `WAITING`."""

def mover_is_blind(data: bytes) -> bool:
    """Whether a seat is to move and some of its favours are hidden."""
