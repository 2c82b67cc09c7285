"""The drawings. A tile is 100 units square from the origin, and a piece is centred on the origin."""

from damask_ai.fastcore.silk.position import Figure, Kind, Pasture
from damask_ai.games.drawing import INK, element, text

WHITE, FAINT, AMBER = "#fffdf7", "#8b8177", "#ffd977"
SEAT_COLOURS = ("#c62f3b", "#1f5fbf", "#8a5a00", "#7b3fa0")
EARTH, STONE = "#e6dcc6", "#57514b"
_GROUNDS = {Pasture.DRY: "#ecdc9c", Pasture.NORMAL: "#bcd98c", Pasture.LEAFY: "#7fbd78"}
_BARREN, _FUR = "#c4b2a0", "#3b4049"
_TUFT = "M0 0q-1-6-5-9M0 0v-11M0 0q1-6 5-9"
_LEAF = "M0 0C-10-4-9-15 0-21C9-15 10-4 0 0Z"
_CRACKS = "M8 62l14-6 9 9 13-3M31 65l-3 14M60 14l5 13 14 3 9 11M65 27l-9 9M62 88l9-11 16 2"
_PIPS = {1: [(0, 0)], 2: [(-1, 1), (1, -1)], 4: [(-1, -1), (-1, 1), (1, -1), (1, 1)]}
_PIPS |= {3: _PIPS[1] + _PIPS[2], 5: _PIPS[1] + _PIPS[4], 6: [*_PIPS[4], (-1, 0), (1, 0)]}


def at(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    transform = f"translate({x:g} {y:g})" + f" scale({scale:g})" * (scale != 1) + f" rotate({turn:g})" * (turn != 0)
    return element("g", *children, transform=transform)


def ground_colour(pasture: Pasture | None, is_barren: bool) -> str:
    return WHITE if pasture is None else _BARREN if is_barren else _GROUNDS[pasture]


def tile(pasture: Pasture, value: int, is_barren: bool) -> str:
    """A barren tile keeps its value in a faint badge, since it may regrow."""
    if is_barren:
        growth = [element("path", d=_CRACKS, fill="none", stroke="#a08c78", stroke_width=1.6)]
    elif pasture == Pasture.LEAFY:
        leaf = element("path", d=_LEAF, fill="#5ba05f") + element("path", d="M0 0v-15", stroke=_GROUNDS[pasture])
        spots = ((14, 90, 20), (22, 93, 70), (88, 90, -25), (80, 94, -75), (80, 27, 30), (77, 26, -35))
        growth = [at(x, y, leaf, turn=turn) for x, y, turn in spots]
    else:
        colour, count = ("#c4ab58", 2) if pasture == Pasture.DRY else ("#84ad58", 5)
        tuft = element("path", d=_TUFT, fill="none", stroke=colour, stroke_width=1.8, stroke_linecap="round")
        growth = [at(x, y, tuft) for x, y in ((16, 88), (84, 24), (85, 86), (70, 17), (12, 58))[:count]]
    ink = "#7d6b59" if is_barren else INK
    return "".join(
        [
            element("rect", width=100, height=100, rx=9, fill=ground_colour(pasture, is_barren)),
            *growth,
            element("circle", cx=20, cy=19, r=9, fill=_GROUNDS[pasture] if is_barren else WHITE, fill_opacity=0.7),
            text(str(value), 20, 23.5, text_anchor="middle", font_size=13, font_weight="bold", fill=ink),
        ]
    )


def den() -> str:
    return element("path", d="M38 96a12 13 0 0 1 24 0Z", fill=_FUR, fill_opacity=0.35)


def _numeral(seat: int, x: float, y: float, size: int) -> str:
    """So that no piece is told by its colour alone."""
    return text(str(seat + 1), x, y, text_anchor="middle", font_size=size, font_weight="bold", fill=WHITE)


def _shape(outline: str, colour: str) -> str:
    return element("path", d=outline, fill=colour, stroke=WHITE, stroke_width=1.6, stroke_linejoin="round")


def worm(seat: int) -> str:
    rings = ((-19, 2, 5), (-12, -1, 6.5), (-3, -2, 7), (6, 1, 7), (16, -1, 9))
    body = (element("circle", cx=x, cy=y, r=radius) for x, y, radius in rings)
    return element("g", *body, fill=SEAT_COLOURS[seat], stroke=WHITE, stroke_width=1.2) + _numeral(seat, 16, 3, 11)


def figure(which: Figure) -> str:
    if which.seat is None:
        head = "M-22-32L-8-18H8L22-32L25-8L32 4L22 8L25 15L12 18L0 33L-12 18L-25 15L-22 8L-32 4L-25-8Z"
        return "".join(
            [
                _shape(head, _FUR),
                element("path", d="M0 0L9 17L0 29L-9 17ZM-20-25l7 8-8 4ZM20-25l-7 8 8 4Z", fill="#aeb4bd"),
                element("path", d="M-18-6l12 5-8 3ZM18-6l-12 5 8 3Z", fill="#ffd24a"),
                element("path", d="M-5 19h10l-5 6Z", fill=INK),
            ]
        )
    colour = SEAT_COLOURS[which.seat]
    if which.kind == Kind.MASTIFF:
        dog = "M-22-3L-31-16L-26-18L-17-7H6L10-22L16-18H23L25-13L33-11V-2L22 1L19 10V26H10L8 14H-10L-14 26H-23Z"
        eye = element("circle", cx=21, cy=-11, r=1.8, fill=WHITE)
        return _shape(dog, colour) + eye + _numeral(which.seat, -2, 9, 15)
    return "".join(
        [
            element("path", d="M25 32V-18a6 6 0 1 1 11 2", fill="none", stroke="#6b4a2b", stroke_width=3),
            _shape("M-8-8H8L24 4L21 10L13 6L19 32H-19L-13 2Z", colour),
            element("circle", cy=-14, r=9, fill="#f3d9b8", stroke=WHITE, stroke_width=1.2),
            _shape("M-22-16L0-34L22-16Z", colour),
            _numeral(which.seat, 0, 21, 16),
        ]
    )


def nursery(seat: int) -> str:
    return _shape("M0-17L17-3H12V13H-12V-3H-17Z", SEAT_COLOURS[seat]) + _numeral(seat, 0, 8, 13)


def wall() -> str:
    """It runs east and west."""
    stones = element("rect", x=-52, y=-5.5, width=104, height=11, rx=4, fill=STONE)
    return stones + element("path", d="M-30-5v10M-10-5v10M10-5v10M30-5v10", stroke="#a59d92", stroke_width=1.4)


def die(face: int, colour: str = WHITE) -> str:
    pips = (element("circle", cx=7.5 * x, cy=7.5 * y, r=2.8) for x, y in _PIPS[face])
    return element("rect", x=-14, y=-14, width=28, height=28, rx=6, fill=colour, stroke=INK) + "".join(pips)


def arrow(colour: str) -> str:
    """A button that points north."""
    disc = element("circle", r=13, fill=WHITE, stroke=colour, stroke_width=2.5)
    return disc + element("path", d="M0-8L7 1H3V7H-3V1H-7Z", fill=colour)
