"""Tiles and pieces as SVG, drawn from their segments on a square of 100 by 100."""

import functools
from collections.abc import Iterator

from damask_ai.fastcore.carcassonne.position import Piece
from damask_ai.fastcore.carcassonne.tiles import Kind, Segment, Terrain
from damask_ai.games.carcassonne.layout import BEND, END, FOUR, THREE, THROUGH, Point, mark_anchor, shape_of, turned
from damask_ai.games.drawing import INK, element, text

GRASS, STONE, WALL, TRACK, ROOF, WHITE = "#b5cf8e", "#dcae7a", "#7d5836", "#fbf7ec", "#b4452f", "#ffffff"
SEAT_COLOURS = ("#c62f3b", "#1f5fbf", "#8a6a00", "#7b3fa0", "#0b7a6b", "#33302e")

# A city's outline, and then its walls.
_CITIES = {
    END: ("M0 0H100", "Q50 52 0 0"),
    BEND: ("M0 100V0H100", "Q42 42 0 100"),
    THROUGH: ("M0 0H100", "Q30 50 100 100", "H0", "Q70 50 0 0"),
    THREE: ("M0 100V0H100V100", "Q50 40 0 100"),
    FOUR: ("M0 0H100V100H0", ""),
}
_WIDE_BEND = ("M0 100V0H100", "Q72 72 0 100")
_WALL_STARTS = {END: ["100 0"], BEND: ["100 0"], THROUGH: ["100 0", "0 100"], THREE: ["100 100"], FOUR: []}
_ROADS = {END: "M50 0V50", BEND: "M50 0Q50 50 0 50", THROUGH: "M50 0V100"}
# Around the origin.
_MARKS = {
    "shield": ("M-8-8H8V1Q8 7 0 11Q-8 7-8 1Z", "#2f62b3"),
    "wine": ("M-8-9H8Q8 1 2 2V7H6V10H-6V7H-2V2Q-8 1-8-9Z", "#8e2157"),
    "grain": ("M-8-9L0-4L8-9L3 2L7 10H-7L-3 2Z", "#f3d233"),
    "cloth": ("M-9-6Q-4-10 0-6T9-6V6Q4 10 0 6T-9 6Z", "#27a3b3"),
    "inn": ("M-10 9V-2L0-11L10-2V9H3V2H-3V9Z", ROOF),
    "cathedral": ("M-22 18V-10L-15-26L-8-10V-2L0-10L8-2V-10L15-26L22-10V18H5V8Q0 0-5 8V18Z", TRACK),
    "cloister": ("M-17 16V-4L-6-12V-19L0-27L6-19V-12L17-4V16Z", ROOF),
}
_PIECES = {
    Piece.FOLLOWER: "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0",
    Piece.BIG: "M0-22L19-11V11L0 22L-19 11V-11Z",
    Piece.BUILDER: "M-12-12H12V12H-12Z",
    Piece.PIG: "M0-17L17 0L0 17L-17 0Z",
}


@functools.cache
def tile(kind: Kind) -> str:
    """Unturned."""
    roads = [segment for segment in kind.segments if segment.terrain == Terrain.ROAD]
    cities = [segment for segment in kind.segments if segment.terrain == Terrain.CITY]
    ends = _road_ends(kind)
    has_cloister = kind.segments[0].terrain == Terrain.CLOISTER
    runs_into_city = _has_large_city(kind)
    parts = [element("rect", width=100, height=100, fill=GRASS)]
    parts += [_road(road_line(kind, road), shape_of(road)[1]) for road in roads]
    # Where a road parts two fields beside a small city, it leads on to that city's gate.
    for city in cities if ends and not runs_into_city else ():
        if sum(city.reach[0] in segment.borders for segment in kind.segments) > 1:
            parts.append(_road(_ROADS[END], city.reach[0]))
    parts += _spurs(kind, cities)
    parts += [_city(kind, city) for city in cities]
    if has_cloister:
        parts.append(_mark("cloister", (50, 52)))
    elif ends and not runs_into_city:
        parts.append(element("circle", cx=50, cy=50, r=10 if ends > 1 else 5, fill=STONE, stroke=WALL, stroke_width=2))
    parts += [_mark(segment.mark, mark_anchor(segment, 0)) for segment in kind.segments if segment.mark]
    return "".join([*parts, element("rect", width=100, height=100, fill="none", stroke=INK, stroke_opacity=0.25)])


def piece(kind: Piece, seat: int, at: Point) -> str:
    """It bears its seat's number, so that colour is not all that tells it."""
    body = element("path", d=_PIECES[kind], fill=SEAT_COLOURS[seat], stroke=WHITE, stroke_width=3)
    number = text(str(seat + 1), 0, 6.5, fill=WHITE, font_size=19, font_weight="bold", text_anchor="middle")
    return element("g", body, number, transform=f"translate({at[0]} {at[1]})")


def turning(turns: int) -> str | None:
    return f"rotate({90 * turns} 50 50)" if turns else None


def road_line(kind: Kind, road: Segment) -> str:
    """Before it is turned as `shape_of` says."""
    shape = shape_of(road)[0]
    return "M50 0V64" if shape == END and _has_large_city(kind) else _ROADS[shape]


def city_edge(kind: Kind, city: Segment) -> tuple[str, ...]:
    """Likewise, in pieces that are by turns the tile's border and a wall."""
    shape = shape_of(city)[0]
    return _WIDE_BEND if shape == BEND and _road_ends(kind) > 1 else _CITIES[shape]


def _has_large_city(kind: Kind) -> bool:
    return any(segment.terrain == Terrain.CITY and len(segment.reach) > 1 for segment in kind.segments)


def _road_ends(kind: Kind) -> int:
    return sum(segment.terrain == Terrain.ROAD and len(segment.reach) == 1 for segment in kind.segments)


def _road(path: str, turns: int) -> str:
    edge, track = (element("path", d=path, stroke=ink, stroke_width=width) for ink, width in ((WALL, 11), (TRACK, 8)))
    return element("g", edge, track, fill="none", transform=turning(turns))


def _city(kind: Kind, city: Segment) -> str:
    shape, turns = shape_of(city)
    outline = city_edge(kind, city)
    walls = "".join(f"M{start}{wall}" for start, wall in zip(_WALL_STARTS[shape], outline[1::2], strict=False))
    ground = element("path", d="".join(outline) + "Z", fill=STONE)
    wall = element("path", d=walls, fill="none", stroke=WALL, stroke_width=3) if walls else ""
    return element("g", ground, wall, transform=turning(turns))


def _spurs(kind: Kind, cities: list[Segment]) -> Iterator[str]:
    """A wall from the city to each corner where two different fields meet."""
    fields = {half: part for part in kind.segments if part.terrain == Terrain.FIELD for half in part.reach}
    for side in range(4):
        one, other = fields.get(2 * side), fields.get((2 * side - 1) % 8)
        if one and other and one != other:
            shape, turns = shape_of(cities[0])
            (x, y), (corner_x, corner_y) = turned((50, 15) if shape == END else (30, 30), turns), turned((0, 0), side)
            path = f"M{x - 12} {y + 4}L{corner_x} {corner_y}L{x + 12} {y - 8}Z"
            yield element("path", d=path, fill=STONE, stroke=WALL, stroke_width=3, stroke_linejoin="bevel")


def _mark(name: str, at: Point) -> str:
    path, colour = _MARKS[name]
    return element("path", d=path, fill=colour, stroke=INK, stroke_width=1.5, transform=f"translate({at[0]} {at[1]})")
