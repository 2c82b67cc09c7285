"""Every installed game passes `check_game`, and a game with a fault does not."""

import copy
import random

import pytest

from damask_ai.fastcore.state import CHANCE_MOVER
from damask_ai.games.loading import start_history
from damask_ai.games.registry import find_game_type, game_names
from damask_ai.testing import check_game
from damask_ai.testing.play import random_move
from damask_ai.testing.rules import check_move


@pytest.mark.random_games
@pytest.mark.parametrize("game", game_names())
def test_every_game_passes(game):
    check_game(game, games=1)


def words_for_draws_only(states, moves):
    """The draws of the set-up come first, and must pass, or the check of an action's words is never reached."""
    return find_game_type("damask").plan_words(states, moves) if states[0].mover == CHANCE_MOVER else None


@pytest.mark.parametrize(
    ("method", "faulty", "complaint"),
    [
        ("notation", lambda move: "end", "reads back as the same move"),
        ("picture", lambda state: "", "has a picture"),
        ("events", lambda states, moves: [], "moves have events"),
        ("plan_words", words_for_draws_only, "an action has words"),
        ("plan_words", lambda states, moves: "Go on", "each legal action or draw has words of its own"),
        ("refusal", lambda state, move: "", "has a refusal"),
        ("score_parts", lambda state: [{"coins": 1000}] * 2, "add up to its score"),
        ("write_position", lambda state: "seasons: 2\n", "reads back as the same state"),
        ("action_numbers", lambda view, actions: [0] * len(actions), "a number of its own"),
        ("action_space", lambda start: 1, "below `action_space`"),
    ],
)
def test_a_fault_is_named_with_its_game(monkeypatch, method, faulty, complaint):
    # A copy, since what the real game writes is cached.
    broken = copy.copy(find_game_type("damask"))
    setattr(broken, method, faulty)
    monkeypatch.setattr("damask_ai.games.loading.find_game_type", lambda name: broken)
    with pytest.raises((AssertionError, ValueError), match=complaint) as caught:
        check_game("damask", games=1, players=2, seasons=2)
    assert "game: damask" in caught.value.__notes__[0]


class Altered:
    """A real state with some of its compiled rules replaced."""

    def __init__(self, state, **methods):
        self.__dict__.update(methods, _state=state)

    def __getattr__(self, name):
        return getattr(self._state, name)


def test_a_view_that_knows_more_or_less_than_its_seat_saw_is_a_fault():
    history, rng = start_history("damask", {}), random.Random(1)
    while not history.moves or not history.game_type.notation(history.moves[-1]).startswith("favour"):
        history.append(random_move(history.state, rng))
    state, draw = history.states[-2], history.moves[-1]
    check_move(state, draw)
    with pytest.raises(AssertionError, match="give its next view"):
        check_move(Altered(state, witness=lambda move, seat: [move]), draw)
    leaking = Altered(history.state, hide=lambda seat: history.state)
    with pytest.raises(AssertionError, match="give its next view"):
        check_move(Altered(state, after=lambda move: leaking), draw)
