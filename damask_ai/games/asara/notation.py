"""Moves as text, and whose view a file is."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.asara.rules import NO_SECOND_BUYER, UNKNOWN_BUYER, Kind, code_of, decode
from damask_ai.fastcore.state import State
from damask_ai.games.asara.pieces import (
    AREAS,
    BUYERS,
    COLOURS,
    SECTIONS,
    SHAPES,
    Section,
    buyers_sent,
    full_hand,
    letters,
)
from damask_ai.games.gamefile import remembering
from damask_ai.games.loose_moves import only_reading

_KINDS: Final = {kind.name.lower(): kind for kind in Kind} | {"sections": Kind.SECTION, "buyers": Kind.BUYER}
_AREAS: Final = {name: area for names in (AREAS, SHAPES) for area, name in enumerate(names)}
_WORD = re.compile(r"[a-z]+|[0-9]+|[^\s_+-]")
_GOLD_FIRST = re.compile(r"(?<= )gold-([a-z]+-[a-z]+)")
_FILLERS: Final = ("to", "the", "and", "with", "market", "tower", "building", "house", "of")
_LARGEST_NUMBER: Final = 63
# A move never spends a buyer that its text does not name, and a section has gold only if the text says so.
_ESSENTIAL: Final = frozenset((*_KINDS, *BUYERS.lower(), "gold"))
_EXAMPLES: Final = {
    Kind.SECTION: "section black-trunk",
    Kind.BUYER: "buyer A",
    Kind.SEND: "send trunks B, or send trunks A C",
    Kind.BUY: "buy black-trunk-gold",
    Kind.CASH: "cash 12",
    Kind.BRIBE: "bribe 3 black-turret",
    Kind.BUILD: "build 3",
    Kind.FOUND: "found red-base red-turret",
    Kind.ADD: "add red-window 1",
}


def write(code: int) -> str:
    kind, first, second, _ = move = decode(code)
    match kind:
        case Kind.SEND:
            operands = f"{AREAS[first]} {letters(buyers_sent(move))}"
        case Kind.BUYER:
            operands = BUYERS[first]
        case Kind.SECTION | Kind.BUY:
            operands = SECTIONS[first].name
        case Kind.BRIBE:
            operands = f"{first} {SECTIONS[second].name}"
        case Kind.FOUND:
            operands = f"{SECTIONS[first].name} {SECTIONS[second].name}"
        case Kind.ADD:
            operands = f"{SECTIONS[first].name} {second + 1}"
        case _:
            operands = str(first)
    return f"{Kind(kind).name.lower()} {operands}"


def words_in(text: str) -> list[str]:
    return [word for word in _WORD.findall(_GOLD_FIRST.sub(r"\1-gold", text)) if word not in _FILLERS]


def parse_in(state: State, text: str) -> Sequence[int]:
    """As `parse`, or else the one legal action that the text can mean."""
    try:
        return parse(text)
    except ValueError:
        code = only_reading(state, _singular_words(text), lambda code: _singular_words(write(code).lower()), _ESSENTIAL)
        if code is None:
            raise
        return (code,)


def _singular_words(text: str) -> list[str]:
    """A market goes by the name of its shape too."""
    return [word.removesuffix("s") for word in words_in(text)]


@remembering
def parse(text: str) -> Sequence[int]:
    """One move, or the several draws of a short form such as `buyer A A C`."""
    words = words_in(text)
    if not words:
        raise ValueError("it names no move")
    if words[0] not in _KINDS:
        raise ValueError(unknown("move", words[0], [kind.name.lower() for kind in Kind]))
    kind = _KINDS[words[0]]
    operands = _operands(kind, words[1:]) if words[1:] else None
    if not operands:
        raise ValueError(f"it should be written like {_EXAMPLES[kind]}")
    return tuple(code_of(kind, *each) for each in operands)


def _operands(kind: Kind, words: Sequence[str]) -> list[tuple[int, ...]] | None:
    """Those of each move; None if there are too many or too few."""
    match kind:
        case Kind.SECTION:
            return [(section,) for section in parse_sections(words)]
        case Kind.BUYER:
            return [(buyer,) for buyer in parse_buyers(words)]
        case Kind.SEND:
            area, buyers = parse_area(words[0]), sorted(parse_buyers(words[1:]))
            return [(area, *buyers, NO_SECOND_BUYER)[:3]] if len(buyers) in (1, 2) else None
        case Kind.BUY | Kind.FOUND:
            sections = sorted(parse_sections(words))
            return [tuple(sections)] if len(sections) == (1 if kind == Kind.BUY else 2) else None
        case Kind.BRIBE if words[0].isdigit() and len(sections := parse_sections(words[1:])) == 1:
            return [(_number(words[0]), sections[0])]
        case Kind.ADD if words[-1].isdigit() and len(sections := parse_sections(words[:-1])) == 1:
            return [(sections[0], _number(words[-1]) - 1)]
        case Kind.CASH | Kind.BUILD if len(words) == 1:
            return [(_number(words[0]),)]
    return None


def _number(word: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]?", word) or int(word[-2:]) > _LARGEST_NUMBER:
        raise ValueError(f"{quote(word)} is not a number that this move can have")
    return int(word[-2:])


def parse_area(word: str) -> int:
    if word not in _AREAS:
        raise ValueError(unknown("area", word, AREAS))
    return _AREAS[word]


def parse_buyers(words: Sequence[str]) -> list[int]:
    for word in words:
        if not set(word.upper()) <= set(BUYERS):
            raise ValueError(f"{quote(word)} is not a buyer; they are A to E, and ? is one that was not seen")
    return [BUYERS.index(letter) for letter in "".join(words).upper()]


def parse_sections(words: Sequence[str]) -> list[int]:
    """Each is a colour and a shape. `gold` follows them, or comes first where that cannot be mistaken."""
    rest, sections = list(reversed(words)), []
    while rest:
        is_gold = _take_gold(rest)
        colour = _index("colour", rest, COLOURS)
        is_gold = is_gold or _take_gold(rest)
        shape = _index("shape", rest, SHAPES)
        sections.append(Section(shape, colour, is_gold or _take_gold(rest)).code)
    return sections


def _take_gold(rest: list[str]) -> bool:
    return rest[-1:] == ["gold"] and bool(rest.pop())


def _index(noun: str, rest: list[str], names: Sequence[str]) -> int:
    if not rest:
        raise ValueError(f"a section needs a {noun}, as in black-trunk or black-trunk-gold")
    if rest[-1] not in names:
        raise ValueError(unknown(noun, rest[-1], names))
    return names.index(rest.pop())


def implied_viewer(players: int, texts: Iterable[str]) -> int | None:
    """From the first deal: the seat, counted from 1, whose buyers are named; 0 if nobody's are; None if all are."""
    dealt: list[int] = []
    for text in texts:
        try:
            moves = [decode(code) for code in parse(text)]
        except ValueError:
            break
        if moves[0].kind not in (Kind.SECTION, Kind.BUYER):
            break
        dealt += [move.first for move in moves if move.kind == Kind.BUYER]
    hands = [dealt[start : start + full_hand(players)] for start in range(0, len(dealt), full_hand(players))][:players]
    if UNKNOWN_BUYER not in dealt:
        return None
    named = next((seat for seat, hand in enumerate(hands, 1) if set(hand) != {UNKNOWN_BUYER}), None)
    return named or (len(hands) + 1) % (players + 1)
