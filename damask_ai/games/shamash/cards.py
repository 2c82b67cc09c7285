"""The table of cards: our stand-in values, and how an owner's own are read and written."""

import re
from collections.abc import Sequence
from typing import Final

from damask_ai.errors import quote, unknown
from damask_ai.fastcore.shamash.position import Card
from damask_ai.fastcore.shamash.rules import Measure, Relation
from damask_ai.games.gamefile import Entry
from damask_ai.games.wording import counted

CARD_COUNT: Final = 11
MOST_CANDLES, MOST_POINTS, LARGEST_TARGET = 3, 15, 99
MEASURES: Final = ("total", "lead", "ended", "ones", "kinds", "held", "centre")
RELATIONS: Final = ("==", "<=", ">=")
ROW: Final = "candles, lit, hand and shamash points, an objective and its points, such as 0 0 3 5 total == 8 3"
NOTICE: Final = "The point values and objectives are stand-ins, not the published ones."

# Only the candles are in the rulebook.
STAND_IN_TEXT: Final = (
    "0 0 3 5 total == 8 3, 0 0 3 5 lead <= -1 3, "
    "1 1 2 4 ended == 0 3, 1 1 2 4 ended == 1 2, 1 1 2 4 ones >= 2 3, 1 1 2 4 kinds >= 3 3, 1 1 2 4 held >= 1 2, "
    "2 2 1 3 lead >= 1 2, 2 2 1 3 total >= 9 3, 2 2 1 3 centre <= 1 2, "
    "3 3 0 2 lead == 0 4"
)

# A spreadsheet's separators and quotes are read as spaces.
_WORD = re.compile(r"[<>=≤≥]+|[^\s,;\"'<>=≤≥]+")
_SPELLINGS: Final = {"=": "==", "≤": "<=", "≥": ">=", "=<": "<=", "=>": ">=", "center": "centre"}
_ROW_LENGTH: Final = len(Card._fields)
_BOUNDS: Final = {Relation.EQUALS: "exactly", Relation.AT_MOST: "at most", Relation.AT_LEAST: "at least"}
_MIRRORED: Final = {Relation.AT_MOST: Relation.AT_LEAST, Relation.AT_LEAST: Relation.AT_MOST}
_USUAL_GOALS: Final = {
    "lead <= -1": "you light fewer candles than your rival",
    "lead <= 0": "you light no more candles than your rival",
    "lead == 0": "you light as many candles as your rival",
    "lead >= 0": "you light no fewer candles than your rival",
    "lead >= 1": "you light more candles than your rival",
    **dict.fromkeys(("ended == 0", "ended <= 0"), "you do not play the last card"),
    **dict.fromkeys(("ended == 1", "ended >= 1"), "you play the last card"),
}


def read_cards(entry: Entry) -> tuple[Card, ...]:
    words = [_SPELLINGS.get(word, word) for word in _WORD.findall(entry.value)]
    rows = [words[start : start + _ROW_LENGTH] for start in range(0, len(words), _ROW_LENGTH)]
    cards = tuple(_read_row(row, f"{entry.where}: card {card}") for card, row in enumerate(rows[:CARD_COUNT]))
    if len(rows) != CARD_COUNT:
        raise entry.error(f"it lists {counted(len(rows), 'card')}, but must list {CARD_COUNT}")
    return cards


def _read_row(row: Sequence[str], where: str) -> Card:
    def number(index: int, low: int, high: int) -> int:
        return Entry("", row[index], f"{where}: {Card._fields[index]}").number(low, high)

    def choice(index: int, known: Sequence[str]) -> int:
        if row[index] not in known:
            raise Entry("", "", where).error(unknown(Card._fields[index], row[index], known))
        return known.index(row[index])

    if len(row) < _ROW_LENGTH or row[4].lstrip("-+").isdigit() or row[3] in MEASURES or row[0].isalpha():
        raise Entry("", "", where).error(f"got {quote(' '.join(row))}, but a row is {ROW}")
    lit, hand, shamash, handle = (number(index, 0, MOST_POINTS) for index in (1, 2, 3, 7))
    objective = choice(4, MEASURES), choice(5, RELATIONS), number(6, -LARGEST_TARGET, LARGEST_TARGET)
    return Card(number(0, 0, MOST_CANDLES), lit, hand, shamash, *objective, handle)


def write_cards(cards: Sequence[Card]) -> str:
    return ", ".join(
        f"{each.candles} {each.lit} {each.hand} {each.shamash} {goal(each)} {each.handle}" for each in cards
    )


def goal(card: Card) -> str:
    return f"{MEASURES[card.measure]} {RELATIONS[card.relation]} {card.target}"


def goal_words(card: Card) -> str:
    """The objective, as a clause addressed to its owner. It is short enough to print on a card."""
    relation, target = Relation(card.relation), card.target
    if usual := _USUAL_GOALS.get(goal(card)):
        return usual
    bound = _BOUNDS[_MIRRORED.get(relation, relation) if card.measure == Measure.LEAD and target < 0 else relation]
    margin = counted(abs(target), "fewer candle" if target < 0 else "more candle")
    return {
        Measure.TOTAL: f"{bound} {counted(target, 'candle')} {'is' if target == 1 else 'are'} lit",
        Measure.LEAD: f"you light {bound} {margin} than your rival",
        Measure.ENDED: f"you play the last card {bound} {counted(target, 'time')}",
        Measure.ONES: f"you play {bound} {counted(target, 'one-candle card')}",
        Measure.KINDS: f"you play {bound} {counted(target, 'different candle count')}",
        Measure.HELD: f"you keep {bound} {counted(target, 'card')}",
        Measure.CENTRE_CANDLES: f"the Shamash covers {bound} {counted(target, 'candle')}",
    }[Measure(card.measure)]


STAND_INS: Final = read_cards(Entry("cards", STAND_IN_TEXT, "the stand-in cards"))
