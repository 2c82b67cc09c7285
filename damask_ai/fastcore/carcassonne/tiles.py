"""The tiles, as data for the rules, the notation and the pictures.

A row has a kind's name, its copies, its distinct rotations and its segments. A segment is a terrain's letter and
the sides (city, road) or the halves of sides (field) that it reaches; halves count clockwise from the north-west
corner. `+` adds a mark, and `>` names a side of each city that a field borders.
"""

from enum import IntEnum
from typing import NamedTuple

BASE = """
A    2 4 m rS f01234567
B    4 1 m f01234567
C    1 1 cNESW+shield
D    4 4 cN rEW f27>N f3456
E    5 4 cN f234567>N
F    2 2 cEW+shield f01>E f45>E
G    1 2 cEW f01>E f45>E
H    3 2 cN cS f2367>NS
I    2 4 cN cW f2345>NW
J    3 4 cN rES f2567>N f34
K    3 4 cN rSW f2347>N f56
L    3 4 cN rE rS rW f27>N f34 f56
M    2 4 cNW+shield f2345>N
N    3 4 cNW f2345>N
O    2 4 cNW+shield rES f25>N f34
P    3 4 cNW rES f25>N f34
Q    1 4 cNEW+shield f45>N
R    3 4 cNEW f45>N
S    2 4 cNEW+shield rS f4>N f5>N
T    1 4 cNEW rS f4>N f5>N
U    8 2 rEW f0127 f3456
V    9 4 rSW f012347 f56
W    4 4 rE rS rW f0127 f34 f56
X    1 1 rN rE rS rW f07 f12 f34 f56
"""
INNS_CATHEDRALS = """
IC1  1 2 m rE rW f0127 f3456
IC2  2 1 cNESW+cathedral
IC3  1 1 cN cE cS cW fx>NESW
IC4  1 4 cN cE cW f45>NEW
IC5  1 2 cN cS rE rW f2>N f3>S f6>S f7>N
IC6  1 4 cNW+shield cS f23>NS
IC7  1 4 cN f23>N f4567>N
IC8  1 4 cN rS f234>N f567>N
IC9  1 4 cNW rE f2>N f345>N
IC10 1 2 cEW+shield rN rS f0>E f1>E f4>E f5>E
IC11 1 4 cNW rS+inn f234>N f5>N
IC12 1 4 cN rSW+inn f2347>N f56
IC13 1 4 cNW+shield rES+inn f25>N f34
IC14 1 4 rE+inn rS rW f0127 f34 f56
IC15 1 2 rEW+inn f0127 f3456
IC16 1 4 rSW+inn f012347 f56
IC17 1 2 rNW rES f07 f1256 f34
"""
TRADERS_BUILDERS = """
TB1  1 4 cNW+grain f2345>N
TB2  1 4 cNW+wine f2345>N
TB3  1 4 cEW+cloth cS f01>E fx>ES
TB4  1 4 cEW+wine cS f01>E fx>ES
TB5  1 4 cNEW+grain f45>N
TB6  1 4 cNW+cloth cE cS fx>NES
TB7  1 4 cNW+cloth rE rS f2>N f3>N f4>N f5>N
TB8  1 4 cNW+wine rE rS f2>N f34>N f5>N
TB9  1 4 cNW+cloth cS rE f2>N f3>NS
TB10 1 4 cNW+grain cS rE f2>N f3>NS
TB11 1 4 cNW+cloth rE f2>N f345>N
TB12 1 4 cNW+wine rE f2>N f3>N f45>N
TB13 1 4 cNEW+wine rS f4>N f5>N
TB14 1 4 cNW+wine cES fx>NE
TB15 1 2 cEW+wine f01>E f45>E
TB16 1 4 cN rE f2>N f34567>N
TB17 1 4 cEW+grain rS f01>E f4>E f5>E
TB18 1 4 cEW+wine rS f01>E f4>E f5>E
TB19 1 2 cEW+wine rN rS f0>E f1>E f4>E f5>E
TB20 1 4 m rE rS rW f0127 f34 f56
TB21 1 4 cNW+grain rS f234>N f5>N
TB22 1 4 cNW+grain rS f23>N f4>N f5>N
TB23 1 4 cN rS rW f234>N f56 f7>N
TB24 1 1 rNS rEW f07 f12 f34 f56
"""
SIDES = "NESW"
GOODS = ("wine", "grain", "cloth")


class Terrain(IntEnum):
    CLOISTER = 0
    CITY = 1
    ROAD = 2
    FIELD = 3


class Segment(NamedTuple):
    spot: str
    terrain: Terrain
    reach: tuple[int, ...]
    """Sides, or a field's halves."""
    mark: str
    borders: tuple[int, ...]
    """A side of each city beside a field."""


class Kind(NamedTuple):
    name: str
    box: int
    """0 for the base game, 1 for Inns & Cathedrals, 2 for Traders & Builders."""
    copies: int
    rotations: int
    segments: tuple[Segment, ...]

    def edge(self, side: int, rotation: int = 0) -> Terrain:
        """What the tile shows at a side, once it is turned."""
        for segment in self.segments:
            if segment.terrain != Terrain.FIELD and (side - rotation) % 4 in segment.reach:
                return segment.terrain
        return Terrain.FIELD


def _segment(text: str) -> Segment:
    text, _, borders = text.partition(">")
    spot, _, mark = text.partition("+")
    reach = tuple(int(letter) if letter.isdigit() else SIDES.index(letter) for letter in spot[1:].strip("x"))
    return Segment(spot, Terrain("mcrf".index(spot[0])), reach, mark, tuple(map(SIDES.index, borders)))


KINDS = tuple(
    Kind(name, box, int(copies), int(rotations), tuple(map(_segment, segments)))
    for box, table in enumerate((BASE, INNS_CATHEDRALS, TRADERS_BUILDERS))
    for name, copies, rotations, *segments in map(str.split, table.strip().splitlines())
)
SPOTS = tuple(dict.fromkeys(segment.spot for kind in KINDS for segment in kind.segments))
KIND_NUMBERS = {kind.name: number for number, kind in enumerate(KINDS)}
START_KIND = KIND_NUMBERS["D"]
