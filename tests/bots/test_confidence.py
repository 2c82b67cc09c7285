import pytest

import damask_ai
from damask_ai.games.damask import GAME


def odds(players):
    """After one iteration, which is one reading of the network. A full solo game is too surely won to show its odds."""
    game = damask_ai.new_game(players=players, seasons=2, seed=1)
    chance = damask_ai.Bot("master:iterations=1", seed=1).suggest(game, top=1)[0].win_chance
    return chance / (1 - chance)


@pytest.mark.parametrize(("players", "power"), [(1, 1.35), (2, 1.35), (3, 1), (4, 1)])
def test_stated_odds_are_sharpened_only_up_to_two_seats(monkeypatch, players, power):
    stated = odds(players)
    monkeypatch.setattr(GAME, "confidence", 1)
    assert stated == pytest.approx(odds(players) ** power, rel=1e-4)
