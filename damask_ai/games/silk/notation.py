"""Moves as text, both ways."""

import functools
import re

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.silk.position import ROW, SIZES, Direction, Kind, Pasture
from damask_ai.games.gamefile import remembering
from damask_ai.games.silk.moves import LARGEST, WALL_VERBS, Move, Verb, faces_rim, wall_at

COLUMNS = "abcdefg"
_PLACE = r"([a-z]) ?([0-9])"
_WAY = r"(n|e|s|w|north|east|south|west)"
_PASTURE = r"(?:d|n|l|dry|normal|leafy)"
# Each verb's example, and the pattern of what follows it.
_FORMS = {
    "den": ("den c3", _PLACE),
    "tile": ("tile leafy", rf"({_PASTURE}(?: {_PASTURE}){{0,28}})"),
    "roll": ("roll 5", r"([1-6])(?: ?([1-6]))?"),
    "worm": ("worm b2", _PLACE),
    "shepherd": ("shepherd b2", _PLACE),
    "mastiff": ("mastiff b2", _PLACE),
    "nursery": ("nursery +b2", rf"\+? ?{_PLACE}"),
    "use": ("use 5 as 3", r"([1-6])(?: ?as ?([1-6]))?"),
    "skip": ("skip", ""),
    "rescue": ("rescue", ""),
    "move": ("move shepherd n", rf"(shepherd|mastiff|ookami|okami|ōkami) {_WAY}"),
    "wall": ("wall b2 e", rf"{_PLACE} ?{_WAY}"),
    "regrow": ("regrow b2", _PLACE),
    "graze": ("graze b2", _PLACE),
    "bump": ("bump n", _WAY),
    "push": ("push 2 n", rf"([0-9]) ?{_WAY}"),
}
_DIRECTIONS = {direction.name[0].lower(): direction for direction in Direction}
_PASTURES = {pasture.name[0].lower(): pasture for pasture in Pasture}


def tile_name(tile: int) -> str:
    return f"{COLUMNS[tile % ROW]}{tile // ROW + 1}"


def corner_name(corner: int) -> str:
    return f"+{tile_name(corner)}"


@functools.cache
def write(code: int) -> str:
    move = Move.of(code)
    verb, way = move.verb.name.lower(), move.direction.name[0].lower()
    if move.verb in WALL_VERBS:
        tile, direction = move.side
        return f"wall {tile_name(tile)} {direction.name[0].lower()}"
    match move.verb:
        case Verb.SKIP | Verb.RESCUE:
            return verb
        case Verb.USE:
            die, face = move.die_and_face
            return f"use {die}" if die == face else f"use {die} as {face}"
        case Verb.PUSH:
            return f"push {move.subject + 1} {way}"
        case Verb.MOVE:
            return f"move {Kind(move.subject).name.lower()} {way}"
        case Verb.BUMP:
            return f"bump {way}"
        case Verb.TILE:
            return f"tile {Pasture(move.target).name.lower()}"
        case Verb.ROLL:
            return f"roll {move.target}"
    return f"{verb} {(corner_name if move.verb == Verb.NURSERY else tile_name)(move.target)}"


@remembering
def parse(text: str) -> tuple[int, ...]:
    verb = re.split("[^a-z]", text, maxsplit=1)[0]
    if verb not in _FORMS:
        raise ValueError(unknown("move", text.partition(" ")[0], _FORMS))
    example, pattern = _FORMS[verb]
    if not (match := re.fullmatch(pattern, text.removeprefix(verb).lstrip())):
        raise ValueError(f"write it like `{example}`, and put commas between moves")
    if verb == "roll":
        return tuple(Move(Verb.ROLL, int(die)).code for die in match.groups() if die)
    if verb == "tile":
        return tuple(Move(Verb.TILE, _PASTURES[word[0]]).code for word in match[1].split())
    return (_action(verb, match.groups()).code,)


def _action(verb: str, words: tuple[str, ...]) -> Move:
    match verb:
        case "skip" | "rescue":
            return Move(Verb[verb.upper()])
        case "use":
            return Move.using(int(words[0]), int(words[1] or words[0]))
        case "move":
            kind = Kind.__members__.get(words[0].upper(), Kind.OOKAMI)
            return Move.heading(Verb.MOVE, kind, _DIRECTIONS[words[1][0]])
        case "bump":
            return Move(Verb.BUMP, _DIRECTIONS[words[0][0]])
        case "push":
            if not 1 <= int(words[0]) <= max(SIZES):
                raise ValueError(f"there is no seat {words[0]}; the number is that of the worm's owner")
            return Move.heading(Verb.PUSH, int(words[0]) - 1, _DIRECTIONS[words[1][0]])
        case "wall":
            tile, direction = _place(words[0], words[1]), _DIRECTIONS[words[2][0]]
            if faces_rim(LARGEST, tile, direction):
                raise ValueError("a wall lies between two tiles, and never on the rim")
            return wall_at(tile, direction)
    return Move(Verb[verb.upper()], _place(words[0], words[1], is_corner=verb == "nursery"))


def _place(letter: str, digit: str, is_corner: bool = False) -> int:
    column, row = COLUMNS.find(letter), int(digit) - 1
    if not (0 <= column < LARGEST.columns + is_corner and 0 <= row < LARGEST.rows + is_corner):
        raise ValueError(f"no board has a {'corner' if is_corner else 'tile'} {quote(letter + digit)}")
    return ROW * row + column
