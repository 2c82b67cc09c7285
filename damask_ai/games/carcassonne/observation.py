"""The compact observation. docs/adapters.md gives its layout."""

from typing import Final

from damask_ai.fastcore.carcassonne.position import BIG_SLOT, Position
from damask_ai.fastcore.carcassonne.tiles import KINDS

MOST_TILES: Final = 114
SLOTS: Final = BIG_SLOT + 3
KIND_NUMBERS: Final = {kind.name: number for number, kind in enumerate(KINDS, 1)}
"""0 stands for no tile."""


def compact(position: Position) -> list[int]:
    drawn = KIND_NUMBERS[position.drawn.name] if position.drawn else 0
    numbers = [position.seat + 1, drawn, position.awaits_piece, position.is_second_tile, *position.bag]
    for tile in position.tiles:
        numbers += KIND_NUMBERS[tile.kind.name], tile.x, tile.y, tile.rotation
    numbers += [0, 0, 0, 0] * (MOST_TILES - len(position.tiles))
    tile_numbers = {(tile.x, tile.y): number for number, tile in enumerate(position.tiles, 1)}
    places = {
        (piece.seat, slot): (tile_numbers[piece.tile.x, piece.tile.y], piece.segment + 1)
        for piece, slot in zip(position.pieces, position.slots, strict=True)
    }
    for index, seat in enumerate(position.seats):
        numbers += seat.points, *seat.goods
        for slot in range(SLOTS):
            numbers += places.get((index, slot), (0, 0))
    return numbers
