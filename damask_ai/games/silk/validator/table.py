"""Checks that the tiles, the worms, the figures and the buildings fit together."""

from collections import Counter

from damask_ai.fastcore.silk.position import (
    NURSERIES,
    PASTURE_COPIES,
    ROW,
    TILE_ROOM,
    Figure,
    Kind,
    Pasture,
    Phase,
    Position,
)
from damask_ai.games.silk import moves
from damask_ai.games.silk.moves import Move, Verb, are_too_close, place_of
from damask_ai.games.silk.notation import corner_name, tile_name, write
from damask_ai.games.silk.raw import Violation
from damask_ai.games.silk.words import figure_words


def check_tiles(position: Position) -> None:
    pastures, den, tiles = position.pastures, position.den, moves.tiles(position.size)
    if den is None and pastures:
        raise Violation("dens", "one tile must be the den, which is laid first")
    if den is not None and pastures.get(den) != Pasture.NORMAL:
        raise Violation("pastures", "the den is normal pasture", place=place_of(den))
    for pasture, count in Counter(pasture for tile, pasture in pastures.items() if tile != den).items():
        if count > PASTURE_COPIES[pasture]:
            besides = " besides the den" if pasture == Pasture.NORMAL else ""
            rule = f"{count} tiles are {pasture.name.lower()}, but the game has {PASTURE_COPIES[pasture]}{besides}"
            raise Violation("pastures", rule)
    gap = next((tile for tile in tiles if tile not in pastures), None)
    if gap is None:
        if position.phase == Phase.SETUP:
            raise Violation("phase", "every tile is laid, so the set-up is over")
    elif position.phase != Phase.SETUP or any(tile > gap and tile != den for tile in pastures):
        rule = f"{tile_name(gap)} has no pasture; the tiles are laid row by row, and all before play begins"
        raise Violation("pastures", rule, place=place_of(gap))


def check_pieces(position: Position) -> None:
    _check_figures(position)
    _check_worms(position)
    _check_nurseries(position)
    _check_walls(position)


def _blaming(figure: Figure, rule: str) -> Violation:
    return Violation(figure.kind.name.lower(), rule, None if figure.seat is None else figure.seat + 1)


def _check_figures(position: Position) -> None:
    for seat in range(len(position.seats) if position.phase >= Phase.HATCH else 0):
        for figure in (Figure(Kind.SHEPHERD, seat), Figure(Kind.MASTIFF, seat)):
            if figure not in position.figures:
                rule = f"it is required that {figure_words(figure)} is placed, unless the phase is setup, flock or camp"
                raise _blaming(figure, rule)
    standing: dict[int, Figure] = {}
    for figure, tile in position.figures.items():
        if figure != position.bumped_figure and (other := standing.setdefault(tile, figure)) != figure:
            raise _blaming(figure, f"{figure_words(other)} is on {tile_name(tile)}, and a tile holds one figure")


def _check_worms(position: Position) -> None:
    standing = {tile: figure for figure, tile in position.figures.items()}
    for tile, herd in position.worms.items():
        if len(herd) > TILE_ROOM:
            rule = f"{tile_name(tile)} has {len(herd)} worms, but a tile holds {TILE_ROOM}"
        elif tile in standing:
            rule = f"{figure_words(standing[tile])} is on {tile_name(tile)}, so no worm can be"
        else:
            continue
        raise Violation("worms", rule, herd[-1] + 1, place_of(tile))


def _check_nurseries(position: Position) -> None:
    built: list[int] = []
    for number, seat in enumerate(position.seats, 1):
        if not (position.phase >= Phase.HATCH) <= len(seat.nurseries) <= NURSERIES:
            rule = f"seat {number} has {len(seat.nurseries)} nurseries, but a seat in play has 1 to {NURSERIES}"
            raise Violation("nurseries", rule, number)
        for corner in sorted(seat.nurseries):
            if near := [other for other in built if are_too_close(corner, other)]:
                rule = f"{corner_name(corner)} is less than two sides from the nursery at {corner_name(near[0])}"
                raise Violation("nurseries", rule, number)
            built.append(corner)


def _check_walls(position: Position) -> None:
    loose = moves.built_walls(position)
    if position.walls_left < 0:
        raise Violation("walls", f"got {len(loose)}, but a game for {len(position.seats)} has {position.size.walls}")
    reached = {corner for seat in position.seats for corner in seat.nurseries}
    while joined := [wall for wall in loose if reached & _ends(wall)]:
        reached.update(*map(_ends, joined))
        loose = [wall for wall in loose if wall not in joined]
    if loose:
        raise Violation("walls", f"{write(loose[0].code)} has no nursery at an end, and no walls join it to one")


def _ends(wall: Move) -> set[int]:
    return {wall.target, wall.target + (ROW if wall.verb == Verb.WEST_WALL else 1)}
