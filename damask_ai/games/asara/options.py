"""Asara's options, and the mix of them that the network learns from."""

import random
from collections.abc import Mapping
from typing import Final

from damask_ai.fastcore.asara.position import Options
from damask_ai.games.gamefile import Entry
from damask_ai.games.option import Option, assumed, written

NOTICE: Final = "The rulebook lacks some printed values: the bank's sums and the mix of gold sections are assumed."

PLAYERS = Option("players", "Seats.", "2", (2, 4))
FREE_PAIRS = Option(
    "free-pairs",
    "Whether a seat that holds an area's colour may still send a pair.",
    "no",
    choices=("no", "yes"),
)
TALLEST_POINTS = Option(
    "tallest-points", "The prizes for the two highest towers of any colour.", "5, 4", (2, 2), is_list=True
)
BANK_SPACES = Option(
    "bank-spaces", "What the bank's spaces pay. The default is assumed.", "12, 10, 8", (1, 4), is_list=True
)
GOLD_MIX = Option(
    "gold-mix",
    "Gold bases, trunks, windows and turrets of each colour. The default is assumed.",
    "1, 1, 1, 1",
    (4, 4),
    is_list=True,
)
MARKET_SIZE = Option("market-size", "Sections that a full market shows.", "9", (1, 12))
OPTIONS: Final = (PLAYERS, FREE_PAIRS, TALLEST_POINTS, BANK_SPACES, GOLD_MIX, MARKET_SIZE)


def read_options(given: Mapping[str, Entry]) -> Options:
    bank = BANK_SPACES.numbers(given, 1, 20)
    if len(set(bank)) < len(bank):
        raise given[BANK_SPACES.name].error("the sums must all differ, since a sum names its space")
    return Options(
        players=PLAYERS.number(given),
        free_pairs=FREE_PAIRS.choice(given) == "yes",
        tallest_points=TALLEST_POINTS.numbers(given, 0, 20),
        bank_spaces=tuple(sorted(bank, reverse=True)),
        gold_mix=GOLD_MIX.numbers(given, 0, 4),
        market_size=MARKET_SIZE.number(given),
    )


def write_options(options: Options) -> dict[str, object]:
    return written(dict(zip(OPTIONS, options, strict=True)))


def notice(options: Options) -> list[str]:
    return assumed({BANK_SPACES: options.bank_spaces, GOLD_MIX: options.gold_mix})


def training_options(rng: random.Random) -> dict[str, object]:
    """Mostly the default game. The rest have values that an owner's box might."""
    options: dict[str, object] = {PLAYERS.name: rng.choice((2, 2, 2, 3, 4))}
    if rng.random() < 0.8:
        return options
    others = {
        FREE_PAIRS.name: "yes",
        TALLEST_POINTS.name: "8, 4",
        BANK_SPACES.name: rng.choice(("12, 8, 5", "15, 12, 10, 8", "10, 8")),
        GOLD_MIX.name: rng.choice(("1, 1, 2, 1", "0, 2, 2, 0", "1, 2, 2, 1")),
        MARKET_SIZE.name: rng.choice((6, 8)),
    }
    return options | {name: value for name, value in others.items() if rng.random() < 0.4}
