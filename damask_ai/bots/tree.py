"""The top of a search's tree as plain data, and its pictures."""

import itertools
import textwrap
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Final, Literal, NamedTuple

from damask_ai.games.drawing import INK, document, element, text
from damask_ai.games.wording import counted

EdgeKind = Literal["action", "hidden", "draw", "sighting", "deal"]

USUAL_WIDTH: Final = 5
LONGEST_DRAWS: Final = 56
_HEADINGS: Final = ("visits", "available", "value", "prior")
_COLUMN_CHARACTERS: Final = 11
# The SVG's measures, in pixels.
_MARGIN, _ROW, _INDENT, _CHARACTER, _COLUMN, _BAR = 14, 22, 22, 7.6, 78, 120
_SEAT_COLOURS: Final = ("#2f6fae", "#c2552b", "#3c8a4d", "#8a4fa8", "#a8841c", "#1f8c8c")
_CHANCE_COLOUR: Final = "#8a8279"


@dataclass(frozen=True, kw_only=True)
class Edge:
    """A way on from a node of the tree. Seats count from 1."""

    label: str
    moves: list[str]
    """In the game's notation, as the searching seat sees them."""
    kind: EdgeKind
    seat: int | None
    """Whose decision it is; None for a draw, a sighting or a deal."""
    visits: int
    availability: int | None
    """The iterations that could have chosen it. None, as is `prior`, if it is not chosen in this tree."""
    value: float | None
    """The mean reward of `value_seat`; None without a visit."""
    value_seat: int
    prior: float | None
    edges: "list[Edge]"
    """Those of the node below, the most visited first."""


class _Row(NamedTuple):
    lasts: tuple[bool, ...]
    """For each level down to its own, whether the row's ancestor there is the last of its siblings."""
    words: str
    edge: Edge | None
    """None in a row that sums up the edges that are left out."""

    def figures(self) -> list[str]:
        if not (edge := self.edge):
            return []
        numbers = (edge.visits, ","), (edge.availability, ","), (edge.value, ".3f"), (edge.prior, ".3f")
        return ["" if number is None else format(number, form) for number, form in numbers]


@dataclass(frozen=True, kw_only=True, repr=False)
class Tree:
    """What a search did, down to some depth. `str` gives a picture in text, and a notebook shows an SVG."""

    seat: int
    """Who searched, counted from 1."""
    iterations: int
    choice: str
    """The label of the root's edge that the bot would play."""
    edges: list[Edge]
    """The root's, the most visited first."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def text(self, width: int = USUAL_WIDTH) -> str:
        """A picture with at most `width` edges of each node."""
        rows = list(_rows(self.edges, width))
        stems = [_stem(row.lasts) + row.words for row in rows]
        column = max(map(len, stems), default=0)
        table = [("", _HEADINGS), *zip(stems, map(_Row.figures, rows), strict=True)]
        lines = (
            stem.ljust(column) + "".join(cell.rjust(_COLUMN_CHARACTERS) for cell in cells) for stem, cells in table
        )
        return "\n".join([self._title(), *map(str.rstrip, lines)])

    def svg(self, width: int = USUAL_WIDTH) -> str:
        """As `text`, with a bar for each edge's share of the iterations, in the colour of its mover."""
        rows, title = list(_rows(self.edges, width)), self._title()
        widest = max((len(row.lasts) * _INDENT + len(row.words) * _CHARACTER for row in rows), default=0)
        bars = widest + 2 * _MARGIN
        columns = [bars + _BAR + _COLUMN * (index + 1) for index in range(len(_HEADINGS))]
        parts = [text(title, _MARGIN, _MARGIN + _ROW / 2, font_weight="bold")]
        parts += [
            text(heading, x, _MARGIN + 1.5 * _ROW, text_anchor="end", fill=_CHANCE_COLOUR)
            for heading, x in zip(_HEADINGS, columns, strict=True)
        ]
        tops = {0: _MARGIN + _ROW}  # By level, where the line to the next row below it starts.
        for index, row in enumerate(rows):
            level, middle = len(row.lasts), _MARGIN + _ROW * (index + 2) + _ROW // 2
            left, baseline, tops[level] = _MARGIN + level * _INDENT, middle + 5, middle + _ROW // 2
            colour = _SEAT_COLOURS[row.edge.seat - 1] if row.edge and row.edge.seat else _CHANCE_COLOUR
            line = f"M{left - _INDENT + 6} {tops[level - 1]}V{middle}H{left - 4}"
            parts += [
                element("path", d=line, fill="none", stroke=_CHANCE_COLOUR),
                text(row.words, left, baseline, fill=INK if row.edge else _CHANCE_COLOUR),
                *(text(cell, x, baseline, text_anchor="end") for cell, x in zip(row.figures(), columns, strict=False)),
            ]
            if row.edge:
                length = _BAR * row.edge.visits / self.iterations
                parts.append(element("rect", x=bars, y=middle - 6, width=length, height=12, fill=colour))
        right = max(columns[-1], _MARGIN + len(title) * _CHARACTER * 1.1)
        return document(right + _MARGIN, 2 * _MARGIN + _ROW * (len(rows) + 2), title, *parts)

    def _title(self) -> str:
        return f"Seat {self.seat}, after {counted(self.iterations, 'iteration')}, plays {self.choice}"

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Tree of seat {self.seat}: {counted(self.iterations, 'iteration')}, {self.choice}>"


def _rows(edges: list[Edge], width: int, above: tuple[bool, ...] = ()) -> Iterator[_Row]:
    if width < 1:
        raise ValueError(f"width: got {width}, but it must be at least 1")
    for index, edge in enumerate(edges[:width]):
        lasts = (*above, index == len(edges) - 1)
        mover = f"seat {edge.seat}" if edge.seat else "shown" if edge.kind == "sighting" else "chance"
        yield _Row(lasts, f"{mover}: {_brief(edge)}", edge)
        yield from _rows(edge.edges, width, lasts)
    if rest := edges[width:]:
        yield _Row((*above, True), f"{len(rest):,} more, with {counted(sum(e.visits for e in rest), 'visit')}", None)


def _brief(edge: Edge) -> str:
    """A long run of draws is cut. An action is not, since its last step may be all that sets it apart."""
    if edge.seat is None:
        return textwrap.shorten(edge.label, LONGEST_DRAWS, placeholder=" ...")
    runs = ((move, len(list(run))) for move, run in itertools.groupby(edge.moves))
    return ", ".join(f"{move} ({count} times)" if count > 1 else move for move, count in runs) or edge.label


def _stem(lasts: tuple[bool, ...]) -> str:
    return "".join("    " if last else "│   " for last in lasts[:-1]) + ("└── " if lasts[-1] else "├── ")
