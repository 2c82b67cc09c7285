"""Sections, towers and buyers as SVG. Each is drawn from its top left corner, but a tower from its foot."""

from collections.abc import Sequence
from typing import Final

from damask_ai.fastcore.asara.rules import UNKNOWN_BUYER
from damask_ai.games.asara.pieces import BUYERS, SECTIONS, TURRET
from damask_ai.games.drawing import INK, element, text

WIDTH, HEIGHT = 28, 20
DOME: Final = 12
"""How far a turret rises above its corner."""
CARD_WIDTH, CARD_HEIGHT = 22, 30
GOLD: Final = "#f2b705"
FAINT: Final = "#75685a"
SEAT_COLOURS: Final = ("#1f6f8b", "#b5482a", "#5b7f2b", "#7a4a9c")

_WALLS: Final = ("#9c6a3c", "#3f9160", "#c4403a", "#3a3742", "#fffefa")
_OPENINGS: Final = ("#4a2d14", "#17452a", "#5e1512", "#b9b4c7", "#8d8778")
_CARDS: Final = ("#b8620a", "#2563c4", "#b82e78", "#0d7f7a", "#6a4fc0", "#6b5d4d")
_OUTLINES: Final = (
    "M0 20V15H3V0H25V15H28V20Z",
    "M3 0H25V20H3Z",
    "M3 0H25V15H27V18H25V20H3V18H1V15H3Z",
    "M3 20V15H1V12H5C-3 1 11 -2 14 -12C17 -2 31 1 23 12H27V15H25V20Z",
)
_DETAILS: Final = (
    "M10 20V12Q10 8 14 6Q18 8 18 12V20Z",
    "M14 7L17 11L14 15L11 11ZM6 10H8V12H6ZM20 10H22V12H20Z",
    "M7 15V9Q7 6 9.5 5Q12 6 12 9V15ZM16 15V9Q16 6 18.5 5Q21 6 21 9V15Z",
    "M8 15H10V19H8ZM13 15H15V19H13ZM18 15H20V19H18Z",
)
_BAND: Final = "M3 0H25V4H3Z"
_GILDED_DOME: Final = "M9 11C4 3 12 0 14 -6C16 0 24 3 19 11Z"


def section(code: int, x: float, y: float) -> str:
    shape, colour, is_gold = SECTIONS[code]
    parts = [
        element("path", d=_OUTLINES[shape], fill=_WALLS[colour], stroke=INK, stroke_width=0.8),
        element("path", d=_DETAILS[shape], fill=_OPENINGS[colour]),
    ]
    if is_gold:
        gilding = _GILDED_DOME if shape == TURRET else _BAND
        parts.append(element("path", d=gilding, fill=GOLD, stroke=INK, stroke_width=0.5))
    return element("g", *parts, transform=f"translate({x:g} {y:g})")


def tower(sections: Sequence[int], x: float, foot: float) -> str:
    return "".join(section(code, x, foot - HEIGHT * level) for level, code in enumerate(sections, 1))


def card(buyer: int, x: float, y: float) -> str:
    face = element("rect", x=x, y=y, width=CARD_WIDTH, height=CARD_HEIGHT, rx=4, fill=_CARDS[buyer], stroke="#fff")
    ink = "#dccfb8" if buyer == UNKNOWN_BUYER else "#fff"
    return face + text(BUYERS[buyer], x + CARD_WIDTH / 2, y + 20, fill=ink, font_weight=700, text_anchor="middle")


def empty_space(x: float, y: float) -> str:
    size = {"width": CARD_WIDTH, "height": CARD_HEIGHT}
    return element("rect", x=x, y=y, **size, rx=4, fill="#fffaf0", stroke="#b5a385", stroke_dasharray="3 2")


def badge(seat: int, x: float, y: float) -> str:
    """A seat's number, around its centre."""
    disc = element("circle", cx=x, cy=y, r=7, fill=SEAT_COLOURS[seat], stroke="#fff")
    return disc + text(str(seat + 1), x, y + 3.5, fill="#fff", font_size=10, font_weight=700, text_anchor="middle")


def patronage(x: float, y: float) -> str:
    ribbon = element("rect", x=x, y=y, width=78, height=18, rx=9, fill=GOLD)
    return ribbon + text("patronage", x + 39, y + 13, font_size=11, text_anchor="middle")


def caption(words: str, x: float, y: float, anchor: str = "middle") -> str:
    return text(words, x, y, fill=FAINT, font_size=11, text_anchor=anchor)


def panel(x: float, y: float, width: float, height: float, fill: str, is_active: bool) -> str:
    edge = {"stroke": "#c2571a" if is_active else "#d9c9a8", "stroke_width": 2 if is_active else 1}
    return element("rect", x=x, y=y, width=width, height=height, rx=8, fill=fill, **edge)
