"""What happened, in sentences: the moves, and the Guild's turns, taxes and seasons that followed them."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Final

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.position import Position
from damask_ai.fastcore.damask.rules import Kind, Phase, Step
from damask_ai.fastcore.state import CHANCE_MOVER, State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.moves import decode
from damask_ai.games.damask.words import cube_words, damask_words, favour_words, phrases, tile_word
from damask_ai.games.wording import capitalised, counted, listed, result_words

_DRAWN_TOGETHER: Final = frozenset((Kind.CUBE, Kind.FASHION))
_NOT_PHRASED: Final = _DRAWN_TOGETHER | {Kind.PAY, Kind.FAVOUR}
_ALWAYS_FOLLOWED: Final = frozenset((Kind.PAY, Kind.END, Kind.GIVE))


def events(states: Sequence[State], codes: Sequence[int]) -> list[str]:
    told: list[str] = []
    start, kinds = 0, [decode(code).kind for code in codes]
    for index, kind in enumerate(kinds):
        state, end = states[index], index + 1
        steps = rules.trace(state.data, codes[index])
        sequel = list(_sequel(kind, steps, state, states[end])) if len(steps) > 1 or kind in _ALWAYS_FOLLOWED else []
        if sequel or end == len(kinds) or not ((kind in _DRAWN_TOGETHER and kind == kinds[end]) or kind == Kind.PLACE):
            tell = _told_apart if kinds[start] in _NOT_PHRASED else _phrased
            told += tell(states[start:end], codes[start:end])
            told += sequel
            start = end
    return told


def _phrased(states: Sequence[State], codes: Sequence[int]) -> list[str]:
    mover = states[0].mover
    said = [phrase.format(s="s", es="es") for phrase in phrases(states, codes)]
    return [capitalised(each) if mover == CHANCE_MOVER else f"Seat {mover + 1} {each}" for each in said]


def _told_apart(states: Sequence[State], codes: Sequence[int]) -> list[str]:
    moves = [decode(code) for code in codes]
    match moves[0].kind:
        case Kind.CUBE:
            return [f"The wheel gets {counted(len(moves), 'cube')}: {cube_words([move.colour for move in moves])}"]
        case Kind.FAVOUR:
            face = "a favour" if moves[0].favours == (pieces.HIDDEN,) else favour_words(moves[0].favours)
            return [f"Seat {(rules.owed_draws(states[0].data)[2] or 0) + 1} gets {face}"]
        case Kind.FASHION:
            return [f"The fashion tiles drawn: {listed([tile_word(move.favours[0]) for move in moves])}"]
    return []  # The sequel tells a payment, with the sum.


def _sequel(kind: Kind, steps: list[tuple[int, bytes]], state: State, following: State) -> Iterator[str]:
    if kind == Kind.PAY:
        steps.insert(0, (Step.TAX_PAYMENT, state.data))
    elif kind in (Kind.END, Kind.GIVE):
        yield from _spoke(steps[0][1])
    for (step, before), (_, after) in itertools.pairwise(steps):
        if step == Step.LAPSE:
            yield "No favour is left, so what is due lapses"
        elif step == Step.GUILD_TURN:
            yield from _guild_turn(before, after)
            yield from _spoke(after)
        elif step == Step.TAX_PAYMENT:
            yield from _tax(rules.unpack(before), rules.unpack(after), following)


def _spoke(data: bytes) -> Iterator[str]:
    is_reached, brings_tax = rules.spoke_reached(data)
    if is_reached:
        yield "The arm reaches an ornate spoke" + (", which brings the tax" if brings_tax else "")


def _guild_turn(before_data: bytes, after_data: bytes) -> Iterator[str]:
    before, after = rules.unpack(before_data), rules.unpack(after_data)
    run = rules.guild_run(before_data)
    if not run or before.guild is None or after.guild is None:
        yield "The Guild can do nothing"
        return
    taken = cube_words([before.wheel[index] for index in run])
    yield f"The Guild takes {counted(len(run), 'cube')} clockwise from cube {run[0] + 1}: {taken}"
    if not after.guild.looms:
        coins = counted(after.seats[0].coins - before.seats[0].coins, "coin")
        yield f"The Guild mounts {damask_words(before.guild.looms[0].damask)}: seat 1 gains {coins} and a favour"


def _tax(before: Position, after: Position, following: State) -> Iterator[str]:
    paid = before.seats[before.taxing].coins - after.seats[before.taxing].coins
    yield f"Seat {before.taxing + 1} pays {counted(paid, 'coin') + ' in' if paid else 'no'} tax"
    colour, pattern = after.fashion[after.season - 1]
    if after.season > before.season and colour is not None and pattern is not None:
        yield f"Season {after.season} begins: {tile_word(colour)} and {pieces.PATTERNS[pattern]} are in fashion"
    if after.phase == Phase.OVER:
        yield f"The game is over: {result_words(following)}"
