"""Checks a position from before the first turn, when the pieces on the board tell whose turn it is."""

from collections.abc import Iterator, Sequence

from damask_ai.fastcore.silk.position import OOKAMI, ROW, TILE_ROOM, WORMS, Pasture, Phase, Position
from damask_ai.games.silk import moves
from damask_ai.games.silk.notation import corner_name, tile_name
from damask_ai.games.silk.raw import Violation

FLOCK_ROUNDS = (2, 2, 2, 1)
"""The worms that a seat places in each of its turns."""
CAMP_PIECES = 3


def checked(position: Position, given_turn: int | None) -> Position:
    """The position with the turn that its pieces imply."""
    for key, seat in _early_fields(position):
        raise Violation(key, f"it cannot be so in the phase {position.phase.name.lower()}", seat)
    _check_first_worms(position)
    seats = range(len(position.seats))
    worms = [WORMS - seat.supply for seat in position.seats]
    if position.phase == Phase.CAMP:
        turn = _camp_turn(position, worms)
    else:
        order = [seat for count in FLOCK_ROUNDS for seat in seats for _ in range(count)]
        turn = _next_in(order, worms, "worms", "the seats place two worms in turn, and then their seventh alone")
    if given_turn not in (None, turn + 1):
        raise Violation("turn", f"got {given_turn}, but by the pieces that are placed it is seat {turn + 1}'s")
    return position._replace(turn=turn)


def _early_fields(position: Position) -> Iterator[tuple[str, int | None]]:
    """The key and the seat of each field that has changed sooner than it can."""
    changed = {
        "barren": position.barren,
        "walls": position.west_walls or position.north_walls,
        "ookami": position.figures.get(OOKAMI) != position.den,
        "round": position.round > 1,
        "triggered_by": position.closer is not None,
    }
    yield from ((key, None) for key, has_changed in changed.items() if has_changed)
    for index, seat in enumerate(position.seats):
        figures = [figure for figure in position.figures if figure.seat == index]
        changed = {
            "points": seat.points != position.options.start_points,
            "captured": seat.captured,
            "markers": index in position.markers.values(),
            "worms": position.phase == Phase.SETUP and seat.supply < WORMS,
            "nurseries": len(seat.nurseries) > (position.phase == Phase.CAMP),
            **{figure.kind.name.lower(): position.phase < Phase.CAMP for figure in figures},
        }
        yield from ((key, index + 1) for key, has_changed in changed.items() if has_changed)


def _check_first_worms(position: Position) -> None:
    dry = [tile for tile, pasture in position.pastures.items() if pasture == Pasture.DRY]
    dry_is_full = all(len(position.worms.get(tile, ())) >= TILE_ROOM for tile in dry)
    for tile, herd in position.worms.items():
        if position.pastures[tile] > (Pasture.NORMAL if dry_is_full else Pasture.DRY):
            rule = f"{tile_name(tile)} is {position.pastures[tile].name.lower()}, but the first worms go on dry pasture"
            rule += ", and on normal pasture only once the dry is full"
            raise Violation("worms", rule, herd[0] + 1, moves.place_of(tile))


def _camp_turn(position: Position, worms: Sequence[int]) -> int:
    pieces = []
    for index, seat in enumerate(position.seats):
        if worms[index] != sum(FLOCK_ROUNDS):
            rule = f"seat {index + 1} has {worms[index]} on the board, but has {sum(FLOCK_ROUNDS)} in the phase camp"
            raise Violation("worms", rule, index + 1)
        for corner in seat.nurseries:
            _check_first_nursery(position, index, corner)
        pieces.append(len(seat.nurseries) + sum(figure.seat == index for figure in position.figures))
    order = [*reversed(range(len(pieces)))] * CAMP_PIECES
    return _next_in(order, pieces, "phase", "the seats place one figure or nursery in turn, the last seat first")


def _check_first_nursery(position: Position, seat: int, corner: int) -> None:
    flock = [tile for tile, herd in position.worms.items() if seat in herd]
    beside = {tile + offset for tile in flock for offset in (0, 1, ROW, ROW + 1)} & set(moves.corners(position.size))
    others = [each for index, other in enumerate(position.seats) if index != seat for each in other.nurseries]
    if corner not in beside and not all(any(moves.are_too_close(site, other) for other in others) for site in beside):
        raise Violation("nurseries", f"{corner_name(corner)} touches no tile with a worm of the seat", seat + 1)


def _next_in(order: Sequence[int], counts: Sequence[int], key: str, rule: str) -> int:
    """Who places the next piece. `order` has the seat of each piece, and `counts` each seat's pieces so far."""
    placed = sum(counts)
    if any(order[:placed].count(seat) != count for seat, count in enumerate(counts)):
        raise Violation(key, f"the seats have placed {', '.join(map(str, counts))}, but {rule}")
    if placed == len(order):
        raise Violation("phase", "all the pieces of this phase are placed, so it is over")
    return order[placed]
