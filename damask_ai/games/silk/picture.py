"""The board as text, with two lines to a tile: its pasture, and what stands on it."""

from collections.abc import Iterator

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import ROW, Pasture, Position
from damask_ai.fastcore.state import State
from damask_ai.games.drawing import INK, painted
from damask_ai.games.silk import art, layout
from damask_ai.games.silk.notation import COLUMNS

KEY = "Digits are worms, (1) a nursery, S a shepherd, M a mastiff, # a wall; a pasture in brackets is barren"
_WIDTH = 9

Word = tuple[str, int | None]
"""With the seat whose colour it takes, if any."""


def picture(state: State, coloured: bool) -> str:
    position = rules.unpack(state.data)
    letters = "".join(f"   {letter:^{_WIDTH}}" for letter in COLUMNS[: position.size.columns])
    lines = [layout.status(state, position), "", f"  {letters}"]
    for row in range(position.size.rows):
        lines += [_border(position, row, coloured), *_tile_lines(position, row, coloured)]
    values = ", ".join(f"{each.name.lower()} {position.options.pasture_values[each]}" for each in Pasture)
    lines += [_border(position, position.size.rows, coloured), KEY, "", *layout.seat_lines(state, position)]
    if position.bumped_worms:
        lines.append(f"To be pushed: {' '.join(str(seat + 1) for seat in position.bumped_worms)}")
    lines += [f"Pastures: {values}", *layout.table_lines(state, position)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _border(position: Position, row: int, coloured: bool) -> str:
    owners = {corner: number for number, seat in enumerate(position.seats) for corner in seat.nurseries}
    line = "  "
    for corner in range(ROW * row, ROW * row + position.size.columns + 1):
        line += _in_colour(f"({owners[corner] + 1})", owners[corner], coloured) if corner in owners else " + "
        line += ("#" if corner in position.north_walls else " ") * _WIDTH
    return line


def _tile_lines(position: Position, row: int, coloured: bool) -> Iterator[str]:
    lines = [f"{row + 1} ", "  "]
    for tile in range(ROW * row, ROW * row + position.size.columns):
        name = position.pastures[tile].name.lower() if tile in position.pastures else "?"
        ground = art.ground_colour(position.pastures.get(tile), tile in position.barren)
        pieces: list[Word] = [(str(seat + 1), seat) for seat in position.worms.get(tile, ())]
        pieces += [
            ("Ookami" if seat is None else f"{kind.name[0]}{seat + 1}", seat)
            for (kind, seat), place in position.figures.items()
            if place == tile
        ]
        label: list[Word] = [(f"({name})" if tile in position.barren else name, None)]
        for index, words in enumerate((label, pieces)):
            lines[index] += (" # " if tile in position.west_walls else "   ") + _cell(words, ground, coloured)
    yield from lines


def _cell(words: list[Word], ground: str, coloured: bool) -> str:
    plain = " ".join(word for word, _ in words)
    if not coloured:
        return f"{plain:^{_WIDTH}}"
    spare = _WIDTH - len(plain)
    inked = [painted(word, INK, ground) if seat is None else _in_colour(word, seat, True) for word, seat in words]
    left, gap, right = (painted(" " * count, INK, ground) for count in (spare // 2, 1, spare - spare // 2))
    return left + gap.join(inked) + right


def _in_colour(word: str, seat: int, coloured: bool) -> str:
    return painted(word, art.WHITE, art.SEAT_COLOURS[seat]) if coloured else word
