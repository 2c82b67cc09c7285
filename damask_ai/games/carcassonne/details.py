"""Tiles, pieces and features as plain data with the fields of `carcassonne.proto`, for events and typed messages."""

from collections.abc import Sequence
from typing import Any

from damask_ai.fastcore.carcassonne.position import BIG_SLOT, Feature, Piece, Standing, Tile
from damask_ai.fastcore.carcassonne.tiles import GOODS, Terrain

Fields = dict[str, Any]


# A message takes an enum's value by its name, which its stubs do not know.
def terrain(value: Terrain) -> Any:
    return f"CARCASSONNE_TERRAIN_{value.name}"


def piece_kind(value: Piece) -> Any:
    return f"CARCASSONNE_PIECE_KIND_{value.name}"


def goods(counts: Sequence[int]) -> Fields:
    return dict(zip(GOODS, counts, strict=True))


def tile(laid: Tile) -> Fields:
    return {"kind": laid.kind.name, "x": laid.x, "y": laid.y, "rotation": laid.rotation}


def piece(standing: Standing, slot: int) -> Fields:
    x, y, spot = standing.part
    kind, number = piece_kind(standing.piece), slot + 1 if slot < BIG_SLOT else 0
    return {"seat": standing.seat + 1, "kind": kind, "x": x, "y": y, "spot": spot, "number": number}


def feature(found: Feature) -> Fields:
    payments = found.payments
    return {
        "terrain": terrain(found.terrain),
        "parts": [{"x": x, "y": y, "spot": spot} for x, y, spot in found.parts],
        "size": found.size,
        "complete": found.is_complete,
        "gaps": found.gaps,
        "shields": found.shields,
        "boosted": found.boosted,
        **({"goods": goods(found.goods)} if any(found.goods) else {}),
        "worth": found.worth,
        "holders": [
            {"seat": seat + 1, "strength": strength, "leads": seat in payments, "points": payments.get(seat, 0)}
            for seat, strength in enumerate(found.strengths)
            if strength
        ],
    }
