"""Each segment of an unturned tile as SVG path data, for a client that draws the tiles itself."""

import re

from damask_ai.fastcore.carcassonne.tiles import Kind, Segment, Terrain
from damask_ai.games.carcassonne import art
from damask_ai.games.carcassonne.layout import BEND, CENTRE, Point, shape_of, turned

HALVES = 8
# Between a road that bends and the tile's centre.
_OUTSIDE_BEND = "M50 0Q50 50 0 50H50Z"
_INSIDE_BEND = "M50 0Q50 50 0 50V0Z"
_CLOISTER = "M33 68V48L44 40V33L50 25L56 33V40L67 48V68Z"


def outline(kind: Kind, segment: Segment) -> str:
    if segment.terrain == Terrain.CLOISTER:
        return _CLOISTER
    if segment.terrain == Terrain.FIELD:
        return _field(kind, segment)
    path = (
        art.road_line(kind, segment) if segment.terrain == Terrain.ROAD else "".join(art.city_edge(kind, segment)) + "Z"
    )
    return _turned_path(path, shape_of(segment)[1])


def _field(kind: Kind, field: Segment) -> str:
    """A wedge from the centre to each run of its halves, and the two sides of a bend cut along the road."""
    owners = [_owner(kind, half) for half in range(HALVES)]
    path = _wedges([half for half in range(HALVES) if owners[half] == field])
    for road in kind.segments:
        if road.terrain == Terrain.ROAD and shape_of(road)[0] == BEND:
            turns = shape_of(road)[1]
            if owners[2 * turns] == field:
                return _turned_path(_INSIDE_BEND, turns)
            if owners[2 * turns + 1] == field:
                path += _turned_path(_OUTSIDE_BEND, turns)
    return path


def _owner(kind: Kind, half: int) -> Segment:
    """The field at a half, or the one that runs on beneath the city there."""
    fields = [segment for segment in kind.segments if segment.terrain == Terrain.FIELD]

    def distance(field: Segment) -> float:
        # An inner field has whatever is not next to another.
        steps = (min((half - other) % HALVES, (other - half) % HALVES) for other in field.reach)
        return min(steps, default=1.5)

    return min(fields, key=distance)


def _wedges(halves: list[int]) -> str:
    if len(halves) == HALVES:
        return "M0 0L100 0L100 100L0 100Z"
    path = ""
    for first in halves:
        if (first - 1) % HALVES not in halves:
            length = next(step for step in range(HALVES) if (first + step) % HALVES not in halves)
            corners = [CENTRE, *(_start_of(first + step) for step in range(length + 1))]
            path += "M" + "L".join(f"{x} {y}" for x, y in corners) + "Z"
    return path


def _start_of(half: int) -> Point:
    return turned((50 * (half % 2), 0), half // 2)


def _turned_path(path: str, turns: int) -> str:
    """`path` has only the absolute commands M, L, H, V, Q and Z."""
    written, (x, y) = "", (0, 0)
    for command, arguments in re.findall("([A-Z])([0-9 ]*)", path):
        numbers = [int(number) for number in arguments.split()]
        numbers = {"H": [*numbers, y], "V": [x, *numbers]}.get(command, numbers)
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        x, y = points[-1] if points else (x, y)
        written += "L" if command in "HV" else command
        written += " ".join(str(number) for point in points for number in turned(point, turns))
    return written
