"""Moves as text, their numbers for the adapters, and whose view a file is."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.shamash.rules import UNKNOWN_CARD, Kind, code_of, decode, unpack
from damask_ai.fastcore.state import State
from damask_ai.games.gamefile import remembering
from damask_ai.games.shamash.cards import CARD_COUNT
from damask_ai.games.shamash.words import is_blind

NAMES: Final = {kind: kind.name.lower().replace("_", "-") for kind in Kind}
ACTIONS: Final = (Kind.PEEK, Kind.FLIP, Kind.SWAP_TABLE, Kind.SWAP_HAND)
FACINGS: Final = (Kind.UP, Kind.DOWN)
ACTION_COUNT: Final = 39

_KINDS: Final = {name: kind for kind, name in NAMES.items()}
_SWAP = re.compile(r"\bswap[ _-]*(table|hand)|\b(table|hand)[ _-]*swap")
_WORD = re.compile(r"swap-[a-z]+|[a-z]+|[-+]?[0-9]+|\S")
_FILLERS: Final = ("card", "face", "at", "and", "with", "for", "-")
_OPERAND = re.compile(r"0*(10|[0-9])")
_FIRST_NUMBERS: Final = {
    Kind.TAKE: 0,
    **{kind: 11 + index for index, kind in enumerate(ACTIONS)},
    Kind.SLOT: 15,
    Kind.GIVE: 26,
    Kind.PLAY: 26,
    Kind.UP: 37,
    Kind.DOWN: 38,
}


def write(code: int) -> str:
    move = decode(code)
    name = NAMES[Kind(move.kind)]
    if move.kind in ACTIONS or move.kind in FACINGS:
        return name
    return f"{name} {'?' if move.first == UNKNOWN_CARD else move.first}"


def number_of(code: int) -> int:
    move = decode(code)
    return _FIRST_NUMBERS[Kind(move.kind)] + move.first


def parse_at(state: State, text: str) -> Sequence[int]:
    """`parse`, but a hand swap's short form may also say what the position does: a facing that is not the giver's to
    choose, or the card that another seat lays face up, which a view gets by `see`."""
    codes = parse(text)
    if codes[0] != code_of(Kind.SWAP_HAND) or len(codes) < 3:
        return codes
    swap, slot, give, *facing = codes
    position, card = unpack(state.data), decode(give).first
    if position.options.keeps_facing:
        is_up = position.face_up[decode(slot).first]
        facing = [] if facing == [code_of(Kind.UP if is_up else Kind.DOWN)] else facing
    else:
        is_up = facing == [code_of(Kind.UP)]
    if is_up and is_blind(position) and card != UNKNOWN_CARD:
        return (swap, slot, code_of(Kind.GIVE, UNKNOWN_CARD), *facing, code_of(Kind.SEE, card))
    return (swap, slot, give, *facing)


@remembering
def parse(text: str) -> Sequence[int]:
    """One move, or those of a short form such as `deal 4 0 9`, `flip 3 8` or `swap-hand 5 give 9 down`."""
    words = _WORD.findall(_SWAP.sub(lambda match: f"swap-{match[1] or match[2]} ", text))
    words = [word for word in words if word not in _FILLERS]
    if not words:
        raise ValueError("it is empty")
    if words[0] not in _KINDS:
        raise ValueError(unknown("move", words[0], _KINDS))
    kind = _KINDS[words[0]]
    rest = [word for word in words[1:] if word not in ("slot", "slots")]
    if kind in ACTIONS:
        return (code_of(kind), *_operands_of(kind, rest))
    if kind in FACINGS and not rest:
        return (code_of(kind),)
    if kind in FACINGS:
        raise ValueError(f"nothing follows {words[0]}")
    noun = "slot" if kind in (Kind.TAKE, Kind.SLOT) else "card"
    if not rest or (len(rest) > 1 and kind not in (Kind.DEAL, Kind.SEE)):
        raise ValueError(f"{words[0]} names one {noun}, such as {words[0]} 3")
    return tuple(code_of(kind, _operand(word, noun, kind in (Kind.DEAL, Kind.GIVE))) for word in rest)


def _operands_of(action: Kind, words: Sequence[str]) -> list[int]:
    if action != Kind.SWAP_HAND:
        if len(words) > (most := 1 if action == Kind.PEEK else 2):
            raise ValueError(f"{NAMES[action]} names {'one slot' if most == 1 else 'two slots'}")
        return [code_of(Kind.SLOT, slot) for slot in sorted(_operand(word, "slot") for word in words)]
    words = _in_usual_order(words)
    if words[2:] not in ([], ["up"], ["down"]):
        raise ValueError("swap-hand names a slot, a card and up or down, such as swap-hand 5 give 9 down")
    return [
        *(code_of(Kind.SLOT, _operand(word, "slot")) for word in words[:1]),
        *(code_of(Kind.GIVE, _operand(word, "card", may_hide=True)) for word in words[1:2]),
        *(code_of(_KINDS[word]) for word in words[2:]),
    ]


def _in_usual_order(words: Sequence[str]) -> list[str]:
    """A hand swap's slot, card and facing. The card is the word after `give`, wherever that stands."""
    facings = [word for word in words if word in ("up", "down")]
    operands = [word for word in words if word not in facings]
    if operands[:1] == ["give"]:
        if len(operands) != 3:
            raise ValueError("swap-hand names a slot as well as a card, such as swap-hand 5 give 9 down")
        operands = [operands[2], operands[1]]
    return [*(word for word in operands if word != "give"), *facings]


def _operand(word: str, noun: str, may_hide: bool = False) -> int:
    if word == "?" and may_hide:
        return UNKNOWN_CARD
    if match := _OPERAND.fullmatch(word):
        return int(match[1])
    raise ValueError(f"{quote(word)} is not a {noun}; they are numbered 0 to {CARD_COUNT - 1}")


def implied_viewer(texts: Iterable[str]) -> int | None:
    """The seat whose view the moves are, or None if they are a true game.

    Seat 1's first take or peek shows it a card, so its view has a `see` next, and seat 2's has none.
    """
    kinds: list[int] = []
    for text in texts:
        try:
            codes = parse(text)
        except ValueError:
            break
        if not kinds and codes[0] != code_of(Kind.DEAL, UNKNOWN_CARD):
            return None
        kinds += [decode(code).kind for code in codes]
    if not kinds:
        return None
    for index, kind in enumerate(kinds):
        if kind == Kind.TAKE or (kind == Kind.SLOT and kinds[index - 1] == Kind.PEEK):
            if kinds[index + 1 :]:
                return int(kinds[index + 1] != Kind.SEE)
            # The file ends there. If that ends seat 1's turn, it is more likely seat 2 that asks.
            return int(kind == Kind.TAKE and kinds[index - 1] != Kind.DEAL)
    return 0
