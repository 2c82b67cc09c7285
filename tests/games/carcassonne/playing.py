import random

import damask_ai
from damask_ai.fastcore.carcassonne.position import Piece
from damask_ai.games.carcassonne.moves import Manning, encode
from damask_ai.games.loading import start_history

INNS = "inns-cathedrals: on"
TRADERS = "traders-builders: on"
PASS = encode(Manning(Piece.PASS))
SET_UPS = [
    {"players": players, "inns_cathedrals": inns, "traders_builders": traders}
    for players in range(2, 7)
    for inns in (False, True)
    for traders in (False, True)
    if inns or players < 6
] + [{"farmers": False, "followers": 2, "small_city_points": 4}]


def game_file(moves, *options):
    return "\n".join(["game: carcassonne", *options, "moves:", moves])


def played(moves, *options):
    return damask_ai.read(game_file(moves, *options))


def random_history(seed, **options):
    """A whole game in which a piece often stays at home, so that some are still put late in it."""
    history, rng = start_history("carcassonne", options), random.Random(seed)
    while moves := history.state.legal_moves():
        history.append(rng.choice(moves[: rng.choice([1, None])] if moves[0] == PASS else moves))
    return history
