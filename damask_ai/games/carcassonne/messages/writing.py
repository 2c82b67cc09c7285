"""A state as a `CarcassonnePosition`.

Encoded messages merge when they are joined, and one parse is much quicker than setting each field. A turn changes few
of the tiles, pieces, features and spaces, so each is encoded once, as a position that has nothing else.
"""

import functools
from typing import Any

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import Feature, Options, Piece, Position, Standing, Tile
from damask_ai.fastcore.carcassonne.tiles import KIND_NUMBERS, KINDS, Terrain
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne import details
from damask_ai.games.carcassonne.messages.kinds import kind_message
from damask_ai.games.carcassonne.table import copies_in_game, discards, phase_of
from damask_ai.v1 import carcassonne_pb2 as pb

KEPT_VALUES = 8192


def write_position(state: State, message: pb.CarcassonnePosition) -> None:
    position = rules.unpack(state.data)
    in_bag = sum(1 << number for number, count in enumerate(position.bag) if count)
    parts = (
        _fixed(position.options),
        *[_tile(x, y, kind.name, rotation) for x, y, kind, rotation in position.tiles],
        *[
            _piece(seat, piece, tile.x, tile.y, tile.kind.name, segment, slot)
            for (seat, piece, tile, segment), slot in zip(position.pieces, position.slots, strict=True)
        ],
        *[_copies(number, count) for number, count in enumerate(position.bag) if count],
        *map(_feature, rules.all_features(state.data)),
        *[
            _space(x, y, pattern, rotations, in_bag & _fitting(pattern))
            for x, y, pattern, rotations in rules.spaces(state.data)
        ],
        _turn(position, state.standing()[0]),
    )
    message.MergeFromString(b"".join(parts))


def _encoded(**fields: Any) -> bytes:
    return pb.CarcassonnePosition(**fields).SerializeToString()


def _turn(position: Position, scores: list[int]) -> bytes:
    seats = [
        pb.CarcassonneSeat(
            points=seat.points,
            city_points=seat.paid[Terrain.CITY],
            road_points=seat.paid[Terrain.ROAD],
            cloister_points=seat.paid[Terrain.CLOISTER],
            goods=pb.CarcassonneGoods(**details.goods(seat.goods)),
            supply=pb.CarcassonneSupply(
                followers=seat.supply[Piece.FOLLOWER],
                big_followers=seat.supply[Piece.BIG],
                builders=seat.supply[Piece.BUILDER],
                pigs=seat.supply[Piece.PIG],
            ),
            score=score,
        )
        for seat, score in zip(position.seats, scores, strict=True)
    ]
    return _encoded(
        phase=f"CARCASSONNE_PHASE_{phase_of(position).upper()}",
        turn=position.seat + 1,
        drawn=position.drawn.name if position.drawn else "",
        second_tile=position.is_second_tile,
        discards=discards(position),
        seats=seats,
    )


@functools.cache
def _fixed(options: Options) -> bytes:
    return _encoded(options=options._asdict()) + _kinds(copies_in_game(options))


@functools.cache
def _kinds(copies: tuple[int, ...]) -> bytes:
    return _encoded(kinds=[kind_message(kind) for kind, count in zip(KINDS, copies, strict=True) if count])


# A kind goes by its name here, which is much quicker to hash.
@functools.lru_cache(maxsize=KEPT_VALUES)
def _tile(x: int, y: int, name: str, rotation: int) -> bytes:
    return _encoded(tiles=[details.tile(Tile(x, y, KINDS[KIND_NUMBERS[name]], rotation))])


@functools.lru_cache(maxsize=KEPT_VALUES)
def _piece(seat: int, piece: Piece, x: int, y: int, name: str, segment: int, slot: int) -> bytes:
    standing = Standing(seat, piece, Tile(x, y, KINDS[KIND_NUMBERS[name]], 0), segment)
    return _encoded(pieces=[details.piece(standing, slot)])


@functools.cache
def _copies(number: int, count: int) -> bytes:
    return _encoded(bag=[{"kind": KINDS[number].name, "count": count}])


@functools.lru_cache(maxsize=KEPT_VALUES)
def _feature(feature: Feature) -> bytes:
    return _encoded(features=[details.feature(feature)])


@functools.cache
def _fitting(pattern: int) -> int:
    return sum(1 << number for number in rules.fitting_kinds(pattern))


@functools.lru_cache(maxsize=KEPT_VALUES)
def _space(x: int, y: int, pattern: int, rotations: int, kinds: int) -> bytes:
    """`rotations` and `kinds` have a bit for each."""
    position = pb.CarcassonnePosition()
    position.spaces.add(x=x, y=y).MergeFromString(_what_fits(pattern, rotations, kinds))
    return position.SerializeToString()


@functools.lru_cache(maxsize=KEPT_VALUES)
def _what_fits(pattern: int, rotations: int, kinds: int) -> bytes:
    # The enum's values for a city, a road and a field are those of a pattern.
    edges: list[Any] = [pattern >> 2 * side & 3 for side in range(4)]
    return pb.CarcassonneSpace(
        edges=edges,
        fitting_kinds=[kind.name for number, kind in enumerate(KINDS) if kinds >> number & 1],
        rotations=[rotation for rotation in range(4) if rotations >> rotation & 1],
    ).SerializeToString()
