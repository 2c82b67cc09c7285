"""Every installed game passes `check_game`, and a game with a fault does not."""

import copy

import pytest

from damask_ai.games.registry import game_names, game_type
from damask_ai.testing import check_game


@pytest.mark.random_games
@pytest.mark.parametrize("game", game_names())
def test_every_game_passes(game):
    check_game(game, games=1)


@pytest.mark.parametrize(
    ("method", "faulty", "complaint"),
    [
        ("notation", lambda move: "end", "reads back as the same move"),
        ("picture", lambda state: "", "has a picture"),
        ("events", lambda states, moves: [], "moves have events"),
        ("plan_words", lambda states, moves: None, "an action has words"),
        ("refusal", lambda state, move: "", "has a refusal"),
        ("score_parts", lambda state: [{"coins": 1000}] * 2, "add up to its score"),
        ("write_position", lambda state: "seasons: 2\n", "reads back as the same state"),
        ("action_numbers", lambda view, actions: [0] * len(actions), "a number of its own"),
        ("action_space", lambda start: 1, "below `action_space`"),
    ],
)
def test_a_fault_is_named_with_its_game(monkeypatch, method, faulty, complaint):
    # A copy, since what the real game writes is cached.
    broken = copy.copy(game_type("damask"))
    setattr(broken, method, faulty)
    monkeypatch.setattr("damask_ai.games.loading.game_type", lambda name: broken)
    with pytest.raises((AssertionError, ValueError), match=complaint) as caught:
        check_game("damask", games=1, players=2, seasons=2)
    assert "game: damask" in caught.value.__notes__[0]
