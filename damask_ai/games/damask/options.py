"""Damask's options, and their defaults."""

import random
from typing import Final

from damask_ai.games.damask.pieces import (
    DAMASK_NAMES,
    DAMASKS,
    FAVOURS,
    HIDDEN,
)
from damask_ai.games.option import Option

DARK_COLOURS: Final = 3
STANDARD_DECK: Final = frozenset(
    number for number, damask in enumerate(DAMASKS) if (damask.first < DARK_COLOURS) != (damask.second < DARK_COLOURS)
)
EVERY_DAMASK: Final = frozenset(range(len(DAMASKS)))
STANDARD_MIX: Final = tuple(sorted([*range(HIDDEN)] * 2))

PLAYERS = Option("players", "Seats; 1 is the solo game against the Weavers' Guild.", "2", (1, 4))
SEASONS = Option("seasons", "2 is the short game.", "3", (2, 3))
SPOKES = Option("spokes", "Spokes from one ornate spoke to the next.", "13", (7, 26))
PASSES = Option("passes", "Ornate spokes that the arm reaches in a season.", "players (solo: 2)", (1, 6))
DECK = Option(
    "deck",
    "The damasks in the game, all different; `all` is all 120.",
    ", ".join(DAMASK_NAMES[number] for number in sorted(STANDARD_DECK)),
    (24, 120),
    is_list=True,
)
FAVOUR_MIX = Option(
    "favour-mix",
    "The favours in the game.",
    ", ".join(FAVOURS[kind] for kind in STANDARD_MIX),
    (1, 30),
    is_list=True,
)
OPTIONS: Final = (PLAYERS, SEASONS, SPOKES, PASSES, DECK, FAVOUR_MIX)


def default_passes(players: int) -> int:
    return max(players, 2)


def training_options(rng: random.Random) -> dict[str, object]:
    """Mostly the game in the box, with enough of the rest that the network stays sound there."""
    options: dict[str, object] = {"players": rng.choices((1, 2, 3, 4), (40, 42, 9, 9))[0]}
    if rng.random() < 0.12:
        options["seasons"] = 2
    if rng.random() < 0.08:
        options |= {"spokes": rng.randint(*SPOKES.bounds), "passes": min(rng.randint(*PASSES.bounds) for _ in range(2))}
    if rng.random() < 0.05:
        options["deck"] = "all"
    return options
