"""The tax of the seat that is being taxed, for explaining its choices."""

from damask_ai.fastcore.damask.position import Position
from damask_ai.games.damask.pieces import MAX_RELIEFS


def owed(position: Position) -> int:
    return max(0, len(set(position.seats[position.taxing].overstock)) - position.reliefs)


def relief_can_save(position: Position) -> bool:
    """Coins never go below 0, so reliefs help only if they bring the tax below the seat's coins."""
    seat = position.seats[position.taxing]
    reliefs = min(MAX_RELIEFS - position.reliefs, len(seat.favours) // 2)
    return max(0, owed(position) - reliefs) < seat.coins
