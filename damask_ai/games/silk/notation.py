"""Moves as text, both ways."""

import functools
import re
import string

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import ROW, SIZES, Direction, Kind, Pasture, Position
from damask_ai.fastcore.state import State
from damask_ai.games.gamefile import remembering
from damask_ai.games.silk.moves import LARGEST, OOKAMIS_FACE, WALL_VERBS, Move, Verb, faces_rim, next_tile, wall_at

COLUMNS = "abcdefg"
_PLACE = r"([a-z]) ?([0-9])"
_WAY = r"(n|e|s|w|north|east|south|west)"
_FIGURE = r"(shepherd|mastiff|ookami|okami|ōkami)"
_CORNER = r"(?:(n|s|north|south)[ -]?(e|w|east|west))"
_PASTURE = r"(?:d|n|l|dry|normal|leafy)"
# Each verb's example, and the pattern of what follows it.
_FORMS = {
    "den": ("den c3", _PLACE),
    "tile": ("tile leafy", rf"({_PASTURE}(?: {_PASTURE}){{0,28}})"),
    "roll": ("roll 5", r"([1-6])(?: ?([1-6]))?"),
    "worm": ("worm b2", _PLACE),
    "shepherd": ("shepherd b2", _PLACE),
    "mastiff": ("mastiff b2", _PLACE),
    "nursery": ("nursery +b2", rf"\+? ?{_PLACE}|{_PLACE} ?{_CORNER}"),
    "use": ("use 5 as 3", r"([1-6])(?: ?as ?([1-6]))?"),
    "skip": ("skip", ""),
    "rescue": ("rescue", ""),
    "move": ("move shepherd n", rf"{_FIGURE} {_WAY}"),
    "wall": ("wall b2 e", rf"{_PLACE} ?{_WAY}|{_PLACE}[ -]?{_PLACE}"),
    "regrow": ("regrow b2", _PLACE),
    "graze": ("graze b2", _PLACE),
    "bump": ("bump n", _WAY),
    "push": ("push 2 n", rf"([0-9]) ?{_WAY}"),
}
_STEERING = re.compile(rf"(move|bump|push) ?(?:{_FIGURE} )?{_WAY}")
DIRECTIONS = {direction.name[0].lower(): direction for direction in Direction}
_PASTURES = {pasture.name[0].lower(): pasture for pasture in Pasture}


def tile_name(tile: int) -> str:
    return f"{COLUMNS[tile % ROW]}{tile // ROW + 1}"


def corner_name(corner: int) -> str:
    return f"+{tile_name(corner)}"


def place_name(place: tuple[int, int], prefix: str = "") -> str:
    """Of a column and a row that count from 1, and that may be off the board."""
    column, row = place
    if 1 <= column <= len(string.ascii_lowercase) and row >= 0:
        return f"{prefix}{string.ascii_lowercase[column - 1]}{row}"
    return f"(column {column}, row {row})"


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


def parse_at(state: State, text: str) -> tuple[int, ...]:
    """`parse`, and also the ways to steer a piece that leave out or add what the position already says."""
    if match := _STEERING.fullmatch(text):
        verb, figure, way = match.groups()
        text = f"{_steering(rules.unpack(state.data), verb, figure)} {way}"
    return parse(text)


def _steering(position: Position, verb: str, figure: str | None) -> str:
    """The usual words before the direction, if these mean just one thing here."""
    bumped, owners = position.bumped_figure, set(position.bumped_worms)
    if bumped and (figure is None or _kind(figure) == bumped.kind):
        return "bump"
    if len(owners) == 1 and figure is None:
        return f"push {owners.pop() + 1}"
    if verb == "move" and figure is None and position.face == OOKAMIS_FACE:
        return "move ookami"
    return f"{verb} {figure}" if figure else verb


def _kind(word: str) -> Kind:
    return Kind.__members__.get(word.upper(), Kind.OOKAMI)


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
            return Move.heading(Verb.MOVE, _kind(words[0]), DIRECTIONS[words[1][0]])
        case "bump":
            return Move(Verb.BUMP, DIRECTIONS[words[0][0]])
        case "push":
            if not 1 <= int(words[0]) <= max(SIZES):
                raise ValueError(f"there is no seat {words[0]}; the number is that of the worm's owner")
            return Move.heading(Verb.PUSH, int(words[0]) - 1, DIRECTIONS[words[1][0]])
        case "nursery" if not words[0]:
            tile = _place(words[2], words[3])
            return Move(Verb.NURSERY, tile + ROW * (words[4][0] == "s") + (words[5][0] == "e"))
        case "wall" if not words[0]:
            return _wall_between(_place(words[3], words[4]), _place(words[5], words[6]))
        case "wall":
            tile, direction = _place(words[0], words[1]), DIRECTIONS[words[2][0]]
            if faces_rim(LARGEST, tile, direction):
                raise ValueError("a wall lies between two tiles, and never on the rim")
            return wall_at(tile, direction)
    return Move(Verb[verb.upper()], _place(words[0], words[1], is_corner=verb == "nursery"))


def _wall_between(tile: int, other: int) -> Move:
    for direction in Direction:
        if not faces_rim(LARGEST, tile, direction) and next_tile(LARGEST, tile, direction) == other:
            return wall_at(tile, direction)
    raise ValueError(f"{tile_name(tile)} and {tile_name(other)} have no side in common")


def _place(letter: str, digit: str, is_corner: bool = False) -> int:
    column, row = COLUMNS.find(letter), int(digit) - 1
    if not (0 <= column < LARGEST.columns + is_corner and 0 <= row < LARGEST.rows + is_corner):
        raise ValueError(f"no board has a {'corner' if is_corner else 'tile'} {quote(letter + digit)}")
    return ROW * row + column
