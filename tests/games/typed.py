"""A game's typed messages, without a server."""

import random
import re

import damask_ai
from damask_ai.errors import InputError
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.game import Game
from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT
from tests.server.spoiling import spoil


def message_of(history):
    message = getattr(pb.Position(), history.game_type.name)
    history.game_type.typed_messages().write_position(history, message)
    return message


def read_message(game_type, message):
    return game_type.typed_messages().read_position(message, "position")


def effect_of(history, text):
    (move,) = history.parse(text)
    return history.game_type.typed_messages().write_effect(history.state, move)


def event_messages(history, since=0):
    name = history.game_type.name
    return [(event, getattr(pb.Event(**{name: dict(event.details)}), name)) for event in history.typed_events(since)]


def documented_kinds(name):
    return set(re.findall(r"^//     ([a-z_]+) ", (ROOT / f"protos/damask_ai/v1/{name}.proto").read_text(), re.M))


def random_step(history, rng):
    history.append(rng.choice(history.state.legal_moves()))


def check_actions(history):
    """Each legal move's message reads back as that move, and has an effect."""
    typed = history.game_type.typed_messages()
    for move in history.state.legal_moves():
        assert history.parse(typed.action_text(typed.write_action(move), "action")) == (move,)
        typed.write_effect(history.state, move)


def play_on(history, rng):
    """Asks all that a server might of a position, and then plays it to its end."""
    game_type, game = history.game_type, Game(history.copy())
    assert read_message(game_type, message_of(history)).state == history.state
    assert game_type.picture(history.state)
    assert game_type.svg(history.state)
    check_actions(history)
    if history.state.mover >= 0 and not game_type.blind_spot(history.state):
        bot = damask_ai.Bot(rng.choice(["ismcts:iterations=8", "expert:iterations=8", "greedy"]), seed=1)
        assert bot.choose(game) in game.legal_actions()
    start = len(history.moves)
    while history.state.mover != NO_MOVER:
        random_step(history, rng)
    event_messages(history, max(start, len(history.moves) - 20))


def spoilt_actions_are_refused_or_played(history, seed):
    """Returns which of the two happened."""
    rng, typed, outcomes = random.Random(seed), history.game_type.typed_messages(), set()
    while history.state.mover != NO_MOVER:
        shared = typed.write_action(rng.choice(history.state.legal_moves()))
        action = type(shared).FromString(shared.SerializeToString())
        spoil(action, rng)
        try:
            history.push(typed.action_text(action, "action"))
            outcomes.add("played")
        except InputError:
            outcomes.add("refused")
            random_step(history, rng)
    return outcomes
