"""Games of Asara for the tests."""

import functools
import random

import damask_ai
from damask_ai.fastcore.asara.rules import unpack
from damask_ai.game import history_of
from damask_ai.games.asara.pieces import BUYERS
from tests.twins.asara.game import Twin

SHAPES = ("base", "trunk", "window", "turret")
_SHOWN = "brown-X brown-X brown-X-gold green-X green-X red-X black-X black-X-gold white-X"
MARKETS = "section " + " ".join(_SHOWN.replace("X", shape) for shape in SHAPES)
FACE_DOWN = "send trunks B, buy red-trunk, send trunks {}, buy black-trunk, send coffer {}"


def game_file(hands, *moves, keys=""):
    """The moves start on line 7."""
    deal = ", ".join(f"buyer {hand}" for hand in hands.split())
    return "\n".join(["game: asara", f"players: {len(hands.split())}", keys, "moves:", MARKETS, deal, *moves])


def game(hands, *moves, keys=""):
    return damask_ai.read(game_file(hands, *moves, keys=keys))


def position_of(played):
    return unpack(history_of(played).state.data)


def spelled(buyers):
    return "".join(BUYERS[buyer] for buyer in buyers)


def random_options(rng, players):
    others = {
        "free_pairs": "yes",
        "tallest_points": (rng.randint(0, 20), rng.randint(0, 20)),
        "bank_spaces": rng.sample(range(1, 21), rng.randint(1, 4)),
        "gold_mix": [rng.randint(0, 4) for _ in SHAPES],
        "market_size": rng.randint(1, 12),
    }
    return {"players": players} | {name: value for name, value in others.items() if rng.random() < 0.4}


def in_step(rng, options):
    """The engine's game and the twin's, before each move of a random game and at its end. It is rich in towers."""
    keys = "".join(f"{key}: {str(value).strip('[]()')}\n" for key, value in options.items())
    played, twin = damask_ai.read(f"game: asara\n{keys}"), Twin(**options)
    favourites = rng.sample(["brown", "green", "red", "black", "white"], 2)
    liked = ["send bases", "send turrets", "send bank", *favourites, *["send circle"] * rng.randint(0, 1)]
    yield played, twin
    while moves := twin.draws() if twin.mover == 0 else twin.legal():
        is_keen = twin.mover and rng.random() < 0.6
        move = rng.choice([move for move in moves if is_keen and any(word in move for word in liked)] or moves)
        played.push(move)
        twin.push(move)
        yield played, twin


@functools.cache
def random_history(players, seed):
    """A whole game with random options. It is shared, so nothing may change it."""
    rng = random.Random(f"{players} {seed}")
    *_, (played, _) = in_step(rng, random_options(rng, players))
    return history_of(played)
