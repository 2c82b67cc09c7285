"""The table as text, with five columns and three rows to a tile."""

import functools
import textwrap
from collections.abc import Iterator, Sequence

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Position
from damask_ai.fastcore.carcassonne.tiles import KINDS, Kind, Terrain
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne import art, layout
from damask_ai.games.carcassonne.moves import placements
from damask_ai.games.carcassonne.words import PIECE_WORDS, spot_words
from damask_ai.games.drawing import INK, painted

KEY = "# city, . field, M cloister, + road's end, digits pieces, s shield, C cathedral, I inn, w g c goods, ? fits"
_WIDTH = 100
_MARKS = {"shield": "s", "cathedral": "C", "inn": "I", "wine": "w", "grain": "g", "cloth": "c"}
_EMPTY, _FITS = ("     ",) * 3, ("     ", "  ?  ", "     ")
# The row and column of each character: a side's, a road's to the centre, and the corner's after each side.
_SIDES = ([(0, 1), (0, 2), (0, 3)], [(1, 4)], [(2, 1), (2, 2), (2, 3)], [(1, 0)])
_ARMS = ([(0, 2)], [(1, 3), (1, 4)], [(2, 2)], [(1, 0), (1, 1)])
_CORNERS = ((0, 4), (2, 4), (2, 0), (0, 0))
_BENDS: dict[tuple[int, ...], str] = {(0, 1): "'", (1, 2): ",", (2, 3): ",", (0, 3): "'", (0, 2): "|", (1, 3): "-"}

Block = Sequence[str]


def picture(state: State, coloured: bool) -> str:
    position = rules.unpack(state.data)
    fitting = placements(state.legal_moves()) if position.drawn else {}
    blocks: dict[layout.Point, Block] = dict.fromkeys(fitting, _FITS)
    blocks |= {(tile.x, tile.y): _block(tile.kind, tile.rotation) for tile in position.tiles}
    for seat, _, tile, segment in position.pieces:
        at = layout.anchor(tile.kind, segment, tile.rotation)
        blocks[tile.x, tile.y] = _written(blocks[tile.x, tile.y], at, str(seat + 1))
    lines = [layout.status(state, position), "", *_table(blocks, coloured), KEY, ""]
    for seat, line in enumerate(layout.seat_lines(state, position)):
        placed = [
            f"{PIECE_WORDS[piece]} {tile.kind.segments[segment].spot} at {tile.x} {tile.y}"
            for owner, piece, tile, segment in position.pieces
            if owner == seat
        ]
        lines += [line, *_wrapped("  on the table:", placed)]
    left = [f"{count} {kind.name}" for kind, count in zip(KINDS, position.bag, strict=True) if count]
    lines += _wrapped("In the bag:", left)
    lines += _choices(position, fitting, coloured)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _table(blocks: dict[layout.Point, Block], coloured: bool) -> Iterator[str]:
    columns, rows = layout.extent(blocks)
    yield "     " + " ".join(f"{x:>3}  " for x in columns)
    for y in rows:
        for line in range(3):
            cells = (_shown(blocks.get((x, y), _EMPTY)[line], coloured) for x in columns)
            yield f"{y if line == 1 else '':>4} " + " ".join(cells)
        yield ""


def _choices(position: Position, fitting: dict[layout.Point, list[int]], coloured: bool) -> Iterator[str]:
    if kind := position.drawn:
        turns = range(kind.rotations)
        yield from ("", f"Tile {kind.name}:")
        yield "     " + "   ".join(f" r{rotation}  " for rotation in turns)
        for line in range(3):
            yield "     " + "   ".join(_shown(_block(kind, rotation)[line], coloured) for rotation in turns)
        places = [f"{x} {y} {'/'.join(f'r{turn}' for turn in ways)}" for (x, y), ways in fitting.items()]
        yield from _wrapped("It fits at", places)
    elif position.awaits_piece:
        tile = position.tiles[-1]
        spots = [
            f"{segment.spot} is {spot_words(tile.kind, tile.rotation, index)}"
            for index, segment in enumerate(tile.kind.segments)
        ]
        yield from ("", *_wrapped("Spots:", spots))


def _wrapped(heading: str, items: list[str]) -> list[str]:
    """No item is split between lines."""
    joined = ", ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.wrap(f"{heading} {joined}", _WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines] if items else []


@functools.cache
def _block(kind: Kind, rotation: int) -> Block:
    cells: dict[tuple[int, int], str] = {}
    # Cities come last, so that a road runs into one.
    for segment in sorted(kind.segments, key=lambda segment: segment.terrain == Terrain.CITY):
        sides = tuple(sorted((side + rotation) % 4 for side in segment.reach))
        if segment.terrain == Terrain.ROAD:
            cells |= {cell: "|-"[side % 2] for side in sides for cell in _ARMS[side]}
            cells.setdefault((1, 2), _BENDS.get(sides, "+"))
        elif segment.terrain == Terrain.CITY:
            cells |= {cell: "#" for side in sides for cell in _SIDES[side]}
            cells |= {_CORNERS[side]: "#" for side in sides if (side + 1) % 4 in sides}
            if any(side ^ 2 in sides for side in sides):
                cells |= {cell: "#" for side in sides for cell in [*_ARMS[side], (1, 2)]}
        elif segment.terrain == Terrain.CLOISTER:
            cells[1, 2] = "M"
    block: Block = ["".join(cells.get((row, column), ".") for column in range(5)) for row in range(3)]
    for segment in kind.segments:
        if segment.mark:
            block = _written(block, layout.mark_anchor(segment, rotation), _MARKS[segment.mark])
    return block


def _written(block: Block, at: layout.Point, character: str) -> Block:
    row, column = at[1] * 3 // 100, at[0] // 20
    return [
        line[:column] + character + line[column + 1 :] if index == row else line for index, line in enumerate(block)
    ]


def _shown(line: str, coloured: bool) -> str:
    return "".join(map(_painted, line)) if coloured else line


@functools.cache
def _painted(character: str) -> str:
    if character.isdigit():
        return painted(character, art.WHITE, art.SEAT_COLOURS[int(character) - 1])
    if character in " ?":
        return character
    return painted(character, INK, art.STONE if character in "#sCwgc" else art.GRASS if character == "." else art.TRACK)
