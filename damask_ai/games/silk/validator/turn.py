"""Checks the dice, and a bump or a push that is under way."""

from damask_ai.fastcore.silk.position import TILE_ROOM, Direction, Figure, Kind, Phase, Position
from damask_ai.games.gamefile import range_words
from damask_ai.games.silk.moves import next_tile
from damask_ai.games.silk.notation import tile_name
from damask_ai.games.silk.raw import Violation
from damask_ai.games.silk.words import figure_words

_DICE_COUNTS = {Phase.DIE: (1, 2)} | dict.fromkeys((Phase.ROLL, Phase.ACT, Phase.BUMP, Phase.PUSH), (0, 1))


def check_fields(position: Position) -> None:
    """That the phase has its own fields, and no other's."""
    name = position.phase.name.lower()
    fewest, most = _DICE_COUNTS.get(position.phase, (0, 0))
    if not fewest <= len(position.dice) <= most:
        raise Violation(
            "dice", f"got {len(position.dice)}, but the phase {name} has {range_words(fewest, most)} unused"
        )
    for key, phase, value in (
        ("face", Phase.ACT, position.face),
        ("bumped", Phase.BUMP, position.bumped_figure),
        ("pushed", Phase.PUSH, position.bumped_worms),
    ):
        if value and position.phase != phase:
            raise Violation(key, f"it belongs to the phase {phase.name.lower()}, and the phase is {name}")
        if not value and position.phase == phase:
            raise Violation(key, f"it is required in the phase {name}")
    if position.stepped and position.phase != Phase.BUMP:
        raise Violation("stepped", f"it belongs to the phase bump, and the phase is {name}")


def check_bumps(position: Position) -> None:
    standing = {tile: figure for figure, tile in position.figures.items() if figure != position.bumped_figure}
    if position.bumped_figure:
        _check_chain(position, position.bumped_figure, standing)
    if position.bumped_worms:
        _check_push(position, standing.get(position.source))


def _bumps(figure: Figure | None, kind: Kind) -> bool:
    return figure is not None and (figure.kind + 1) % len(Kind) == kind


def _check_chain(position: Position, bumped: Figure, standing: dict[int, Figure]) -> None:
    def leads_to(tile: int, left: frozenset[int]) -> bool:
        """Whether the figures on `left` could each have bumped the next, and the last of them the one on `tile`."""
        if not left:
            return standing[tile].seat in (None, position.turn)
        earlier = left & {next_tile(position.size, tile, direction) for direction in Direction}
        return any(_bumps(standing.get(at), standing[tile].kind) and leads_to(at, left - {at}) for at in earlier)

    tile = position.figures[bumped]
    if not _bumps(standing.get(tile), bumped.kind):
        raise Violation("bumped", f"{figure_words(bumped)} is on {tile_name(tile)}, with no figure that can bump it")
    if tile not in position.stepped or not leads_to(tile, position.stepped - {tile}):
        rule = f"it must be the tiles of a chain of bumps that ends on {tile_name(tile)}"
        raise Violation("stepped", f"{rule}, and begins with the Ookami or a figure of seat {position.turn + 1}")


def _check_push(position: Position, figure: Figure | None) -> None:
    name = tile_name(position.source)
    if len(position.bumped_worms) > TILE_ROOM:
        raise Violation("pushed", f"got {len(position.bumped_worms)} worms, but a tile holds {TILE_ROOM}")
    if position.source in position.worms:
        raise Violation("pushed_from", f"all the worms leave {name} together, so none can be listed as on it")
    if figure.kind == Kind.OOKAMI if figure else position.source not in position.barren:
        raise Violation("pushed_from", f"{name} has not been grazed, and no shepherd or mastiff has entered it")
