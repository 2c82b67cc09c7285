"""What happened: the moves, and the Guild's turns, taxes and seasons that followed them.

`DamaskEvent` in damask.proto lists the kinds and their details, in which a piece is its number plus 1. Events and
details that recur are made once and shared, so nothing may change them.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Position
from damask_ai.fastcore.damask.rules import Kind, Phase, Step
from damask_ai.fastcore.state import CHANCE_MOVER, State
from damask_ai.games.damask import pieces, words
from damask_ai.games.damask.moves import NAMES_A_DAMASK, Move, decode
from damask_ai.games.damask.words import cube_words, damask_words, favour_words, tile_word
from damask_ai.games.event import Event
from damask_ai.games.wording import capitalised, counted, listed, result_words

_DRAWN_TOGETHER: Final = frozenset((Kind.CUBE, Kind.FASHION))
_NOT_PHRASED: Final = _DRAWN_TOGETHER | {Kind.PAY, Kind.FAVOUR}
_ALWAYS_FOLLOWED: Final = frozenset((Kind.PAY, Kind.END, Kind.GIVE))
_FIXED_KINDS: Final = {
    Kind.DRAW: "damask_drawn",
    Kind.KEEP: "damask_kept",
    Kind.GIVE: "damask_given",
    Kind.DAMASK: "damask_revealed",
    Kind.REFRESH: "supply_refreshed",
    Kind.SWAP: "favours_swapped",
    Kind.DISCARD: "favour_discarded",
    Kind.RELIEF: "tax_relieved",
    Kind.PASS: "take_passed",
    Kind.END: "turn_ended",
}
_DAMASKS: Final = tuple({name: part + 1 for name, part in damask._asdict().items()} for damask in pieces.DAMASKS)
_SPOKE: Final = Event("The arm reaches an ornate spoke", "spoke_reached", details={"brings_tax": False})
_LAST_SPOKE: Final = Event(f"{_SPOKE.words}, which brings the tax", _SPOKE.kind, details={"brings_tax": True})


def events(states: Sequence[State], codes: Sequence[int]) -> list[Event]:
    told: list[Event] = []
    start, kinds = 0, [decode(code).kind for code in codes]
    for index, kind in enumerate(kinds):
        state, end = states[index], index + 1
        steps = rules.trace(state.data, codes[index])
        sequel = list(_sequel(kind, steps, state, states[end])) if len(steps) > 1 or kind in _ALWAYS_FOLLOWED else []
        if sequel or end == len(kinds) or not ((kind in _DRAWN_TOGETHER and kind == kinds[end]) or kind == Kind.PLACE):
            if kinds[start] in _NOT_PHRASED:
                told += _told_apart(states[start], codes[start:end])
            elif start == index and kind in _FIXED_KINDS:
                told.append(_fixed(decode(codes[index]), state.mover))
            else:
                told += itertools.starmap(_deed, words.deeds(states[start:end], codes[start:end]))
            told += sequel
            start = end
    return told


def _enums(numbers: Iterable[int]) -> list[int]:
    return [piece + 1 for piece in numbers]


def _sentence(phrase: str, mover: int) -> str:
    said = phrase.format(s="s", es="es")
    return capitalised(said) if mover == CHANCE_MOVER else f"Seat {mover + 1} {said}"


def _deed(state: State, move: Move, placed: list[int]) -> Event:
    kind, seat = move.kind, state.mover
    if kind in _FIXED_KINDS:
        return _fixed(move, seat)
    said = _sentence(words.phrase(state, move, placed), seat)
    if kind == Kind.TAKE:
        take = (state.data, move.subject, move.anticlockwise)
        run = {"cubes": _enums(rules.run_colours(*take)), "wheel_indexes": rules.run_of(*take)}
        return Event(said, "cubes_taken", seat, None, run)
    if kind == Kind.STEAL:
        theft = {"cubes": _enums(words.loot(state, move)), "from_seat": move.subject + 1}
        return Event(said, "cubes_stolen", seat, None, theft)
    loom = {"damask": _DAMASKS[move.subject], "cubes": _enums(placed)}
    if kind == Kind.PLACE:
        return Event(said, "cubes_placed", seat, None, loom)
    coins, earned = rules.mounting_gain(state.data, move.subject)
    return Event(said, "damask_mounted", seat, coins, {**loom, "favours": _enums(move.spent), "favour_count": earned})


@functools.lru_cache(maxsize=4096)
def _fixed(move: Move, mover: int) -> Event:
    """For a move that is told alike in every position."""
    details: dict[str, object] = {}
    if move.kind in NAMES_A_DAMASK:
        details["damask"] = _DAMASKS[move.subject]
    if move.favours:
        details["favours"] = _enums(move.favours)
    if move.kind == Kind.REFRESH:
        details["column"] = move.subject + 1
    seat, coins = None if mover == CHANCE_MOVER else mover, 1 if move.kind == Kind.SWAP else None
    return Event(_sentence(words.fixed_phrase(move), mover), _FIXED_KINDS[move.kind], seat, coins, details)


def _told_apart(state: State, codes: Sequence[int]) -> list[Event]:
    moves = [decode(code) for code in codes]
    match moves[0].kind:
        case Kind.CUBE:
            cubes = [move.colour for move in moves]
            said = f"The wheel gets {counted(len(cubes), 'cube')}: {cube_words(cubes)}"
            return [Event(said, "wheel_filled", details={"cubes": _enums(cubes)})]
        case Kind.FAVOUR:
            return [_favour(moves[0].favours[0], rules.owed_draws(state.data)[2] or 0)]
        case Kind.FASHION:
            tiles = [move.favours[0] for move in moves]
            said = f"The fashion tiles drawn: {listed([tile_word(tile) for tile in tiles])}"
            return [Event(said, "fashion_drawn", details={"fashion": [_tile(tile) for tile in tiles]})]
    return []  # The sequel tells a payment, with the sum.


@functools.cache
def _favour(favour: int, seat: int) -> Event:
    face = "a favour" if favour == pieces.HIDDEN else favour_words([favour])
    return Event(f"Seat {seat + 1} gets {face}", "favour_drawn", seat, details={"favours": [favour + 1]})


def _tile(tile: int) -> dict[str, int]:
    return {"colour": tile + 1} if tile < pieces.FIRST_PATTERN else {"pattern": tile - pieces.FIRST_PATTERN + 1}


def _sequel(kind: Kind, steps: list[tuple[int, bytes]], state: State, following: State) -> Iterator[Event]:
    if kind == Kind.PAY:
        steps.insert(0, (Step.TAX_PAYMENT, state.data))
    elif kind in (Kind.END, Kind.GIVE):
        yield from _spoke(steps[0][1])
    for (step, before), (_, after) in itertools.pairwise(steps):
        if step == Step.LAPSE:
            yield Event("No favour is left, so what is due lapses", "favours_lapsed")
        elif step == Step.GUILD_TURN:
            yield from _guild_turn(before, after)
            yield from _spoke(after)
        elif step == Step.TAX_PAYMENT:
            yield from _tax(rules.unpack(before), rules.unpack(after), following)


def _spoke(data: bytes) -> Iterator[Event]:
    is_reached, brings_tax = rules.spoke_reached(data)
    if is_reached:
        yield _LAST_SPOKE if brings_tax else _SPOKE


def _guild_turn(before_data: bytes, after_data: bytes) -> Iterator[Event]:
    before, after = rules.unpack(before_data), rules.unpack(after_data)
    run = rules.guild_run(before_data)
    if not run or before.guild is None or after.guild is None:
        yield Event("The Guild can do nothing", "guild_passed")
        return
    cubes = [before.wheel[index] for index in run]
    said = f"The Guild takes {counted(len(run), 'cube')} clockwise from cube {run[0] + 1}: {cube_words(cubes)}"
    damask = before.guild.looms[0].damask
    loom = {"damask": _DAMASKS[damask]}
    yield Event(said, "guild_took", details={**loom, "cubes": _enums(cubes), "wheel_indexes": run})
    if not after.guild.looms:
        coins = after.seats[0].coins - before.seats[0].coins
        said = f"The Guild mounts {damask_words(damask)}: seat 1 gains {counted(coins, 'coin')} and a favour"
        yield Event(said, "guild_mounted", 0, coins, {**loom, "favour_count": 1})


def _tax(before: Position, after: Position, following: State) -> Iterator[Event]:
    seat = before.taxing
    paid = before.seats[seat].coins - after.seats[seat].coins
    yield Event(f"Seat {seat + 1} pays {counted(paid, 'coin') + ' in' if paid else 'no'} tax", "tax_paid", seat, -paid)
    colour, pattern = after.fashion[after.season - 1]
    if after.season > before.season and colour is not None and pattern is not None:
        said = f"Season {after.season} begins: {tile_word(colour)} and {pieces.PATTERNS[pattern]} are in fashion"
        fashion = [{"colour": colour + 1, "pattern": pattern + 1}]
        yield Event(said, "season_began", details={"season": after.season, "fashion": fashion})
    if after.phase == Phase.OVER:
        winners = [seat for seat, share in enumerate(following.standing()[1], 1) if share]
        yield Event(f"The game is over: {result_words(following)}", "game_over", details={"winners": winners})
