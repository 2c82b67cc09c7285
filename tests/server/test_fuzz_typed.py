"""Every game's typed forms and snapshots, spoilt. What is accepted can be played on and asked about."""

import random
from functools import cache

import pytest

from damask_ai.bots.catalogue import FAIR_BOTS
from damask_ai.errors import InputError
from damask_ai.game import history_of
from damask_ai.games.loading import read_history
from damask_ai.games.registry import BUILT_IN
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from tests.games.playing import random_game, seat_counts
from tests.server.spoiling import is_answered, request_for, spoil, spoil_text
from tests.shared import scaled

METHODS = ("ListActions", "ApplyActions", "RenderPosition", "SuggestMoves", "PlayTurn", "ReviewGame")
pytestmark = [pytest.mark.fuzz, pytest.mark.parametrize("name", BUILT_IN)]


@cache
def whole_game(name, players, viewer):
    history = history_of(random_game(name, players, seed=players))
    return history if viewer is None else history.view(viewer)


def moment(name, rng):
    """Some moment of a random game or of a view of it, and the moves that came next."""
    whole = whole_game(name, rng.choice(seat_counts(name)[:3]), rng.choice([None, None, 0]))
    now = whole.copy()
    now.truncate(rng.randrange(len(whole.states)))
    return now, whole.moves[len(now.moves) :][:3]


def test_spoilt_typed_requests(server, name):
    answered = []
    for seed in range(scaled(150)):
        rng = random.Random(seed)
        now, following = moment(name, rng)
        position = pb.Position()
        messages.write_position(now, position, pb.POSITION_FORM_TYPED)
        actions = [messages.action(now.game_type, move) for move in following]
        for action in actions:
            action.ClearField("text")
        method = rng.choice(METHODS)
        for _ in range(rng.choice([1, 1, 3])):
            spoil(getattr(rng.choice([position, *actions * (method == "ApplyActions")]), name), rng)
        fields = {
            "position": position,
            "actions": actions,
            "bot": f"{rng.choice(list(FAIR_BOTS))}:iterations=20",
            "viewer": rng.choice([None, None, None, 1]),
            "deal": rng.random() < 0.2,
            "latest": True,
            "seed": 1,
        }
        answered.append(is_answered(server, method, request_for(method, fields).SerializeToString()))
    # Both the checks and the compiled rules behind them are reached.
    assert 0.1 < sum(answered) / len(answered) < 0.9


def test_a_spoilt_snapshot_that_is_accepted_can_be_played_on(name):
    accepted = 0
    for seed in range(tries := scaled(150)):
        rng = random.Random(seed)
        try:
            game = read_history(spoil_text(moment(name, rng)[0].snapshot(), rng))
        except InputError:
            continue
        accepted += 1
        for _ in range(10):
            if moves := game.state.legal_moves():
                game.append(rng.choice(moves))
        assert read_history(game.record()).state == read_history(game.snapshot()).state == game.state
    assert 0 < accepted < tries
