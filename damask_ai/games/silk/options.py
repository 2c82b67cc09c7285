"""The options of a game."""

import random
from collections.abc import Mapping

from damask_ai.fastcore.silk.position import Options
from damask_ai.games.gamefile import Entry
from damask_ai.games.option import Option, assumed, written

PLAYERS = Option("players", "Seats; they set the board, the walls and the target.", "2", (2, 4))
VALUES = Option(
    "pasture-values", "Of dry, normal and leafy pasture, each 1 to 9. The default is assumed.", "1, 2, 3", (3, 3), True
)
MARKERS = Option(
    "marker-points",
    "For the worms, wall, enclosure and nurseries markers, each 0 to 20. The last default is assumed.",
    "10, 5, 10, 5",
    (4, 4),
    True,
)
START = Option("start-points", "Each seat's points at the start.", "0", (0, 10))
WRAP = Option("dice-wrap", "Whether 6 and 1 are one step apart.", "yes", choices=("yes", "no"))
PAYEE = Option(
    "graze-pays", "Who scores for grazing worms. The default is assumed.", "mover", choices=("mover", "owners")
)
ROUNDS = Option("round-limit", "The most turns that a seat plays: a house rule, so that games end.", "50", (1, 250))
OPTIONS = (PLAYERS, VALUES, MARKERS, START, WRAP, PAYEE, ROUNDS)


def read_options(given: Mapping[str, Entry]) -> Options:
    return Options(
        players=PLAYERS.number(given),
        pasture_values=VALUES.numbers(given, 1, 9),
        marker_points=MARKERS.numbers(given, 0, 20),
        start_points=START.number(given),
        dice_wrap=WRAP.choice(given) == "yes",
        owners_are_paid=PAYEE.choice(given) == "owners",
        round_limit=ROUNDS.number(given),
    )


def write_options(options: Options) -> dict[str, object]:
    return written(
        {
            PLAYERS: options.players,
            VALUES: options.pasture_values,
            MARKERS: options.marker_points,
            START: options.start_points,
            WRAP: options.dice_wrap,
            PAYEE: PAYEE.choices[options.owners_are_paid],
            ROUNDS: options.round_limit,
        }
    )


def notice(options: Options) -> list[str]:
    return assumed({VALUES: options.pasture_values, MARKERS: options.marker_points})


def training_options(rng: random.Random) -> dict[str, object]:
    """Mostly the defaults, with the other readings that an owner of the box might choose."""
    others = {
        VALUES: (0.08, ("1, 2, 4", "2, 3, 4", "1, 3, 5")),
        MARKERS: (0.15, ("10, 5, 10, 10",)),
        START: (0.2, ("5",)),
        WRAP: (0.1, ("no",)),
        PAYEE: (0.1, ("owners",)),
        ROUNDS: (0.03, ("4", "8")),
    }
    chosen = {option.name: rng.choice(values) for option, (chance, values) in others.items() if rng.random() < chance}
    return {PLAYERS.name: rng.choices((2, 3, 4), (60, 20, 20))[0], **chosen}
