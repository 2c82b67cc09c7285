"""The table as an SVG. Each legal action has a part of it to click."""

from collections.abc import Iterator

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Piece, Position, Tile
from damask_ai.fastcore.carcassonne.tiles import KINDS, Kind
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne import art, layout
from damask_ai.games.carcassonne.moves import Manning, Placement, decode, encode, placements
from damask_ai.games.carcassonne.notation import write
from damask_ai.games.carcassonne.words import PIECE_WORDS, plan_words
from damask_ai.games.drawing import INK, clickable, document, element, text

CELL, MARGIN, LINE, PANEL, NARROWEST = 64, 16, 24, 96, 640
_FAINT = "#8b8177"
_SHEET_COLUMNS = 13


def svg(state: State) -> str:
    position = rules.unpack(state.data)
    legal = state.legal_moves() if state.mover >= 0 else []
    # With room for the next tile, so that the table does not jump about within a turn.
    columns, rows = layout.extent((tile.x + step, tile.y + step) for tile in position.tiles for step in (-1, 1))
    hand_top = MARGIN + LINE * (1 + len(position.seats)) + 8
    board_top = hand_top + PANEL + 2 * LINE
    width = max(NARROWEST, len(columns) * CELL + 4 * MARGIN)
    left = (width - len(columns) * CELL) // 2 + MARGIN // 2
    board = [*_axes(columns, rows), *_tiles(position), *_spaces(state, position, legal)]
    if position.awaits_piece:
        board.append(_at(position.tiles[-1].x, position.tiles[-1].y, *_spots(state, position.tiles[-1], legal)))
    kinds = dict.fromkeys([*(tile.kind for tile in position.tiles), *filter(None, [position.drawn])])
    origin = f"translate({left - columns[0] * CELL} {board_top - rows[0] * CELL}) scale({CELL / 100})"
    return document(
        width,
        board_top + len(rows) * CELL + MARGIN,
        "Carcassonne",
        element("defs", *(element("g", art.tile(kind), id=f"carcassonne-{kind.name}") for kind in kinds)),
        *_heading(state, position),
        element("g", *_hand(state, position, legal), transform=f"translate({MARGIN} {hand_top}) scale({PANEL / 100})"),
        element("g", *board, transform=origin),
    )


def _heading(state: State, position: Position) -> Iterator[str]:
    yield text(layout.status(state, position), MARGIN, MARGIN + 14, font_weight="bold")
    for seat, line in enumerate(layout.seat_lines(state, position)):
        y = MARGIN + 14 + LINE * (seat + 1)
        marker = art.piece(Piece.FOLLOWER, seat, (0, 0))
        yield element("g", marker, transform=f"translate({MARGIN + 9} {y - 5}) scale(0.65)")
        yield text(line, MARGIN + 26, y, font_size=13)


def _hand(state: State, position: Position, legal: list[int]) -> Iterator[str]:
    """The drawn tile in each rotation, or the placed one once for each piece that may go on it."""
    panels: list[tuple[str, list[str]]] = []
    if position.drawn:
        panels = [(f"r{turns}", [_face(position.drawn, turns)]) for turns in range(position.drawn.rotations)]
    elif position.awaits_piece:
        tile = position.tiles[-1]
        for piece, name in PIECE_WORDS.items():
            if codes := [code for code in legal if isinstance(move := decode(code), Manning) and move.piece == piece]:
                panels.append((name, [_face(tile.kind, tile.rotation), *_spots(state, tile, codes)]))
        panels.append(("no piece", [clickable("pass", "Put no piece on the tile", _face(tile.kind, tile.rotation))]))
    for index, (label, parts) in enumerate(panels):
        yield _at(1.2 * index, 0, *parts, text(label, 50, 117, text_anchor="middle"))


def _axes(columns: range, rows: range) -> Iterator[str]:
    for x in columns:
        yield text(str(x), 100 * x + 50, 100 * rows[0] - 10, text_anchor="middle", font_size=19, fill=_FAINT)
    for y in rows:
        yield text(str(y), 100 * columns[0] - 10, 100 * y + 56, text_anchor="end", font_size=19, fill=_FAINT)


def _tiles(position: Position) -> Iterator[str]:
    for tile in position.tiles:
        yield _at(tile.x, tile.y, _face(tile.kind, tile.rotation))
    newest = position.tiles[-1]
    yield _at(newest.x, newest.y, element("rect", width=100, height=100, fill="none", stroke=INK, stroke_width=4))
    for seat, piece, tile, segment in position.pieces:
        yield _at(tile.x, tile.y, art.piece(piece, seat, layout.anchor(tile.kind, segment, tile.rotation)))


def _spaces(state: State, position: Position, legal: list[int]) -> Iterator[str]:
    """Each cell that takes the drawn tile, with a small copy of it for each way that it fits."""
    for (x, y), rotations in placements(legal).items():
        frame = element(
            "rect", x=3, y=3, width=94, height=94, rx=6, fill=art.WHITE, stroke=art.SEAT_COLOURS[position.seat],
            stroke_width=2, stroke_dasharray="6 5",
        )  # fmt: skip
        parts = [clickable(f"place {x} {y}", f"Place the tile at {x} {y}", frame)]
        for index, rotation in enumerate(rotations):
            code = encode(Placement(x, y, rotation))
            corner = f"{8 + 44 * (index % 2)} {8 + 44 * (index // 2) + 22 * (len(rotations) == 2)}"
            transform = "translate(22 22) scale(0.56)" if len(rotations) == 1 else f"translate({corner}) scale(0.4)"
            ghost = element("g", _face(position.drawn, rotation) if position.drawn else "", transform=transform)
            parts.append(clickable(write(code), plan_words([state], [code]), ghost))
        yield _at(x, y, *parts)


def _spots(state: State, tile: Tile, codes: list[int]) -> Iterator[str]:
    """A ring on each spot, for the first of the actions that names it."""
    firsts: dict[int, int] = {}
    for code in codes:
        if isinstance(move := decode(code), Manning) and (segment := move.segment(tile.kind)) is not None:
            firsts.setdefault(segment, code)
    for segment, code in firsts.items():
        x, y = layout.anchor(tile.kind, segment, tile.rotation)
        colour = art.SEAT_COLOURS[state.mover]
        ring = element("circle", cx=x, cy=y, r=11, fill=art.WHITE, fill_opacity=0.8, stroke=colour, stroke_width=3)
        yield clickable(write(code), plan_words([state], [code]), ring)


def _face(kind: Kind, rotation: int) -> str:
    return element("use", href=f"#carcassonne-{kind.name}", transform=art.turning(rotation))


def _at(x: float, y: float, *children: str) -> str:
    return element("g", *children, transform=f"translate({100 * x:g} {100 * y:g})")


def tile_sheet() -> str:
    """Every kind of tile with its name, for the manual."""
    tiles = [
        _at(1.12 * (index % _SHEET_COLUMNS), 1.3 * (index // _SHEET_COLUMNS), art.tile(kind), text(label, 0, 119))
        for index, kind in enumerate(KINDS)
        for label in [f"{kind.name} \N{MULTIPLICATION SIGN}{kind.copies}"]
    ]
    width, height = 112 * _SHEET_COLUMNS, 130 * -(-len(KINDS) // _SHEET_COLUMNS)
    sheet = element("g", *tiles, font_size=20, transform=f"translate({MARGIN} {MARGIN}) scale({CELL / 100})")
    return document(width * CELL / 100 + 1.5 * MARGIN, height * CELL / 100 + 1.5 * MARGIN, "Carcassonne's tiles", sheet)
