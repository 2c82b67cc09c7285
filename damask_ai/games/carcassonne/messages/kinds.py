"""The kinds of tile as messages, with what a client needs to draw them."""

from typing import Any

from damask_ai.fastcore.carcassonne.tiles import Kind, Terrain
from damask_ai.games.carcassonne import details, layout
from damask_ai.games.carcassonne.outlines import outline
from damask_ai.v1 import carcassonne_pb2 as pb


def kind_message(kind: Kind) -> pb.CarcassonneTileKind:
    return pb.CarcassonneTileKind(
        name=kind.name,
        copies=kind.copies,
        rotation_count=kind.rotations,
        edges=[details.terrain(kind.edge(side)) for side in range(4)],
        spots=[_spot(kind, index) for index in range(len(kind.segments))],
    )


def _spot(kind: Kind, index: int) -> pb.CarcassonneSpot:
    segment = kind.segments[index]
    cities = [other for other in kind.segments if other.terrain == Terrain.CITY]
    fields: dict[str, Any] = {"halves" if segment.terrain == Terrain.FIELD else "sides": sorted(segment.reach)}
    if segment.mark:
        fields["mark"] = f"CARCASSONNE_MARK_{segment.mark.upper()}"
        fields["mark_anchor"] = _point(layout.mark_anchor(segment, 0))
    return pb.CarcassonneSpot(
        name=segment.spot,
        terrain=details.terrain(segment.terrain),
        cities=[city.spot for city in cities if set(city.reach) & set(segment.borders)],
        path=outline(kind, segment),
        anchor=_point(layout.anchor(kind, index, 0)),
        **fields,
    )


def _point(point: layout.Point) -> pb.CarcassonneSpot.Point:
    return pb.CarcassonneSpot.Point(x=point[0], y=point[1])
