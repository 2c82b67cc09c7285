"""Shamash's options, and the mix of them that the network learns from."""

import random
from collections.abc import Mapping
from typing import Final

from damask_ai.fastcore.shamash.position import Card, Options
from damask_ai.fastcore.shamash.rules import Measure, Relation
from damask_ai.games.gamefile import Entry
from damask_ai.games.option import Option, written
from damask_ai.games.shamash.cards import CARD_COUNT, ROW, STAND_IN_TEXT, STAND_INS, read_cards, write_cards


def _ruling(name: str, summary: str, usual: str, other: str) -> Option:
    return Option(name, summary, usual, choices=(usual, other))


PLAYERS = Option("players", "Seats.", "2", (2, 2))
CARDS = Option(
    "cards",
    f"The printed values, in place of our stand-ins. Each card is {ROW}.",
    STAND_IN_TEXT,
    (CARD_COUNT, CARD_COUNT),
    is_list=True,
)
SHAMASH_CARD = _ruling("shamash-card", "The card whose blue points are paid.", "centre", "last-played")
NEEDS_EIGHT = _ruling("shamash-needs-eight", "Whether blue points need 8 candles.", "on", "off")
SWAP_FACING = _ruling(
    "swap-facing", "Whether a hand swap's card lies as its giver chooses, or as the last one did.", "choose", "keep"
)
LIGHTING_FIRST = Option("lighting-first", "The seat that plays the first card.", "1", (1, 2))
OPTIONS: Final = (PLAYERS, CARDS, SHAMASH_CARD, NEEDS_EIGHT, SWAP_FACING, LIGHTING_FIRST)

OTHER_TABLES: Final = 600
_TARGETS: Final = {
    Measure.TOTAL: (7, 8, 9),
    Measure.LEAD: (-1, 0, 1),
    Measure.ENDED: (0, 1),
    Measure.ONES: (1, 2, 3),
    Measure.KINDS: (2, 3),
    Measure.HELD: (0, 1, 2),
    Measure.CENTRE_CANDLES: (0, 1, 2),
}


def read_options(given: Mapping[str, Entry]) -> Options:
    PLAYERS.number(given)
    return Options(
        cards=read_cards(given[CARDS.name]) if CARDS.name in given else STAND_INS,
        pays_last_played=SHAMASH_CARD.choice(given) == "last-played",
        needs_eight=NEEDS_EIGHT.choice(given) == "on",
        keeps_facing=SWAP_FACING.choice(given) == "keep",
        lighting_first=LIGHTING_FIRST.number(given) - 1,
    )


def write_options(options: Options) -> dict[str, object]:
    return written(
        {
            CARDS: write_cards(options.cards),
            SHAMASH_CARD: SHAMASH_CARD.choices[options.pays_last_played],
            NEEDS_EIGHT: options.needs_eight,
            SWAP_FACING: SWAP_FACING.choices[options.keeps_facing],
            LIGHTING_FIRST: options.lighting_first + 1,
        }
    )


def training_options(rng: random.Random) -> dict[str, object]:
    """Mostly the default game. The rest have other rulings or other values, as an owner's cards will."""
    if rng.random() < 0.65:
        return {}
    if rng.random() < 0.7:
        rng = random.Random(rng.randrange(OTHER_TABLES))
        return {CARDS.name: write_cards(invented_cards(rng)), **_other_rulings(rng, 0.15)}
    return _other_rulings(rng, 0.4)


def _other_rulings(rng: random.Random, chance: float) -> dict[str, object]:
    others = {SHAMASH_CARD: "last-played", NEEDS_EIGHT: "off", SWAP_FACING: "keep", LIGHTING_FIRST: "2"}
    return {option.name: value for option, value in others.items() if rng.random() < chance}


def invented_cards(rng: random.Random) -> list[Card]:
    """The rulebook's candles, with any objectives and values of up to 3 to 7 points."""
    top = rng.randint(3, 7)
    cards = []
    for card in STAND_INS:
        measure = rng.choice(list(Measure))
        objective = measure, rng.choice(list(Relation)), rng.choice(_TARGETS[measure])
        lit, hand, shamash, handle = (rng.randint(0, top) for _ in range(4))
        cards.append(Card(card.candles, lit, hand, shamash, *objective, handle))
    return cards
