"""Moves as text, both ways: `tricks 5`, `dealer 2`, `deal AS`, `deal ?`, `trump 7H`, `bid 2` and `play TD`."""

import re

from damask_oh_hell.rules import Kind

SUITS, RANKS = "CDSH", "23456789TJQKA"
SUIT_NAMES = ("clubs", "diamonds", "spades", "hearts")
UNKNOWN = 63
CARD_NAMES = {
    16 * suit + rank: RANKS[rank] + SUITS[suit] for suit in range(len(SUITS)) for rank in range(len(RANKS))
} | {UNKNOWN: "?"}

_CARDS = {name: card for card, name in CARD_NAMES.items()}
_KINDS = {kind.name.lower(): kind for kind in Kind if kind != Kind.OVER}
# What a file adds to the number in the move.
_NUMBERED = {Kind.TRICKS: 0, Kind.DEALER: 1, Kind.BID: 0}


def split(move: int) -> tuple[Kind, int]:
    return Kind(move >> 8), move & 255


def write(move: int) -> str:
    kind, subject = split(move)
    return f"{kind.name.lower()} {subject + _NUMBERED[kind] if kind in _NUMBERED else CARD_NAMES[subject]}"


def parse(text: str) -> list[int]:
    """`deal` may name several cards, which go round the table from seat 1."""
    verb, *words = text.split() or [""]
    if verb not in _KINDS:
        raise ValueError(f"a move starts with one of {', '.join(_KINDS)}")
    kind = _KINDS[verb]
    if not words or (len(words) > 1 and kind != Kind.DEAL):
        raise ValueError(f"write it like `{write(kind << 8 | 1)}`")
    return [kind << 8 | _subject(kind, word) for word in words]


def _subject(kind: Kind, word: str) -> int:
    if kind in _NUMBERED:
        if not re.fullmatch("[0-9]{1,2}", word) or int(word) < _NUMBERED[kind]:
            raise ValueError(f"write it like `{write(kind << 8 | 1)}`")
        return int(word) - _NUMBERED[kind]
    name = word.upper().replace("10", "T")
    if name not in _CARDS or (name == "?" and kind != Kind.DEAL):
        raise ValueError(f"a card is a rank ({RANKS}) and a suit ({SUITS}), as in AS")
    return _CARDS[name]
