"""No request crashes the server, hangs it or gets INTERNAL. `.ci/full` runs more of these under AddressSanitizer."""

import json
import random
from functools import cache

import pytest
from google.protobuf.json_format import MessageToDict
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from damask_ai.bots.catalogue import FAIR_BOTS
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from tests.games.damask.random_games import random_game
from tests.server.spoiling import is_answered, request_for, spoil, spoil_text
from tests.shared import scaled

pytestmark = pytest.mark.fuzz

METHODS = [
    method.name for method in pb.DESCRIPTOR.services_by_name["EngineService"].methods if method.input_type.fields
]
FUZZING = settings(max_examples=scaled(150), suppress_health_check=list(HealthCheck))
seeds = st.integers(0, 2**64)


@cache
def whole_game(players, seed):
    return read_history(random_game(players, seed).record())


def good_request(method, rng):
    """A request about some moment of a random game, in either form, as it stands or as a view."""
    history = whole_game(rng.randint(1, 4), rng.randrange(3))
    end = rng.randrange(len(history.states))
    start = max(0, end - rng.choice([0, 0, 5]))
    part = History(history.game_type, history.states[start])
    for move in history.moves[start:end]:
        part.append(move)
    position = pb.Position()
    messages.write_position(part.view(0) if rng.random() < 0.3 else part, position)
    position.ClearField(rng.choice(["text", "damask"]))
    actions = [messages.action(history.game_type, move) for move in history.moves[end : end + 3]]
    for action in actions:
        action.ClearField(rng.choice(["text", "damask"]))
    fields = {
        "position": position,
        "actions": actions,
        rng.choice(["allow", "avoid", "neither"]): actions[:1],
        "bot": f"{rng.choice(list(FAIR_BOTS))}:iterations=20",
        "viewer": rng.choice([None, None, 1, 2]),
        "deal": rng.random() < 0.3,
        "seed": 1,
        "options": {"players": "1", "spokes": "7", "deck": "all", "favour-mix": "K, R"},
    }
    return request_for(method, fields)


def graft(text, other, rng):
    """Gives a key the value that it has at another moment, which makes positions that no game reaches."""
    lines, line = text.splitlines(), rng.choice(other.splitlines())
    alike = [index for index, each in enumerate(lines) if each.split(":")[0] == line.split(":")[0]]
    lines[rng.choice(alike or [-1])] = line
    return "\n".join(lines)


def test_spoilt_requests(server):
    answered = []
    for seed in range(scaled(1500)):
        rng = random.Random(seed)
        request = good_request(method := rng.choice(METHODS), rng)
        for _ in range(rng.choice([1, 1, 1, 3])):
            spoil(request, rng)
        answered.append(is_answered(server, method, request.SerializeToString()))
    # Both the checks and the compiled rules behind them are reached.
    assert 0.1 < sum(answered) / len(answered) < 0.9


def test_spoilt_game_files_that_are_accepted_can_be_played_on():
    accepted = 0
    for seed in range(scaled(4000)):
        rng = random.Random(seed)
        history = whole_game(rng.randint(1, 4), rng.randrange(3))
        text = History(history.game_type, rng.choice(history.states)).position()
        for _ in range(rng.randrange(3)):
            text = graft(text, History(history.game_type, rng.choice(history.states)).position(), rng)
        if rng.random() < 0.6:
            text = spoil_text(text, rng)
        try:
            game = read_history(text)
        except ValueError:
            continue
        accepted += 1
        for _ in range(10):
            if moves := game.state.legal_moves():
                game.append(rng.choice(moves))
        assert read_history(game.record()).state == game.state
    assert accepted > scaled(200)


@FUZZING
@given(seed=seeds, noise=st.binary(max_size=8))
def test_damaged_bytes(server, seed, noise):
    rng = random.Random(seed)
    request = good_request(method := rng.choice(["ListActions", "ApplyActions", "RenderPosition", "NewGame"]), rng)
    body = bytearray(request.SerializeToString())
    start = rng.randrange(len(body))
    body[start : start + len(noise)] = noise
    is_answered(server, method, bytes(body))


@FUZZING
@given(
    seed=seeds,
    value=st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(st.characters()), inner, max_size=3),
        max_leaves=4,
    ),
)
def test_odd_json(server, seed, value):
    rng = random.Random(seed)
    method = rng.choice(["ListActions", "ApplyActions", "RenderPosition", "NewGame"])
    holder = body = MessageToDict(good_request(method, rng))
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key]) or rng.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = value
    assert server.post(method, json.dumps(body).encode())[0] in (200, 400), server.log()[-3000:]
