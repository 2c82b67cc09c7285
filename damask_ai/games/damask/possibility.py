"""Refuses a position that cannot be. The compiled rules rely on every check here."""

from collections import Counter
from collections.abc import Iterator

from damask_ai.fastcore.damask.position import GUILD, Loom, Position, Seat
from damask_ai.fastcore.damask.rules import Phase
from damask_ai.games.damask import pieces
from damask_ai.games.damask.blocks import Blocks

# Pieces, with the key and the seat that hold them.
Holding = tuple[str, int | None, list[int]]


def check_possible(position: Position, blocks: Blocks) -> None:
    _check_fashion(position, blocks)
    for index, seat in enumerate(position.seats):
        _check_seat(position, blocks, index, seat)
    if position.guild:
        _check_guild(position, blocks, position.guild)
    _check_cubes(position, blocks)
    _check_damasks(position, blocks)
    _check_favours(position, blocks)
    if position.phase <= Phase.OPENING:
        _check_beginning(position, blocks)


def _seats(position: Position) -> list[tuple[int, Seat]]:
    return [*enumerate(position.seats), *([(GUILD, position.guild)] if position.guild else [])]


def _check_fashion(position: Position, blocks: Blocks) -> None:
    for row, names in zip(zip(*position.fashion, strict=True), (pieces.COLOUR_WORDS, pieces.PATTERNS), strict=True):
        for tile in row:
            if tile is not None and row.count(tile) > 1:
                raise blocks.error("fashion", f"there is only one {names[tile]} tile")


def _check_seat(position: Position, blocks: Blocks, index: int, seat: Seat) -> None:
    held, most = len(seat.favours), pieces.HAND_LIMIT + pieces.MAX_DUE
    if len(seat.looms) > pieces.MAX_LOOMS:
        raise blocks.error("looms", f"got {len(seat.looms)}, at most {pieces.MAX_LOOMS} allowed", index)
    if held + seat.due > most:
        key = "favours" if held > most else "due"
        raise blocks.error(key, f"{held} favours held and {seat.due} due, at most {most} allowed in all", index)
    if position.phase == Phase.OVER and seat.due:
        raise blocks.error("due", "no favour is due once the game is over", index)
    if position.phase == Phase.OVER and held > pieces.HAND_LIMIT:
        raise blocks.error("favours", f"no seat ends the game with more than {pieces.HAND_LIMIT}", index)


def _check_guild(position: Position, blocks: Blocks, guild: Seat) -> None:
    if len(guild.looms) > 1:
        raise blocks.error("looms", "the Guild has at most one loom", GUILD)
    if guild.looms and position.phase == Phase.GIVING:
        raise blocks.error("looms", "the Guild is given a damask only when it has no loom", GUILD)
    if guild.looms and not pieces.cubes_lacking(guild.looms[0]):
        raise blocks.error("looms", "the Guild mounts a full loom at once", GUILD)


def _cube_holdings(position: Position) -> Iterator[Holding]:
    yield "wheel", None, position.wheel
    for index, seat in _seats(position):
        yield "overstock", index, seat.overstock
        yield "looms", index, [cube for loom in seat.looms for cube in pieces.cubes_on(loom)]


def _check_cubes(position: Position, blocks: Blocks) -> None:
    if len(position.wheel) > pieces.FULL_WHEEL:
        raise blocks.error("wheel", f"got {len(position.wheel)} cubes, at most {pieces.FULL_WHEEL} allowed")
    counts = [0] * len(pieces.COLOURS)
    for key, seat, cubes in _cube_holdings(position):
        for colour in cubes:
            counts[colour] += 1
            if counts[colour] > pieces.CUBES_OF_A_COLOUR:
                reason = f"the game has only {pieces.CUBES_OF_A_COLOUR} {pieces.COLOUR_WORDS[colour]} cubes"
                raise blocks.error(key, f"{reason}, and the position has more", seat)


