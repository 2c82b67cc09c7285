"""Games for the tests of the review and the page."""

import functools

import damask_ai
from tests.command import ROOT

MIDGAME = (ROOT / "examples/positions/midgame.txt").read_text()
WHOLE_MIDGAME = MIDGAME.replace("favours: ?", "favours: square")
# Taking any cubes ends the game, and only a seat that then mounts its full loom wins.
LAST_TURN = """
fashion: K shield, Y fleur, R square
season: 3
to-spoke: 1
to-tax: 1
wheel: KKKKKK
supply: KP-shield, YR-fleur, DL-square, LK-concave, RP-square, PD-fleur
seat: 1
coins: 10
looms: PK-fleur PPPKK, RY-shield, DY-fleur
mounted: KP-fleur
seat: 2
coins: 12
"""


@functools.cache
def finished(*bots, seed=1):
    """The record of a short game."""
    game = damask_ai.new_game(players=len(bots), seasons=2, seed=seed)
    seats = [damask_ai.Bot(bot, seed) for bot in bots]
    while not game.is_over:
        seats[game.to_move - 1].play_turn(game)
    return game.record()
