"""A position as an SVG: the wheel, the fashion and the supply, above a row for each seat."""

import math
from collections.abc import Iterator

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Loom, Position, Seat
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.palette import FILLS, LETTER_INKS, MOTIFS
from damask_ai.games.damask.picture import status
from damask_ai.games.drawing import INK, document, element, text
from damask_ai.games.wording import counted

WIDTH, MARGIN, TABLE_HEIGHT, SEAT_HEIGHT = 720, 16, 372, 128
CARD_WIDTH, CARD_HEIGHT, CARD_STEP = 112, 62, 120
WOOD, GOLD, LINE = "#e3cfa6", "#9a6b12", "#b9a98c"


def svg(state: State) -> str:
    position = rules.unpack(state.data)
    rows = [
        (f"Seat {index + 1}: {counted(seat.coins, 'coin')}, score {score}", seat, index == state.mover)
        for index, (seat, score) in enumerate(zip(position.seats, state.standing()[0], strict=True))
    ]
    if position.guild:
        rows.append(("The Guild", position.guild, False))
    height = TABLE_HEIGHT + SEAT_HEIGHT * len(rows) + 30
    return document(
        WIDTH,
        height,
        "Damask",
        _at(190, 186, *_wheel(position)),
        _at(420, MARGIN, *_market(position)),
        *(_at(MARGIN, TABLE_HEIGHT + SEAT_HEIGHT * row, *_seat(*each)) for row, each in enumerate(rows)),
        text(status(state, position), MARGIN, height - 14, font_weight="bold"),
    )


def _at(x: float, y: float, *children: str, scale: float = 1) -> str:
    return element("g", *children, transform=f"translate({x:.1f} {y:.1f}) scale({scale})")


def _polar(share: float, radius: float) -> tuple[float, float]:
    return radius * math.sin(share * math.tau), -radius * math.cos(share * math.tau)


def _cube(colour: int, is_there: bool = True) -> str:
    fill, ink = (FILLS[colour], LETTER_INKS[colour]) if is_there else ("#ffffff", "#756b60")
    outline = {"stroke": INK, "stroke_width": 0.6} if is_there else {"stroke": FILLS[colour], "stroke_width": 2}
    box = element("rect", x=-9, y=-9, width=18, height=18, rx=3, fill=fill, **outline)
    weight = "bold" if is_there else None
    return box + text(pieces.COLOURS[colour], 0, 4.3, fill=ink, text_anchor="middle", font_size=12, font_weight=weight)


def _token(kind: int) -> str:
    """A favour or a fashion tile."""
    disc = element("circle", r=14, fill="#ffffff", stroke=GOLD, stroke_width=1.5)
    if kind == pieces.HIDDEN:
        return disc + text("?", 0, 5, text_anchor="middle", font_weight="bold")
    is_colour = kind < pieces.FIRST_PATTERN
    return disc + (_cube(kind) if is_colour else element("path", d=MOTIFS[kind - pieces.FIRST_PATTERN]))


def _card(loom: Loom) -> str:
    first, second, pattern = pieces.DAMASKS[loom.damask]
    motif = element("path", d=MOTIFS[pattern], fill=FILLS[second], stroke="#ffffff", stroke_width=0.6)
    spaces = [_cube(first, index < loom.first) for index in range(pieces.FIRST_NEEDED)]
    spaces += [_cube(second, index < loom.second) for index in range(pieces.SECOND_NEEDED)]
    return element(
        "g",
        element("title", pieces.DAMASK_NAMES[loom.damask]),
        element("rect", width=CARD_WIDTH, height=CARD_HEIGHT, rx=6, fill=WOOD),
        element("rect", width=CARD_WIDTH, height=34, rx=6, fill=FILLS[first]),
        *(_at(22 + 34 * index, 17, motif, scale=1.25) for index in range(3)),
        *(_at(13 + 21.5 * index, 48, space) for index, space in enumerate(spaces)),
    )


