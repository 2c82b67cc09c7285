"""Checks each field of a raw position by itself, and fills in the defaults."""

from collections.abc import Iterable, Sequence

from damask_ai.fastcore.silk.position import (
    OOKAMI,
    ROW,
    SIZES,
    WORMS,
    Figure,
    Kind,
    Marker,
    Phase,
    Position,
    Seat,
    Size,
)
from damask_ai.games.gamefile import range_words
from damask_ai.games.silk import moves
from damask_ai.games.silk.moves import Move, Verb
from damask_ai.games.silk.notation import place_name, write
from damask_ai.games.silk.raw import Place, RawPosition, Violation
from damask_ai.games.silk.words import marker_words

MOST_POINTS = 999


def ranged_position(raw: RawPosition) -> Position:
    """Each number is in its range and each piece is on the board, but they may not fit together."""
    players = raw.options.players
    size = SIZES[players]
    pastures = {tile_at(size, place, "pastures"): pasture for place, pasture in raw.pastures.items()}
    den, walls = _den(raw, size), _walls(raw, size)
    return Position(
        options=raw.options,
        pastures=pastures,
        den=den,
        barren=_tiles(size, raw.barren, "barren"),
        worms=_worms(raw, size),
        bumped_worms=tuple(sorted(_in_range("pushed", seat, 1, players) - 1 for seat in raw.pushed)),
        seats=tuple(_seat(raw, size, number) for number in range(1, players + 1)),
        figures=_figures(raw, size, den),
        west_walls=frozenset(wall.target for wall in walls if wall.verb == Verb.WEST_WALL),
        north_walls=frozenset(wall.target for wall in walls if wall.verb == Verb.NORTH_WALL),
        markers=_holders(raw),
        phase=_implied_phase(raw, size) if raw.phase is None else raw.phase,
        turn=0 if raw.turn is None else _in_range("turn", raw.turn, 1, players) - 1,
        round=1 if raw.round is None else _in_range("round", raw.round, 1, raw.options.round_limit),
        closer=None if raw.triggered_by is None else _in_range("triggered_by", raw.triggered_by, 1, players) - 1,
        dice=tuple(sorted((_in_range("dice", die, 1, 6) for die in raw.dice), reverse=True)),
        face=0 if raw.face is None else _in_range("face", raw.face, 1, 6),
        bumped_figure=(bumped := _bumped(raw)),
        stepped=_tiles(size, raw.stepped or _place_of_figure(raw, bumped), "stepped"),
        source=_source(raw, size),
    )


def tile_at(size: Size, place: Place, key: str, seat: int | None = None) -> int:
    column, row = place
    if not (1 <= column <= size.columns and 1 <= row <= size.rows):
        last = place_name((size.columns, size.rows))
        raise Violation(key, f"the board has no tile {place_name(place)}; it ends at {last}", seat, place)
    return ROW * (row - 1) + column - 1


def _in_range(key: str, number: int, low: int, high: int, seat: int | None = None) -> int:
    if not low <= number <= high:
        raise Violation(key, f"got {number}, but it must be {range_words(low, high)}", seat)
    return number


def _distinct(places: Iterable[Place], key: str, seat: int | None = None) -> set[Place]:
    seen: set[Place] = set()
    for place in places:
        if place in seen:
            raise Violation(key, f"{place_name(place)} is given twice", seat, place)
        seen.add(place)
    return seen


def _tiles(size: Size, places: Sequence[Place], key: str) -> frozenset[int]:
    return frozenset(tile_at(size, place, key) for place in _distinct(places, key))


def _den(raw: RawPosition, size: Size) -> int | None:
    if len(raw.dens) > 1:
        raise Violation("dens", f"there is one den, and it is on {place_name(raw.dens[0])}", place=raw.dens[1])
    return tile_at(size, raw.dens[0], "dens") if raw.dens else None


def _worms(raw: RawPosition, size: Size) -> dict[int, tuple[int, ...]]:
    herds: dict[int, list[int]] = {}
    for place, seat in raw.worms:
        if not 1 <= seat <= len(raw.seats):
            raise Violation("worms", f"got seat {seat}, but it must be 1 to {len(raw.seats)}", place=place)
        herds.setdefault(tile_at(size, place, "worms", seat), []).append(seat - 1)
    return {tile: tuple(sorted(herd)) for tile, herd in herds.items()}


