"""The validator's rules for the setup, the draft and the opening, which must be ones that a game reaches."""

from collections.abc import Iterator

from damask_ai.fastcore.damask.position import GUILD, Loom, Position, Seat
from damask_ai.fastcore.damask.rules import Phase
from damask_ai.games.damask import pieces
from damask_ai.games.damask.raw import Violation


def check_beginning(position: Position, *, names_phase: bool) -> None:
    for key, seat, holds, rule in _beginning_rules(position):
        if not holds:
            hint = "" if names_phase else " (a file with no wheel is in setup)"
            raise Violation(key, f"in the phase {pieces.PHASES[position.phase]}{hint}, {rule}", seat)


def _beginning_rules(position: Position) -> Iterator[tuple[str, int | None, bool, str]]:
    options, phase = position.options, position.phase
    yield "season", None, position.season == 1, "the season is 1"
    yield "to-spoke", None, position.to_spoke == options.spokes, "the arm has not moved"
    yield "to-tax", None, position.to_tax == options.passes, "the arm has not moved"
    yield "damask-discards", None, not position.damask_discards, "nothing has been discarded"
    yield "favour-discards", None, not position.favour_discards, "nothing has been discarded"
    yield "turn", None, phase == Phase.DRAFT or position.turn == 0, "the turn is 1"
    if phase == Phase.SETUP:
        yield from _setup_rules(position)
    else:
        gaps = options.players - 1 - position.turn
        yield ("wheel", None, len(position.wheel) == pieces.FULL_WHEEL, f"the wheel has {pieces.FULL_WHEEL} cubes")
        yield ("supply", None, position.supply.count(None) == gaps, f"{gaps} of the slots are empty at this turn")
    for index, seat in [*enumerate(position.seats), *([(GUILD, position.guild)] if position.guild else [])]:
        yield "coins", index, seat.coins == Seat().coins, f"each seat has {Seat().coins} coins"
        for key, held in (("due", seat.due), ("overstock", seat.overstock), ("favours", seat.favours)):
            yield key, index, not held, "no seat has any"
        yield "mounted", index, not seat.mounted, "nothing has been mounted"
        yield "looms", index, all(loom == Loom(loom.damask) for loom in seat.looms), "no cube is on a loom"
        if phase != Phase.OPENING or index == GUILD:
            drafted = int(phase == Phase.DRAFT and index > position.turn)
            yield ("looms", index, len(seat.looms) == drafted, f"it has {'one loom' if drafted else 'no loom yet'}")


def _setup_rules(position: Position) -> Iterator[tuple[str, int | None, bool, str]]:
    tiles = [tile is not None for row in zip(*position.fashion, strict=True) for tile in row]
    slots = [damask is not None for damask in position.supply]
    yield ("fashion", None, tiles == sorted(tiles, reverse=True), "the colours are drawn in order, then the patterns")
    yield "wheel", None, all(tiles) or not position.wheel, "the cubes come after the fashion"
    yield ("supply", None, len(position.wheel) == pieces.FULL_WHEEL or not any(slots), "damasks come after the wheel")
    yield "supply", None, slots == sorted(slots, reverse=True), "the slots are filled in order"
