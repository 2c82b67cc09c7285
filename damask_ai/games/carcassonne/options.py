"""The options of a game."""

import random
from collections.abc import Mapping

from damask_ai.fastcore.carcassonne.position import Options
from damask_ai.games.gamefile import Entry
from damask_ai.games.option import Option, written

SWITCH = ("off", "on")
PLAYERS = Option("players", "Seats; a sixth needs inns-cathedrals.", "2", (2, 6))
INNS = Option("inns-cathedrals", "Adds 18 tiles and a big follower each.", "off", choices=SWITCH)
TRADERS = Option("traders-builders", "Adds 24 tiles, goods, builders and pigs.", "off", choices=SWITCH)
SMALL_CITY = Option("small-city-points", "For a completed city of two tiles.", "2", choices=("2", "4"))
FARMERS = Option("farmers", "Whether pieces may stand on fields.", "on", choices=SWITCH)
FOLLOWERS = Option("followers", "Each seat's ordinary followers.", "7", (1, 7))
OPTIONS = (PLAYERS, INNS, TRADERS, SMALL_CITY, FARMERS, FOLLOWERS)
# A key of a position that is read as an option is.
SECOND_TILE = Option("second-tile", "Whether a builder earned this tile.", "no", choices=("no", "yes"))


def read_options(given: Mapping[str, Entry]) -> Options:
    options = Options(
        players=PLAYERS.number(given),
        inns_cathedrals=INNS.choice(given) == "on",
        traders_builders=TRADERS.choice(given) == "on",
        small_city_points=int(SMALL_CITY.choice(given)),
        farmers=FARMERS.choice(given) == "on",
        followers=FOLLOWERS.number(given),
    )
    if options.players == PLAYERS.bounds[1] and not options.inns_cathedrals:
        raise given[PLAYERS.name].error(f"a sixth seat needs {INNS.name}: on")
    return options


def write_options(options: Options) -> dict[str, object]:
    return written(dict(zip(OPTIONS, options, strict=True)))


def training_options(rng: random.Random) -> dict[str, object]:
    """Mostly the base game for two, which is the commonest and the quickest."""
    players = rng.choices(range(2, 7), (78, 11, 7, 2, 2))[0]
    inns, traders = rng.choices([(False, False), (True, False), (False, True), (True, True)], (72, 7, 6, 15))[0]
    options = Options(
        players=players,
        inns_cathedrals=inns or players == 6,
        traders_builders=traders,
        small_city_points=rng.choice((2, 4)),
        farmers=rng.random() > 0.06,
        followers=7 if rng.random() > 0.05 else rng.randint(1, 6),
    )
    return write_options(options)