def _seat(raw: RawPosition, size: Size, number: int) -> Seat:
    given = raw.seats[number - 1]
    points = raw.options.start_points if given.points is None else given.points
    captured = _in_range("captured", given.captured, 0, WORMS, number)
    used = captured + sum(seat == number for _, seat in raw.worms) + raw.pushed.count(number)
    if used > WORMS:
        raise Violation("worms", f"seat {number} has {used} worms on the board or captured, but owns {WORMS}", number)
    if given.supply not in (None, WORMS - used):
        rule = f"got {given.supply}, but {WORMS - used} of the seat's {WORMS} worms are not on the board or captured"
        raise Violation("supply", rule, number)
    nurseries = frozenset(_corner(size, place, number) for place in _distinct(given.nurseries, "nurseries", number))
    return Seat(_in_range("points", points, 0, MOST_POINTS, number), WORMS - used, captured, nurseries)


def _corner(size: Size, place: Place, seat: int) -> int:
    column, row = place
    if not 1 <= column <= ROW or (corner := ROW * (row - 1) + column - 1) not in moves.corners(size):
        rule = f"a nursery stands between two or four tiles, and {place_name(place, '+')} is no such corner"
        raise Violation("nurseries", rule, seat)
    return corner


def _figures(raw: RawPosition, size: Size, den: int | None) -> dict[Figure, int]:
    ookami = den if raw.ookami is None else tile_at(size, raw.ookami, "ookami")
    figures = {} if ookami is None else {OOKAMI: ookami}
    for seat, given in enumerate(raw.seats):
        for kind, place in ((Kind.SHEPHERD, given.shepherd), (Kind.MASTIFF, given.mastiff)):
            if place:
                figures[Figure(kind, seat)] = tile_at(size, place, kind.name.lower(), seat + 1)
    return figures


def _walls(raw: RawPosition, size: Size) -> set[Move]:
    walls: set[Move] = set()
    for place, side in raw.walls:
        tile = tile_at(size, place, "walls")
        if moves.faces_rim(size, tile, side):
            raise Violation(
                "walls", f"the {side.name.lower()} side of {place_name(place)} is the rim, which takes none"
            )
        if (wall := moves.wall_at(tile, side)) in walls:
            raise Violation("walls", f"{write(wall.code)} is given twice")
        walls.add(wall)
    return walls


def _holders(raw: RawPosition) -> dict[Marker, int]:
    holders: dict[Marker, int] = {}
    for seat, given in enumerate(raw.seats):
        for marker in given.markers:
            if marker in holders:
                raise Violation("markers", f"seat {holders[marker] + 1} already has {marker_words(marker)}", seat + 1)
            holders[marker] = seat
    return holders


def _implied_phase(raw: RawPosition, size: Size) -> Phase:
    signs = {
        Phase.SETUP: len(raw.pastures) < size.columns * size.rows and not (raw.worms or raw.dice),
        Phase.BUMP: raw.bumped,
        Phase.PUSH: raw.pushed,
        Phase.ACT: raw.face,
        Phase.DIE: raw.dice,
    }
    return next((phase for phase, sign in signs.items() if sign), Phase.HATCH)


def _bumped(raw: RawPosition) -> Figure | None:
    if raw.bumped is None:
        return None
    kind, seat = raw.bumped
    if kind == Kind.OOKAMI and not seat:
        return OOKAMI
    if kind == Kind.OOKAMI or not 1 <= seat <= len(raw.seats):
        raise Violation("bumped", f"a shepherd or a mastiff has a seat, 1 to {len(raw.seats)}, and the Ookami has none")
    return Figure(kind, seat - 1)


def _place_of_figure(raw: RawPosition, figure: Figure | None) -> list[Place]:
    """Empty if it is not on the board."""
    if figure is None:
        return []
    if figure.seat is None:
        return [raw.ookami] if raw.ookami else raw.dens
    place = raw.seats[figure.seat].shepherd if figure.kind == Kind.SHEPHERD else raw.seats[figure.seat].mastiff
    return [place] if place else []


def _source(raw: RawPosition, size: Size) -> int:
    if raw.pushed and not raw.pushed_from:
        raise Violation("pushed_from", "it is required: name the tile that the pushed worms are leaving")
    if raw.pushed_from and not raw.pushed:
        raise Violation("pushed", f"it is required: name the worms that are leaving {place_name(raw.pushed_from)}")
    return tile_at(size, raw.pushed_from, "pushed_from") if raw.pushed_from else 0