def _damask_holdings(position: Position) -> Iterator[Holding]:
    yield "supply", None, [damask for damask in position.supply if damask is not None]
    yield "offer", None, [] if position.offer is None else [position.offer]
    yield "damask-discards", None, position.damask_discards
    for index, seat in _seats(position):
        yield "looms", index, [loom.damask for loom in seat.looms]
        yield "mounted", index, seat.mounted


def _check_damasks(position: Position, blocks: Blocks) -> None:
    places: dict[int, str] = {}
    for key, seat, damasks in _damask_holdings(position):
        for damask in damasks:
            name = pieces.DAMASK_NAMES[damask]
            if damask not in position.options.deck:
                raise blocks.error(key, f"{name} is not in the deck; `deck: all` allows every damask", seat)
            if damask in places:
                raise blocks.error(key, f"there is only one {name}, and it is also in {places[damask]}", seat)
            places[damask] = key if seat is None else f"{key} of {'the Guild' if seat == GUILD else f'seat {seat + 1}'}"


def _check_favours(position: Position, blocks: Blocks) -> None:
    mix = position.options.favour_mix
    holdings: list[Holding] = [("favour-discards", None, position.favour_discards)]
    holdings += [("favours", index, seat.favours) for index, seat in enumerate(position.seats)]
    counts: Counter[int] = Counter()
    total = 0
    for key, seat, favours in holdings:
        for kind in favours:
            counts[kind] += 1
            total += 1
            if kind != pieces.HIDDEN and counts[kind] > mix.count(kind):
                reason = f"the game has {mix.count(kind)} of the favour {pieces.FAVOURS[kind]}"
                raise blocks.error(key, f"{reason}, and the position has more", seat)
            if total > len(mix):
                raise blocks.error(key, f"the game has {len(mix)} favours, and the position has more", seat)


def _check_beginning(position: Position, blocks: Blocks) -> None:
    """The setup, the draft and the opening must be ones that a game reaches."""
    for key, seat, holds, rule in _beginning_rules(position):
        if not holds:
            hint = "" if "phase" in blocks.table else " (a file with no wheel is in setup)"
            raise blocks.error(key, f"in the phase {pieces.PHASES[position.phase]}{hint}, {rule}", seat)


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
        yield (
            "wheel",
            None,
            len(position.wheel) == pieces.FULL_WHEEL,
            f"the wheel has {pieces.FULL_WHEEL} cubes",
        )
        yield (
            "supply",
            None,
            position.supply.count(None) == gaps,
            f"{gaps} of the slots are empty at this turn",
        )
    for index, seat in _seats(position):
        yield "coins", index, seat.coins == Seat().coins, f"each seat has {Seat().coins} coins"
        for key, held in (("due", seat.due), ("overstock", seat.overstock), ("favours", seat.favours)):
            yield key, index, not held, "no seat has any"
        yield "mounted", index, not seat.mounted, "nothing has been mounted"
        yield "looms", index, all(loom == Loom(loom.damask) for loom in seat.looms), "no cube is on a loom"
        if phase != Phase.OPENING or index == GUILD:
            drafted = int(phase == Phase.DRAFT and index > position.turn)
            yield (
                "looms",
                index,
                len(seat.looms) == drafted,
                f"it has {'one loom' if drafted else 'no loom yet'}",
            )


def _setup_rules(position: Position) -> Iterator[tuple[str, int | None, bool, str]]:
    tiles = [tile is not None for row in zip(*position.fashion, strict=True) for tile in row]
    slots = [damask is not None for damask in position.supply]
    yield (
        "fashion",
        None,
        tiles == sorted(tiles, reverse=True),
        "the colours are drawn in order, then the patterns",
    )
    yield "wheel", None, all(tiles) or not position.wheel, "the cubes come after the fashion"
    yield (
        "supply",
        None,
        len(position.wheel) == pieces.FULL_WHEEL or not any(slots),
        "damasks come after the wheel",
    )
    yield "supply", None, slots == sorted(slots, reverse=True), "the slots are filled in order"
