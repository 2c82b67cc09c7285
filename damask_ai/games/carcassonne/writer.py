"""A state as the keys of a game file. A key with its default is left out, so a game's start has only its options."""

from collections.abc import Iterator

from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.carcassonne.position import BIG_SLOT, Position
from damask_ai.fastcore.carcassonne.tiles import GOODS
from damask_ai.fastcore.state import State
from damask_ai.games.carcassonne.options import write_options
from damask_ai.games.carcassonne.raw import POINTS_KEYS
from damask_ai.games.carcassonne.table import discards, phase_of

TILES_PER_LINE = 6


def write_position(state: State) -> str:
    position = rules.unpack(state.data)
    lines = [f"{key}: {value}" for key, value in write_options(position.options).items()]
    if state.data != rules.start(position.options):
        lines += _table(position)
    for seat in range(len(position.seats)):
        if block := [f"{key}: {value}" for key, value in _seat(position, seat).items() if value]:
            lines += ["", f"seat: {seat + 1}", *block]
    return "".join(f"{line}\n" for line in lines)


def _table(position: Position) -> Iterator[str]:
    yield from (f"turn: {position.seat + 1}", f"phase: {phase_of(position)}")
    if position.drawn:
        yield f"drawn: {position.drawn.name}"
    if position.is_second_tile:
        yield "second-tile: yes"
    tiles = [f"{tile.kind.name} {tile.x} {tile.y} r{tile.rotation}" for tile in position.tiles]
    for first in range(0, len(tiles), TILES_PER_LINE):
        yield f"tiles: {', '.join(tiles[first : first + TILES_PER_LINE])}"
    if names := discards(position):
        yield f"discards: {', '.join(names)}"


def _seat(position: Position, number: int) -> dict[str, object]:
    seat = position.seats[number]
    pieces: list[str] = []
    for standing, slot in zip(position.pieces, position.slots, strict=True):
        if standing.seat == number:
            x, y, spot = standing.part
            pieces += ["-"] * (slot - len(pieces) if slot < BIG_SLOT else 0)
            pieces.append(f"{standing.piece.name.lower()} {spot} at {x} {y}")
    return {
        "points": seat.points,
        **{key: seat.paid[terrain] for terrain, key in POINTS_KEYS.items()},
        **dict(zip(GOODS, seat.goods, strict=True)),
        "pieces": ", ".join(pieces),
    }
