"""The one way from a raw position to a state: it fills in the defaults, and checks all that the compiled rules rely on.

This file checks each field, `possibility` checks the pieces, and `beginning` checks the phases before the first turn.
"""

import functools
from typing import Final

from damask_ai.errors import quote
from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import GUILD, Loom, Options, Position, Seat
from damask_ai.fastcore.damask.rules import Phase
from damask_ai.fastcore.state import State
from damask_ai.games.damask import options as defaults
from damask_ai.games.damask import pieces
from damask_ai.games.damask.beginning import check_beginning
from damask_ai.games.damask.possibility import check_pieces
from damask_ai.games.damask.raw import GUILDS_TURN, Fashion, OutOfRange, RawLoom, RawPosition, RawSeat, Violation
from damask_ai.games.option import Option, length_complaint

GUILD_PHASES: Final = (Phase.START, Phase.GIVING, Phase.REFILL, Phase.TAX, Phase.OVER)
SOLO_PHASES: Final = (Phase.OPENING, Phase.GIVING)
PHASES_AFTER_TAKE: Final = (Phase.SECOND, Phase.EXTRA)
GUILD_KEYS: Final = ("looms", "mounted")
PHASE_OF_KEY: Final = {"offer": Phase.OPENING, "taxing": Phase.TAX, "reliefs": Phase.TAX}
STARTING_COINS: Final = Seat().coins


def checked_state(raw: RawPosition) -> State:
    """Raises a `Violation` for the first rule that the position breaks."""
    position = _position(raw)
    check_pieces(position)
    if position.phase <= Phase.OPENING:
        check_beginning(position, names_phase="phase" in raw)
    return State(rules.RULES, rules.pack(position))


def _position(raw: RawPosition) -> Position:
    seats = raw["seats"]
    options = _options(*map(raw.get, Options._fields))
    phase = raw.get("phase", Phase.START if "wheel" in raw else Phase.SETUP)
    _check_phase(raw, options, phase)
    turn = _turn(raw, options, phase)
    _check_blocks(seats, options)
    fashion = _fashion(raw.get("fashion", []), options, phase)
    season = _season(raw, options, phase)
    to_spoke, to_tax = _arm(raw, options, phase)
    supply = _supply(raw.get("supply", []), options, phase)
    taxing = _within("taxing", raw.get("taxing", max(turn, 0) + 1), 1, options.players) - 1
    reliefs = _within("reliefs", raw.get("reliefs", 0), 0, pieces.MAX_RELIEFS)
    return Position(
        options,
        phase,
        fashion,
        season,
        to_spoke,
        to_tax,
        raw.get("wheel", []),
        supply,
        turn,
        raw.get("damask_discards", []),
        raw.get("favour_discards", []),
        raw.get("offer"),
        taxing,
        reliefs,
        [_seat(seats.get(index, {}), index) for index in range(options.players)],
        _seat(seats.get(GUILD, {}), GUILD) if options.players == 1 else None,
    )


def _within(key: str, number: int, low: int, high: int, *, phase: int | None = None, seat: int | None = None) -> int:
    """`phase` is given if the range depends on it."""
    if not low <= number <= high:
        raise OutOfRange(key, number, low, high, "" if phase is None else f" in the phase {pieces.PHASES[phase]}", seat)
    return number


@functools.lru_cache(maxsize=256)
def _options(
    players: int | None,
    seasons: int | None,
    spokes: int | None,
    passes: int | None,
    deck: tuple[int, ...] | None,
    favour_mix: tuple[int, ...] | None,
) -> Options:
    players = _option(defaults.PLAYERS, players)
    return Options(
        players,
        _option(defaults.SEASONS, seasons),
        _option(defaults.SPOKES, spokes),
        _option(defaults.PASSES, defaults.default_passes(players) if passes is None else passes),
        defaults.STANDARD_DECK if deck is None else _deck(deck),
        defaults.STANDARD_MIX if favour_mix is None else _favour_mix(favour_mix),
    )


def _option(option: Option, number: int | None) -> int:
    return int(option.default) if number is None else _within(option.name, number, *option.bounds)


def _deck(damasks: tuple[int, ...]) -> frozenset[int]:
    deck: set[int] = set()
    for damask in damasks:
        if damask in deck:
            raise Violation("deck", f"{pieces.DAMASK_NAMES[damask]} is listed twice, and damasks are all different")
        deck.add(damask)
    if complaint := length_complaint(defaults.DECK, len(deck)):
        raise Violation("deck", complaint)
    return frozenset(deck)


def _favour_mix(favours: tuple[int, ...]) -> tuple[int, ...]:
    if pieces.HIDDEN in favours:
        raise Violation("favour-mix", pieces.HIDDEN_ONLY_IN_HANDS)
    if complaint := length_complaint(defaults.FAVOUR_MIX, len(favours)):
        raise Violation("favour-mix", complaint)
    return tuple(sorted(favours))


