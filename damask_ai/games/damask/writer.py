"""Writes a position as the keys of a Damask file, leaving out most of what has its default."""

import functools
from collections.abc import Iterable, Iterator

from damask_ai.fastcore.damask.position import GUILD, Loom, Options, Position, Seat
from damask_ai.fastcore.damask.rules import Phase
from damask_ai.games.damask import options as defaults
from damask_ai.games.damask import pieces

WHEEL_GROUP = 5
_SLOT_NAMES: dict[int | None, str] = dict([(None, "-"), *enumerate(pieces.DAMASK_NAMES)])


def write_position(position: Position) -> str:
    lines = [_options_text(position.options)]
    if position.fashion[0][0] is not None:
        lines += _table_lines(position)
    if position.phase != Phase.SETUP:
        for number, seat in enumerate(position.seats, 1):
            lines += [f"\nseat: {number}\ncoins: {seat.coins}", *_seat_lines(seat)]
        if position.guild:
            lines += ["\nseat: guild", *_seat_lines(position.guild)]
    return "\n".join([*lines, ""])


def damasks_text(damasks: Iterable[int | None]) -> str:
    return ", ".join(map(_SLOT_NAMES.__getitem__, damasks))


def favours_text(favours: Iterable[int]) -> str:
    return ", ".join(map(pieces.FAVOURS.__getitem__, favours))


@functools.cache
def fashion_text(colour: int | None, pattern: int | None) -> str:
    return f"{'-' if colour is None else pieces.COLOURS[colour]} {'-' if pattern is None else pieces.PATTERNS[pattern]}"


@functools.lru_cache(maxsize=64)
def _options_text(options: Options) -> str:
    return "\n".join(_option_lines(options))


def _option_lines(options: Options) -> Iterator[str]:
    yield f"players: {options.players}"
    if options.seasons != int(defaults.SEASONS.default):
        yield f"seasons: {options.seasons}"
    if options.spokes != int(defaults.SPOKES.default):
        yield f"spokes: {options.spokes}"
    if options.passes != defaults.default_passes(options.players):
        yield f"passes: {options.passes}"
    if options.deck != defaults.STANDARD_DECK:
        yield f"deck: {'all' if options.deck == defaults.EVERY_DAMASK else damasks_text(sorted(options.deck))}"
    if options.favour_mix != defaults.STANDARD_MIX:
        yield f"favour-mix: {favours_text(options.favour_mix)}"


def _table_lines(position: Position) -> Iterator[str]:
    wheel = pieces.cubes_text(position.wheel)
    groups = [wheel[start : start + WHEEL_GROUP] for start in range(0, len(wheel), WHEEL_GROUP)]
    yield f"phase: {pieces.PHASES[position.phase]}"
    yield f"fashion: {', '.join([fashion_text(*pair) for pair in position.fashion])}"
    yield f"season: {position.season}"
    yield f"to-spoke: {position.to_spoke}"
    yield f"to-tax: {position.to_tax}"
    yield f"wheel: {' '.join(groups) or '-'}"
    yield f"supply: {damasks_text(position.supply)}"
    yield f"turn: {'guild' if position.turn == GUILD else position.turn + 1}"
    if position.damask_discards:
        yield f"damask-discards: {damasks_text(position.damask_discards)}"
    if position.favour_discards:
        yield f"favour-discards: {favours_text(position.favour_discards)}"
    if position.offer is not None:
        yield f"offer: {pieces.DAMASK_NAMES[position.offer]}"
    if position.phase == Phase.TAX:
        yield f"taxing: {position.taxing + 1}"
        yield f"reliefs: {position.reliefs}"


def _seat_lines(seat: Seat) -> Iterator[str]:
    if seat.due:
        yield f"due: {seat.due}"
    if seat.overstock:
        yield f"overstock: {pieces.cubes_text(seat.overstock)}"
    if seat.looms:
        yield f"looms: {', '.join(map(_loom_text, seat.looms))}"
    if seat.favours:
        yield f"favours: {favours_text(seat.favours)}"
    if seat.mounted:
        yield f"mounted: {damasks_text(seat.mounted)}"


@functools.cache
def _loom_text(loom: Loom) -> str:
    return f"{pieces.DAMASK_NAMES[loom.damask]} {pieces.cubes_text(pieces.cubes_on(loom))}".rstrip()
