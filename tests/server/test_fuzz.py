"""No request crashes the server, hangs it or gets INTERNAL. `.ci/full` runs more of these under AddressSanitizer."""

import json
import random
from functools import cache

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.json_format import MessageToDict
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from damask_ai.bots.catalogue import KINDS
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.v1 import engine_pb2 as pb
from damask_server import messages
from tests.games.damask.random_games import random_game
from tests.server.running import PATIENCE
from tests.shared import scaled

pytestmark = pytest.mark.fuzz

METHODS = [
    method.name for method in pb.DESCRIPTOR.services_by_name["EngineService"].methods if method.input_type.fields
]
REFUSALS = (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.FAILED_PRECONDITION, grpc.StatusCode.RESOURCE_EXHAUSTED)
NUMBERS = [*range(-2, 13), 26, 27, 127, 128, 255, 256, 999, 1000, 70_000, 2**31 - 1, -(2**31)]
WORDS = [
    "",
    "-",
    "?",
    ",",
    ":",
    "\n",
    "#",
    "*",
    "\0",
    "²",
    "٣",
    "9" * 5000,
    "guild",
    "all",
    "moves:",
    "seat: 2",
    "KK-fleur",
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
    part = History(history.kind, history.states[start])
    for move in history.moves[start:end]:
        part.append(move)
    position = pb.Position()
    messages.write_position(part.view(0) if rng.random() < 0.3 else part, position)
    position.ClearField(rng.choice(["text", "damask"]))
    actions = [messages.action(history.kind, move) for move in history.moves[end : end + 3]]
    for action in actions:
        action.ClearField(rng.choice(["text", "damask"]))
    kind = getattr(pb, f"{method}Request")
    fields = {
        "position": position,
        "actions": actions,
        rng.choice(["allow", "avoid", "neither"]): actions[:1],
        "bot": f"{rng.choice(list(KINDS))}:iterations=20",
        "viewer": rng.choice([None, None, 1, 2]),
        "deal": rng.random() < 0.3,
        "seed": 1,
        "options": {"players": "1", "spokes": "7", "deck": "all", "favour-mix": "K, R"},
    }
    return kind(**{name: value for name, value in fields.items() if name in kind.DESCRIPTOR.fields_by_name})


def spoil_text(text, rng):
    """Swaps a word or a line for an odd one or for another of the text's own, which often leaves it readable."""
    separator = rng.choice([" ", " ", "\n"])
    parts = text.replace("\n", " \n").split(separator)
    index = rng.randrange(len(parts))
    parts[index : index + rng.randrange(2)] = [str(rng.choice(rng.choice([parts, parts, WORDS, NUMBERS])))]
    return separator.join(parts)


def graft(text, other, rng):
    """Gives a key the value that it has at another moment, which makes positions that no game reaches."""
    lines, line = text.splitlines(), rng.choice(other.splitlines())
    alike = [index for index, each in enumerate(lines) if each.split(":")[0] == line.split(":")[0]]
    lines[rng.choice(alike or [-1])] = line
    return "\n".join(lines)


def odd_value(field, old, rng):
    if field.type == Field.TYPE_STRING:
        return spoil_text(old, rng)
    if field.type == Field.TYPE_DOUBLE:
        return rng.choice([float("nan"), float("inf"), -1, 0, 1e-300, 0.05])
    if field.type == Field.TYPE_UINT64:
        return rng.choice([0, 2**53, 2**64 - 1])
    return rng.random() < 0.5 if field.type == Field.TYPE_BOOL else rng.choice(rng.choice([range(7), NUMBERS]))


def spoil(message, rng):
    """Changes one field somewhere in it. A spoilt `bot` keeps its small budget, or loses its meaning."""
    present = [field for field, _ in message.ListFields()]
    deep = [field for field in present if field.message_type]
    fields = rng.choice([each for each in (deep, deep, present, message.DESCRIPTOR.fields) if each] or [[None]])
    if (field := rng.choice(list(fields))) is None:
        return
    value = getattr(message, field.name)
    if field.name == "bot":
        message.bot += f",{rng.choice(['threads', 'time', 'c', 'memory', 'x'])}={rng.choice([*NUMBERS, *WORDS, 'nan'])}"
    elif rng.random() < 0.1:
        message.ClearField(field.name)
    elif field.message_type and field.message_type.GetOptions().map_entry:
        key = rng.choice([*sorted(value), "passes", rng.choice(WORDS)])
        value[key] = spoil_text(value[key], rng)
    elif field.is_repeated:
        spoil_list(field, value, rng)
    elif field.message_type:
        value.SetInParent()
        spoil(value, rng)
    else:
        setattr(message, field.name, odd_value(field, value, rng))


def spoil_list(field, items, rng):
    choice = rng.random()
    if items and choice < 0.2:
        del items[rng.randrange(len(items))]
    elif items and choice < 0.3:
        items.extend(list(items) * rng.choice([1, 40]))
    elif field.message_type:
        spoil(rng.choice(items) if items else items.add(), rng)
    else:
        items.append(odd_value(field, "", rng))


def is_answered(server, method, body):
    try:
        list(server.channel.unary_stream(f"/damask_ai.v1.EngineService/{method}")(body, timeout=PATIENCE))
    except grpc.RpcError as error:
        code, details = error.code(), error.details()
    else:
        return True
    assert code in REFUSALS, f"{details}\n{server.log()[-3000:]}"
    return False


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
        text = History(history.kind, rng.choice(history.states)).position()
        for _ in range(rng.randrange(3)):
            text = graft(text, History(history.kind, rng.choice(history.states)).position(), rng)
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
