"""In random games, at every player count and from every seat's view, each form of a game says the same."""

import json
import random
import re
from functools import cache

import pytest

import damask_ai
from damask_ai.fastcore.state import CHANCE_MOVER
from damask_ai.game import Game, history_of
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.games.registry import BUILT_IN
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import codecs, messages
from tests.command import ROOT
from tests.games.playing import random_game, seat_counts
from tests.shared import scaled

MOMENTS = 5
# What a game needs to seat its greatest number.
OPTIONS = {("carcassonne", 6): {"inns_cathedrals": "on", "traders_builders": "on"}}

pytestmark = [
    pytest.mark.random_games,
    pytest.mark.parametrize(("name", "players"), [(name, count) for name in BUILT_IN for count in seat_counts(name)]),
]


@cache
def games(name, players):
    options = OPTIONS.get((name, players), {})
    return [history_of(random_game(name, players, seed, **options)) for seed in range(scaled(1))]


def views(name, players):
    for whole in games(name, players):
        yield whole
        # Where nothing is secret, a view is the game itself.
        yield from (view for view in map(whole.view, range(players)) if view.states != whole.states)


def moments(history, rng):
    """The first, the last and some between, which may be in mid-turn or in a run of draws."""
    for length in (0, len(history.moves), *rng.sample(range(1, len(history.moves)), MOMENTS)):
        moment = history.copy()
        moment.truncate(length)
        yield moment


def over_the_wire(message):
    """As binary protobuf and as JSON bring it."""
    from_json = type(message)()
    codecs.read_json(codecs.write_json(message), from_json)
    assert type(message).FromString(message.SerializeToString()) == from_json == message
    return from_json


def test_a_position_survives_each_round_trip(name, players):
    rng = random.Random(players)
    for now in (moment for view in views(name, players) for moment in moments(view, rng)):
        both = pb.Position()
        messages.write_position(now, both)
        typed = pb.Position(**{name: getattr(over_the_wire(both), name)})
        fields = Game(now).to_dict()
        assert fields == json.loads(codecs.write_json(typed))[name]
        assert read_history(both.text).record() == both.text
        for again in (
            *map(read_history, (both.text, now.position(), now.snapshot())),
            *map(messages.read_position, (both, typed)),
            history_of(damask_ai.from_dict(name, fields)),
        ):
            assert again.state == now.state, now.record()
            assert again.snapshot() == now.snapshot()
            written = pb.Position()
            messages.write_position(again, written, pb.POSITION_FORM_TYPED)
            assert written == typed
        assert ("\nmoves:" in now.snapshot()) == (name == "shamash" and bool(now.moves))


def test_typed_actions_survive_the_round_trip(name, players):
    rng = random.Random(players)
    for view in views(name, players):
        choices = [(now.state, move) for now in moments(view, rng) for move in now.state.legal_moves()[:40]]
        made = {move: state for state, move in zip(view.states, view.moves, strict=False)}
        for state, move in (*choices, *zip(made.values(), made, strict=True)):
            typed = pb.Action(**{name: getattr(messages.action(view.game_type, move), name)})
            assert list(messages.read_action(History(view.game_type, state), over_the_wire(typed), "")) == [move]


def test_each_event_has_a_kind_that_the_protocol_lists(name, players):
    source = (ROOT / f"protos/damask_ai/v1/{name}.proto").read_text()
    comment = re.search(rf"(?:^//.*\n)+message {name.title()}Event ", source, re.MULTILINE)[0]
    listed = set(re.findall(r"^// {3,5}(\w+)", comment, re.MULTILINE))
    for view in views(name, players):
        reply = pb.ApplyActionsResponse()
        messages.write_events(view, 0, reply)
        assert [event.words for event in reply.events] == view.events() != []
        assert {event.kind for event in reply.events} <= listed
        assert all(1 <= event.seat <= players for event in reply.events if event.HasField("seat"))
    over_the_wire(reply)


def lookalike(history, seat, rng):
    """The same game with other draws wherever the seat cannot tell, as far as its moves then stay legal."""
    seen, best = history.view(seat), history
    secret = [
        index
        for index, (state, move) in enumerate(zip(history.states, history.moves, strict=False))
        if state.mover == CHANCE_MOVER and state.observe(move, seat) != move
    ]
    for index in rng.choices(secret, k=30) if secret else ():
        moves, other = best.moves.copy(), rng.choice(secret)
        if rng.random() < 0.5:
            moves[index], moves[other] = moves[other], moves[index]
        else:
            moves[index] = rng.choice(best.states[index].legal_moves())
        trial = History(history.game_type, history.states[0])
        try:
            for move in moves:
                trial.append(move)
        except damask_ai.IllegalActionError:
            continue
        best = trial if trial.view(seat).moves == seen.moves else best
    return best


def test_deals_that_look_alike_give_a_seat_identical_bytes(engine, name, players):
    def told(history, seat):
        """The replies to a seat that follows the game from its start, and then asks what it may do."""
        start = {"text": History(history.game_type, history.states[0]).record()}
        moves = [{"text": history.game_type.notation(move)} for move in history.moves]
        replies = [engine.ApplyActions(pb.ApplyActionsRequest(position=start, actions=moves, viewer=seat + 1))]
        if history.state.mover in (seat, CHANCE_MOVER):
            now = {name: Game(history).to_dict()}
            for position in ({"text": history.record()}, now):
                request = pb.ListActionsRequest(viewer=seat + 1)
                codecs.read_json(json.dumps({"position": position}).encode(), request)
                replies.append(engine.ListActions(request))
        return [reply.SerializeToString() for reply in replies]

    rng, differing, has_secrets = random.Random(players), 0, False
    for whole in games(name, players):
        for seat in range(players):
            own = [length for length, state in enumerate(whole.states) if state.mover == seat]
            for length in (own[0], *rng.sample(own, 2), rng.randrange(len(whole.states))):
                one = whole.copy()
                one.truncate(length)
                has_secrets |= one.state.hide(seat) != one.state
                if (other := lookalike(one, seat, rng)).state != one.state:
                    differing += 1
                    assert told(one, seat) == told(other, seat)
    assert bool(differing) == has_secrets