def _check_phase(raw: RawPosition, options: Options, phase: int) -> None:
    if options.players > 1 and phase in SOLO_PHASES:
        raise Violation("phase", f"only the solo game has the phase {pieces.PHASES[phase]}")
    if options.players == 1 and phase == Phase.DRAFT:
        raise Violation("phase", "the solo game has no draft")
    for key in ("fashion", "wheel", "supply"):
        if key not in raw and phase != Phase.SETUP:
            raise Violation(key, "the key is missing, and every phase but setup needs it")
    for key, only in PHASE_OF_KEY.items():
        if key in raw and phase != only:
            raise Violation(key, f"the key belongs only in the phase {pieces.PHASES[only]}")


def _turn(raw: RawPosition, options: Options, phase: int) -> int:
    turn = raw.get("turn", GUILDS_TURN if phase == Phase.GIVING else 1)
    if turn != GUILDS_TURN:
        if phase == Phase.GIVING:
            raise Violation("turn", "the phase give is always the Guild's turn")
        return _within("turn", turn, 1, options.players) - 1
    if options.players > 1:
        raise Violation("turn", "only the solo game has a Guild")
    if phase not in GUILD_PHASES:
        raise Violation("turn", f"the Guild has no turn in the phase {pieces.PHASES[phase]}")
    return GUILD


def _check_blocks(seats: dict[int, RawSeat], options: Options) -> None:
    for index, seat in seats.items():
        if index >= options.players:
            raise Violation("seat", f"got {index + 1}, but players is {options.players}", index)
        if index == GUILD:
            if options.players > 1:
                raise Violation("seat", "only the solo game has a Guild", GUILD)
            for key in seat:
                if key not in GUILD_KEYS:
                    raise Violation(key, "the Guild has only looms and mounted", GUILD)


def _season(raw: RawPosition, options: Options, phase: int) -> int:
    season = _within("season", raw.get("season", 1), 1, options.seasons)
    if season != options.seasons and phase == Phase.OVER:
        raise Violation("season", f"a game is over only in its last season, which is {options.seasons}")
    return season


def _arm(raw: RawPosition, options: Options, phase: int) -> tuple[int, int]:
    """The spokes to the next ornate one, and the ornate spokes to the tax."""
    fewest_spokes = 1 - pieces.LONGEST_RUN if phase in PHASES_AFTER_TAKE else 1
    fewest_passes = 0 if phase >= Phase.REFILL else 1
    most_passes = 0 if phase >= Phase.TAX else options.passes
    return (
        _within("to-spoke", raw.get("to_spoke", options.spokes), fewest_spokes, options.spokes, phase=phase),
        _within("to-tax", raw.get("to_tax", most_passes), fewest_passes, most_passes, phase=phase),
    )


def _fashion(fashion: Fashion, options: Options, phase: int) -> Fashion:
    if not fashion and phase == Phase.SETUP:
        return [(None, None)] * options.seasons
    if len(fashion) != options.seasons:
        raise Violation("fashion", f"got {len(fashion)} pairs, but the game has {options.seasons} seasons")
    for pair in fashion:
        if None in pair and phase != Phase.SETUP:
            raise Violation("fashion", "each season needs a colour and a pattern, as in `K shield, Y fleur`")
    return fashion


def _supply(supply: list[int | None], options: Options, phase: int) -> list[int | None]:
    slots = pieces.slot_count(options.players)
    if not supply and phase == Phase.SETUP:
        return [None] * slots
    if len(supply) != slots:
        raise Violation("supply", f"got {len(supply)} slots, but there are {slots}; write - for each empty one")
    return supply


def _seat(raw: RawSeat, index: int) -> Seat:
    coins = _within("coins", raw.get("coins", STARTING_COINS), 0, pieces.MAX_COINS, seat=index)
    due = _within("due", raw.get("due", 0), 0, pieces.MAX_DUE, seat=index)
    looms = [_loom(loom, index) for loom in raw.get("looms", ())]
    return Seat(coins, due, raw.get("overstock", []), looms, raw.get("favours", []), raw.get("mounted", []))


@functools.lru_cache(maxsize=2048)
def _loom(raw: RawLoom, seat: int) -> Loom:
    number, cubes = raw
    damask = pieces.DAMASKS[number]
    loom = Loom(number, cubes.count(damask.first), cubes.count(damask.second))
    if loom.first > pieces.FIRST_NEEDED or loom.second > pieces.SECOND_NEEDED or loom.first + loom.second < len(cubes):
        name, room = pieces.DAMASK_NAMES[number], pieces.cubes_text(pieces.cubes_lacking(Loom(number)))
        raise Violation("looms", f"{quote(pieces.cubes_text(cubes))} does not fit {name}, which takes {room}", seat)
    return loom
