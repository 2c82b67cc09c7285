"""A seat's actions in words, as advice or as a report."""

import functools
from collections.abc import Iterator, Sequence

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.damask.rules import Kind
from damask_ai.fastcore.state import State
from damask_ai.games.damask import pieces
from damask_ai.games.damask.moves import Move, decode
from damask_ai.games.wording import capitalised, counted, listed

_TOLD_BY_STATE = frozenset((Kind.PLACE, Kind.TAKE, Kind.MOUNT, Kind.STEAL))


@functools.cache
def damask_words(number: int) -> str:
    first, second, pattern = pieces.DAMASKS[number]
    return f"the {pieces.COLOUR_WORDS[first]} and {pieces.COLOUR_WORDS[second]} {pieces.PATTERNS[pattern]}"


def cube_words(cubes: list[int]) -> str:
    return listed([f"{cubes.count(colour)} {pieces.COLOUR_WORDS[colour]}" for colour in dict.fromkeys(cubes)])


def tile_word(kind: int) -> str:
    """For a favour or a fashion tile."""
    return pieces.COLOUR_WORDS[kind] if kind < pieces.FIRST_PATTERN else pieces.FAVOURS[kind]


def favour_words(favours: Sequence[int]) -> str:
    names = listed([tile_word(kind) for kind in favours])
    return f"a {names} favour" if len(favours) == 1 else f"the favours {names}"


def plan_words(states: Sequence[State], codes: Sequence[int]) -> str:
    return capitalised(", ".join(phrase(*deed).format(s="", es="") for deed in deeds(states, codes)))


def deeds(states: Sequence[State], codes: Sequence[int]) -> Iterator[tuple[State, Move, list[int]]]:
    """The moves as they are told, each with the cubes that it places.

    Placements in a row are told together for each loom, and with its mount if that comes next.
    """
    placed: dict[int, tuple[State, Move, list[int]]] = {}
    for state, code in zip(states, codes, strict=False):
        move = decode(code)
        if move.kind == Kind.PLACE:
            placed.setdefault(move.subject, (state, move, []))[2].append(move.colour)
            continue
        finishing = placed.pop(move.subject)[2] if move.subject in placed and move.kind == Kind.MOUNT else []
        if placed:
            yield from placed.values()
            placed.clear()
        yield state, move, finishing
    yield from placed.values()


def phrase(state: State, move: Move, placed: list[int]) -> str:
    """For one of `deeds`, with `{s}` or `{es}` after its verbs."""
    if move.kind not in _TOLD_BY_STATE:
        return fixed_phrase(move)
    if move.kind == Kind.PLACE:
        return f"place{{s}} {cube_words(placed)} on {damask_words(move.subject)}"
    if move.kind == Kind.TAKE:
        return _taking(state, move)
    if move.kind == Kind.MOUNT:
        return _mounting(state, move, bool(placed))
    return f"steal{{s}} {cube_words(loot(state, move))} from seat {move.subject + 1}"


def loot(state: State, steal: Move) -> list[int]:
    return [cube for cube in rules.overstock(state.data, steal.subject) if cube == steal.colour]


def _mounting(state: State, move: Move, finishes: bool) -> str:
    coins, favours = rules.mounting_gain(state.data, move.subject)
    name = damask_words(move.subject)
    if move.favours:
        name += f" with {favour_words(move.favours)}"
    said = f"finish{{es}} {name} and mount{{s}} it" if finishes or move.favours else f"mount{{s}} {name}"
    if move.paid is not None:
        said += f" for {favour_words([move.paid])}"
    return f"{said}: {counted(coins, 'coin')}" + (f", {counted(favours, 'favour')}" if favours else "")


def _taking(state: State, move: Move) -> str:
    run = rules.run_colours(state.data, move.subject, move.anticlockwise)
    count, colour = len(run), pieces.COLOUR_WORDS[run[0]]
    if count == 1:
        return f"take{{s}} the last cube, a {colour} one"
    way = "anticlockwise" if move.anticlockwise else "clockwise"
    return f"take{{s}} {count} cubes {way} from the {colour} one (cube {move.subject + 1})"


@functools.lru_cache(maxsize=2048)
def fixed_phrase(move: Move) -> str:
    match move.kind:
        case Kind.DRAW:
            return f"draw{{s}} {damask_words(move.subject)}"
        case Kind.KEEP:
            return f"keep{{s}} {damask_words(move.subject)}"
        case Kind.GIVE:
            return f"give{{s}} {damask_words(move.subject)} to the Guild"
        case Kind.REFRESH:
            return f"refresh{{es}} column {move.subject + 1} of the supply for {favour_words(move.favours)}"
        case Kind.SWAP:
            return f"swap{{s}} {favour_words(move.favours)} for 1 coin"
        case Kind.DISCARD:
            return f"discard{{s}} {favour_words(move.favours)}"
        case Kind.RELIEF:
            return f"save{{s}} 1 coin of tax with {favour_words(move.favours)}"
        case Kind.PAY:
            return "pay{s} the tax in coins"
        case Kind.PASS:
            return "pass{es}"
        case Kind.END:
            return "end{s} the turn"
        case Kind.CUBE:
            return f"a {pieces.COLOUR_WORDS[move.colour]} cube is drawn"
        case Kind.DAMASK:
            return f"{damask_words(move.subject)} is turned up"
        case Kind.FAVOUR:
            return f"{'a favour' if move.favours == (pieces.HIDDEN,) else favour_words(move.favours)} is drawn"
    return f"the {tile_word(move.favours[0])} fashion tile is drawn"
