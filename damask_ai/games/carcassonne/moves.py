"""Draws and legal actions, and their codes. `fastcore/carcassonne/types.pxd` has the layout."""

from typing import NamedTuple

from damask_ai.fastcore.carcassonne.position import ORIGIN, Piece, Position
from damask_ai.fastcore.carcassonne.tiles import KINDS, SPOTS, Kind

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""Across each side."""
SIDE_WORDS = ("north", "east", "south", "west")
_PLACES, _DRAWS = 1 << 27, 1 << 28


class Draw(NamedTuple):
    kind: Kind


class Placement(NamedTuple):
    x: int
    y: int
    rotation: int


class Manning(NamedTuple):
    piece: Piece
    spot: str = SPOTS[0]
    """It means nothing for a pass."""

    def segment(self, kind: Kind) -> int | None:
        spots = [segment.spot for segment in kind.segments]
        return spots.index(self.spot) if self.piece != Piece.PASS and self.spot in spots else None


Move = Draw | Placement | Manning


def encode(move: Move) -> int:
    if isinstance(move, Draw):
        return _DRAWS | KINDS.index(move.kind)
    if isinstance(move, Placement):
        return _PLACES | move.rotation << 16 | (move.y + ORIGIN) << 8 | (move.x + ORIGIN)
    return SPOTS.index(move.spot) << 21 | move.piece << 18


def decode(code: int) -> Move:
    if code & _DRAWS:
        return Draw(KINDS[code ^ _DRAWS])
    if code & _PLACES:
        return Placement((code & 255) - ORIGIN, (code >> 8 & 255) - ORIGIN, code >> 16 & 3)
    return Manning(Piece(code >> 18 & 7), SPOTS[code >> 21])


def placements(codes: list[int]) -> dict[tuple[int, int], list[int]]:
    """The rotations at each cell, among some moves. The cells are in reading order."""
    found: dict[tuple[int, int], list[int]] = {}
    moves = [move for move in map(decode, codes) if isinstance(move, Placement)]
    for move in sorted(moves, key=lambda move: (move.y, move.x, move.rotation)):
        found.setdefault((move.x, move.y), []).append(move.rotation)
    return found


# For the adapters: a pass, then each piece on each of a tile's segments, then the placements.
_MOST_SEGMENTS = max(len(kind.segments) for kind in KINDS)
_FIRST_PLACEMENT = 1 + (len(Piece) - 1) * _MOST_SEGMENTS


def number_count(position: Position) -> int:
    return _FIRST_PLACEMENT + 16 * (len(position.tiles) + sum(position.bag))


def numbers(position: Position, codes: list[int]) -> list[int]:
    """A cell is named by the oldest tile beside it and that tile's side, so it keeps its number all game."""
    cells: dict[tuple[int, int], int] = {}
    for index, tile in enumerate(position.tiles):
        for side, (across, down) in enumerate(STEPS):
            cells.setdefault((tile.x + across, tile.y + down), 4 * index + side)
    found = []
    for move in map(decode, codes):
        if isinstance(move, Placement):
            found.append(_FIRST_PLACEMENT + 4 * cells[move.x, move.y] + move.rotation)
        elif isinstance(move, Manning):
            segment = move.segment(position.tiles[-1].kind)
            found.append(0 if segment is None else 1 + (move.piece - Piece.FOLLOWER) * _MOST_SEGMENTS + segment)
    return found