def _wheel(position: Position) -> Iterator[str]:
    yield element("circle", r=138, fill="none", stroke=WOOD, stroke_width=38)
    spokes = position.options.spokes
    for step in range(2 * spokes):
        (x1, y1), (x2, y2) = _polar(step / spokes / 2, 62), _polar(step / spokes / 2, 119)
        is_ornate = (step - position.to_spoke) % spokes == 0
        ink, width = (GOLD, 4) if is_ornate else (LINE, 1.5)
        yield element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=ink, stroke_width=width)
        if is_ornate:
            yield _at(*_polar(step / spokes / 2, 96), element("path", d=MOTIFS[0], fill=GOLD), scale=1.3)
    yield element("path", d="M-4-62L-7-150L0-168L7-150L4-62Z", fill="#6b4423")
    yield element("circle", r=62, fill="#ffffff", stroke=LINE)
    yield text(f"{counted(max(0, position.to_spoke), 'spoke')} to go", 0, -3, text_anchor="middle", font_size=13)
    yield text(
        f"tax after {counted(position.to_tax, 'refill')}" if position.to_tax else "tax time",
        0,
        15,
        text_anchor="middle",
        font_size=13,
    )
    for number, colour in enumerate(position.wheel, 1):
        share = number / (len(position.wheel) + 1)
        yield _at(*_polar(share, 138), _cube(colour), scale=1.25)
        yield _at(*_polar(share, 167), text(str(number), 0, 4, text_anchor="middle", font_size=11))


def _market(position: Position) -> Iterator[str]:
    for season, (colour, pattern) in enumerate(position.fashion):
        x, is_now = 88 * season, season + 1 == position.season
        yield element("rect", x=x, width=80, height=62, rx=8, fill=WOOD if is_now else "none", stroke=LINE)
        yield text(f"Season {season + 1}", x + 40, 18, text_anchor="middle", font_size=13)
        tiles = [colour, None if pattern is None else pieces.FIRST_PATTERN + pattern]
        yield from (_at(x + 24 + 32 * i, 41, _token(tile)) for i, tile in enumerate(tiles) if tile is not None)
    yield text("Supply", 0, 96, font_weight="bold")
    height = len(position.supply) // 2
    for slot, damask in enumerate(position.supply):
        gap = element("rect", width=CARD_WIDTH, height=CARD_HEIGHT, rx=6, fill="none", stroke=LINE)
        card = gap if damask is None else _card(Loom(damask))
        yield _at(slot // height * CARD_STEP, 106 + slot % height * (CARD_HEIGHT + 8), card)
    if position.offer is not None:
        yield text("Offer", 0, 268, font_weight="bold")
        yield _at(0, 278, _card(Loom(position.offer)))


def _seat(title: str, seat: Seat, is_to_move: bool) -> Iterator[str]:
    width, outline = WIDTH - 2 * MARGIN, GOLD if is_to_move else LINE
    yield element("rect", width=width, height=SEAT_HEIGHT - 8, rx=8, fill="none", stroke=outline, stroke_width=2)
    yield text(title, 10, 24, font_weight="bold")
    yield from (_at(10 + CARD_STEP * index, 42, _card(loom)) for index, loom in enumerate(seat.looms))
    rows = {
        "overstock": (22, [_cube(colour) for colour in seat.overstock]),
        "favours": (31, [_token(kind) for kind in seat.favours]),
        "mounted": (30, [_swatch(damask) for damask in seat.mounted]),
    }
    for row, (label, (step, things)) in enumerate(rows.items()):
        if things:
            yield text(label, 376, 28 + 36 * row, font_size=12)
            spacing = min(step, 228 / len(things))
            yield from (_at(456 + spacing * index, 24 + 36 * row, thing) for index, thing in enumerate(things))


def _swatch(damask: int) -> str:
    first, second, pattern = pieces.DAMASKS[damask]
    letters = pieces.COLOURS[first] + pieces.COLOURS[second]
    cloth = element("rect", x=-13, y=-15, width=26, height=34, rx=3, fill=FILLS[first])
    label = text(letters, 0, 16, fill=LETTER_INKS[first], text_anchor="middle", font_size=9)
    return cloth + _at(0, -3, element("path", d=MOTIFS[pattern], fill=FILLS[second])) + label
