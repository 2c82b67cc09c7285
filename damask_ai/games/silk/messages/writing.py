"""Writes a `SilkPosition`.

Serialized messages merge when they are joined, and few parts of a position change in a turn. So each part is
serialized once, and a position is the parts' bytes in a row.
"""

import functools

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import (
    NURSERIES,
    OOKAMI,
    SIZES,
    TILE_ROOM,
    WORMS,
    Figure,
    Kind,
    Marker,
    Options,
    Pasture,
    Phase,
    Position,
    Seat,
)
from damask_ai.fastcore.state import State
from damask_ai.games.silk import details, moves
from damask_ai.games.silk.details import Fields
from damask_ai.games.silk.layout import task_words
from damask_ai.games.silk.notation import tile_name
from damask_ai.games.silk.options import notice
from damask_ai.games.silk.words import FACE_WORDS, MARKER_GOALS
from damask_ai.v1 import silk_pb2 as pb

KEPT_POSITIONS, KEPT_PARTS = 512, 8192


# A reply's position comes back in the next request, where it is written again to compare it with the text.
@functools.lru_cache(maxsize=KEPT_POSITIONS)
def position_bytes(state: State) -> bytes:
    position = rules.unpack(state.data)
    values, pastures, worms = position.options.pasture_values, position.pastures, position.worms
    parts = [_fixed(position.options), _serialized(_turn(position))]
    for tile in moves.tiles(position.size):
        parts.append(
            _tile(tile, pastures.get(tile), tile == position.den, tile in position.barren, worms.get(tile, ()), values)
        )
    parts += map(_wall, moves.built_walls(position))
    for index, seat in enumerate(position.seats):
        shepherd, mastiff = (position.figures.get(Figure(kind, index)) for kind in (Kind.SHEPHERD, Kind.MASTIFF))
        markers = tuple(marker for marker, holder in position.markers.items() if holder == index)
        parts.append(_seat(seat, shepherd, mastiff, markers))
    parts += (_serialized({"enclosures": [details.enclosure(each)]}) for each in rules.enclosures(state.data))
    return b"".join(parts)


def _serialized(fields: Fields) -> bytes:
    return pb.SilkPosition(**fields).SerializeToString()


def _place(tile: int | None) -> Fields | None:
    return None if tile is None else details.place(tile)


def _turn(position: Position) -> Fields:
    fields: Fields = {
        "phase": details.label(position.phase),
        "ookami": _place(position.figures.get(OOKAMI)),
        "turn": position.turn + 1,
        "round": position.round,
        "triggered_by": None if position.closer is None else position.closer + 1,
        "dice": position.dice,
        "face": position.face or None,
        "walls_left": position.walls_left,
        "task": "" if position.phase == Phase.OVER else task_words(position),
    }
    if position.bumped_figure:
        stepped = [*map(details.place, sorted(position.stepped))]
        fields["bump"] = {"figure": details.figure(position.bumped_figure), "stepped": stepped}
    if position.bumped_worms:
        fields["push"] = {"source": details.place(position.source), "worms": details.seats(position.bumped_worms)}
    return fields


@functools.lru_cache(maxsize=KEPT_POSITIONS)
def _fixed(options: Options) -> bytes:
    size, chosen = SIZES[options.players], options._asdict()
    chosen["graze_pays_owners"] = chosen.pop("owners_are_paid")
    board = {
        "column_count": size.columns,
        "row_count": size.rows,
        "target_points": size.target,
        "wall_count": size.walls,
        "worm_count": WORMS,
        "nursery_count": NURSERIES,
        "worms_per_tile": TILE_ROOM,
        "markers": [
            {"marker": details.label(marker), "points": options.marker_points[marker], "words": MARKER_GOALS[marker]}
            for marker in Marker
        ],
        "faces": [{"face": face, "words": words} for face, words in FACE_WORDS.items()],
        "notice": "".join(notice(options)),
    }
    return _serialized({"options": chosen, "board": board})


@functools.lru_cache(maxsize=KEPT_PARTS)
def _tile(
    tile: int, pasture: Pasture | None, den: bool, barren: bool, worms: tuple[int, ...], values: tuple[int, ...]
) -> bytes:
    fields = {"place": details.place(tile), "name": tile_name(tile), "den": den, "barren": barren}
    if pasture is not None:
        fields |= {"pasture": details.label(pasture), "value": 0 if barren else values[pasture]}
    return _serialized({"tiles": [{**fields, "worms": details.seats(worms)}]})


@functools.cache
def _wall(wall: moves.Move) -> bytes:
    return _serialized({"walls": [details.wall(wall)]})


@functools.lru_cache(maxsize=KEPT_PARTS)
def _seat(seat: Seat, shepherd: int | None, mastiff: int | None, markers: tuple[Marker, ...]) -> bytes:
    fields = {
        **seat._asdict(),
        "shepherd": _place(shepherd),
        "mastiff": _place(mastiff),
        "nurseries": [*map(details.place, sorted(seat.nurseries))],
        "markers": [*map(details.label, markers)],
    }
    return _serialized({"seats": [fields]})
