"""What follows from a position, for the code that writes one and the code that checks one."""

import functools
from collections.abc import Mapping

from damask_ai.fastcore.carcassonne.position import Options, Position, Tile
from damask_ai.fastcore.carcassonne.tiles import KIND_NUMBERS, KINDS
from damask_ai.games.carcassonne.moves import SIDE_WORDS, STEPS
from damask_ai.games.carcassonne.raw import DRAW, OVER, PIECE, PLACE
from damask_ai.games.carcassonne.words import terrain_word

Cell = tuple[int, int]


@functools.cache
def copies_in_game(options: Options) -> tuple[int, ...]:
    """By kind, with the start tile."""
    return tuple(kind.copies * (True, options.inns_cathedrals, options.traders_builders)[kind.box] for kind in KINDS)


def phase_of(position: Position) -> str:
    return PIECE if position.awaits_piece else PLACE if position.drawn else DRAW if any(position.bag) else OVER


def discards(position: Position) -> list[str]:
    """The state does not list them: they are the tiles that are nowhere else."""
    copies = copies_in_game(position.options)
    seen = [tile.kind for tile in position.tiles] + ([position.drawn] if position.drawn else [])
    if sum(copies) == sum(position.bag) + len(seen):
        return []
    missing = [count - left for count, left in zip(copies, position.bag, strict=True)]
    for kind in seen:
        missing[KIND_NUMBERS[kind.name]] -= 1
    return [kind.name for kind, count in zip(KINDS, missing, strict=True) for _ in range(count)]


def neighbours(laid: Mapping[Cell, Tile], x: int, y: int) -> list[Tile | None]:
    return [laid.get((x + across, y + down)) for across, down in STEPS]


def mismatch(laid: Mapping[Cell, Tile], tile: Tile) -> str | None:
    """In words, a side of the tile that does not match its neighbour."""
    for side, other in enumerate(neighbours(laid, tile.x, tile.y)):
        if other and (ours := tile.kind.edge(side, tile.rotation)) != (
            theirs := other.kind.edge(side ^ 2, other.rotation)
        ):
            return (
                f"its {SIDE_WORDS[side]} side would be {terrain_word(ours)}, "
                f"but the tile at {other.x} {other.y} shows {terrain_word(theirs)} there"
            )
    return None
