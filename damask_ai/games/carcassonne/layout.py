"""Where things lie on a tile of 100 by 100, and the lines of text that both pictures share."""

from collections.abc import Iterable

from damask_ai.fastcore.carcassonne.position import Piece, Position
from damask_ai.fastcore.carcassonne.tiles import Kind, Segment, Terrain
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.carcassonne.words import PIECE_WORDS, goods_words
from damask_ai.games.wording import counted, listed, result_words

Point = tuple[int, int]
CENTRE = (50, 50)

# Each way for a city or road to meet the sides, in one of its rotations.
END, BEND, THROUGH, THREE, FOUR = (0,), (0, 3), (0, 2), (0, 1, 3), (0, 1, 2, 3)
_CITY_ANCHORS = {END: (50, 13), BEND: (25, 25), THROUGH: CENTRE, THREE: (50, 40), FOUR: (50, 72)}
_CITY_MARKS = {BEND: (58, 13), THROUGH: (50, 15), THREE: (22, 22), FOUR: (50, 34)}
_ROAD_ANCHORS = {END: (50, 17), BEND: (37, 37), THROUGH: (50, 26)}
_INNS = {END: (30, 32), BEND: (68, 14), THROUGH: (72, 62)}
_INNER_FIELDS = {"TB3": (50, 70), "TB4": (50, 70), "TB6": (59, 59)}


def turned(point: Point, turns: int) -> Point:
    x, y = point
    for _ in range(turns % 4):
        x, y = 100 - y, x
    return x, y


def shape_of(segment: Segment) -> tuple[tuple[int, ...], int]:
    """The shape of a city or road, and how far it is turned."""
    return next(
        (shape, turns)
        for shape in (END, BEND, THROUGH, THREE, FOUR)
        for turns in range(4)
        if {(side + turns) % 4 for side in shape} == set(segment.reach)
    )


def anchor(kind: Kind, index: int, rotation: int) -> Point:
    """Where a piece stands on a segment."""
    segment = kind.segments[index]
    if segment.terrain == Terrain.CLOISTER:
        return turned((62, 62), rotation)
    if segment.terrain == Terrain.FIELD:
        return turned(_field_anchor(segment.reach) if segment.reach else _INNER_FIELDS.get(kind.name, CENTRE), rotation)
    shape, turns = shape_of(segment)
    return turned((_CITY_ANCHORS if segment.terrain == Terrain.CITY else _ROAD_ANCHORS)[shape], turns + rotation)


def mark_anchor(segment: Segment, rotation: int) -> Point:
    shape, turns = shape_of(segment)
    return turned((_CITY_MARKS if segment.terrain == Terrain.CITY else _INNS)[shape], turns + rotation)


def _field_anchor(halves: tuple[int, ...]) -> Point:
    for side in range(4):
        if 2 * side in halves and (2 * side - 1) % 8 in halves:
            return turned((17, 17), side)
    for side in range(4):
        if 2 * side in halves and 2 * side + 1 in halves:
            return turned((50, 14), side)
    return turned((69 if halves[0] % 2 else 31, 11), halves[0] // 2)


def extent(cells: Iterable[Point]) -> tuple[range, range]:
    """The columns and the rows that hold some cells."""
    xs, ys = zip(*cells, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def status(state: State, position: Position) -> str:
    if state.mover == NO_MOVER:
        return f"The game is over: {result_words(state)}."
    seat, bag = f"Seat {position.seat + 1}", f"The bag has {counted(sum(position.bag), 'tile')}."
    if position.awaits_piece:
        tile = position.tiles[-1]
        return f"{seat} may put a piece on tile {tile.kind.name} at {tile.x} {tile.y}. {bag}"
    second = " for its builder" * position.is_second_tile
    if position.drawn:
        return f"{seat} is to place tile {position.drawn.name}{second}. {bag}"
    return f"{seat} is to draw a tile{second}. {bag}"


def seat_lines(state: State, position: Position) -> list[str]:
    lines = []
    for number, (seat, score) in enumerate(zip(position.seats, state.standing()[0], strict=True), 1):
        points = counted(seat.points, "point") + f" ({score} if it ended now)" * (score != seat.points)
        supply = [counted(seat.supply[Piece.FOLLOWER], "follower")]
        supply += [PIECE_WORDS[piece] for piece, count in seat.supply.items() if count and piece != Piece.FOLLOWER]
        parts = [
            counted(score, "point") if state.mover == NO_MOVER else points,
            listed(supply),
            goods_words(seat.goods),
        ]
        lines.append(f"Seat {number}: {'; '.join(filter(None, parts))}")
    return lines
