"""The methods that do not search."""

import grpc
import pytest
from grpc import StatusCode
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

import damask_ai
from damask_ai.v1 import damask_pb2
from damask_ai.v1 import engine_pb2 as pb
from tests.games.damask.random_games import random_game
from tests.server.running import MIDGAME, POSITION, refusal

WEAVING = ["take 1 cw", "place P PK-shield", "place P PK-shield"]


def apply(engine, texts, text=MIDGAME, **fields):
    actions = [pb.Action(text=each) for each in texts]
    return engine.ApplyActions(pb.ApplyActionsRequest(position={"text": text}, actions=actions, **fields))


def listed(engine, position):
    return {action.text: action for action in engine.ListActions(pb.ListActionsRequest(position=position)).actions}


def test_health_and_reflection(server):
    check = health_pb2_grpc.HealthStub(server.channel).Check
    for name in ("", "damask_ai.v1.EngineService"):
        assert check(health_pb2.HealthCheckRequest(service=name)).status == health_pb2.HealthCheckResponse.SERVING
    assert "damask_ai.v1.EngineService" in ProtoReflectionDescriptorDatabase(server.channel).get_services()


def test_games_and_bots_come_with_defaults_and_ranges(engine):
    players = engine.ListGames(pb.ListGamesRequest()).games[0].options[0]
    assert (players.name, players.default_value, players.minimum, players.maximum) == ("players", "2", 1, 4)
    bots = {bot.name: {key.name: key for key in bot.options} for bot in engine.ListBots(pb.ListBotsRequest()).bots}
    assert {"random", "greedy", "flat", "ismcts"} <= bots.keys()
    assert (bots["ismcts"]["iterations"].default_value, bots["ismcts"]["time"].maximum) == ("10000", 60)


def test_a_new_game_is_the_python_apis(engine):
    reply = engine.NewGame(pb.NewGameRequest(options={"players": "3", "seasons": "2"}, seed=7))
    assert reply.position.text == damask_ai.new_game(players=3, seasons=2, seed=7).position()
    assert reply.awaiting.seat == 3
    assert engine.NewGame(pb.NewGameRequest()).position != engine.NewGame(pb.NewGameRequest()).position
    assert engine.NewGame(pb.NewGameRequest(seed=0)).position == engine.NewGame(pb.NewGameRequest(seed=0)).position
    assert engine.NewGame(pb.NewGameRequest(deal=False)).awaiting.draws.kind == "fashion"


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"game": "chess"}, "game: unknown game 'chess'"),
        ({"options": {"player": "2"}}, "options: unknown option 'player' (did you mean players?)"),
        ({"options": {"players": "9"}}, "options: players: got 9"),
        ({"seed": 2**53}, "seed: got 9007199254740992"),
        ({"viewer": 0}, "viewer: got 0, but it must be 1 to 2"),
    ],
)
def test_a_bad_new_game_names_its_field(engine, fields, complaint):
    assert complaint in refusal(engine.NewGame, pb.NewGameRequest(**fields))


def test_actions_come_with_words_and_effects(engine):
    actions = listed(engine, POSITION)
    assert list(actions) == [str(action) for action in damask_ai.read(MIDGAME).legal_actions()]
    assert actions["take 1 cw"].words == "Take 5 cubes clockwise from the dark blue one (cube 1)"
    effect = actions["take 2 ccw"].effect.damask
    assert effect.wheel_indexes == [1, 0, 18]
    assert effect.cubes == [damask_pb2.COLOUR_PINK, damask_pb2.COLOUR_DARK_BLUE, damask_pb2.COLOUR_PINK]
    actions = listed(engine, apply(engine, WEAVING).position)
    mount = actions["mount PK-shield"].effect
    assert (mount.damask.coins, mount.damask.favour_count, mount.ends_turn) == (3, 2, False)
    assert actions["end"].effect.ends_turn


def test_owed_draws_are_awaited_and_listed_with_their_chances(engine):
    reply = apply(engine, [*WEAVING, "mount PK-shield"])
    assert reply.awaiting.draws == pb.Draws(kind="favour", count=2, seat=1, words="2 favours")
    assert reply.position.text.endswith(
        "moves:\n1: take 1 cw, place P PK-shield, place P PK-shield, mount PK-shield\n",
    )
    assert reply.events[-1].words == "Seat 1 finishes the pink and black shield and mounts it: 3 coins, 2 favours"
    assert [draw.effect.probability for draw in listed(engine, reply.position).values()] == pytest.approx([0.1] * 10)


def test_a_finished_game_has_its_scores_in_parts(engine):
    record = random_game(3, 0).record()
    result, game = apply(engine, [], record).awaiting.result, damask_ai.read(record)
    assert ([score.total for score in result.scores], result.winners) == (game.scores, game.winners)
    assert [sum(part.points for part in score.parts) for score in result.scores] == game.scores
    assert not listed(engine, pb.Position(text=record))


def test_an_illegal_action_is_named_with_its_rule(engine):
    request = pb.ApplyActionsRequest(position=POSITION, actions=[{"text": "take 1 cw"}, {"text": "take 2 cw"}])
    assert refusal(engine.ApplyActions, request).startswith("actions[1]: 'take 2 cw' is not legal: the turn has had")


def test_a_seat_cannot_make_another_seats_decision(engine):
    actions = [{"text": text} for text in ("take 1 cw", "end", "take 1 cw")]
    request = pb.ApplyActionsRequest(position=POSITION, actions=actions, seat=1)
    assert refusal(engine.ApplyActions, request, StatusCode.FAILED_PRECONDITION) == "seat: got 1, but seat 2 is to move"


def test_the_server_deals_by_seed_and_position_and_never_for_a_view(engine):
    whole, turn = MIDGAME.replace("favours: ?", "favours: R"), [*WEAVING, "mount PK-shield"]
    local = damask_ai.read(whole, deal=True, seed=5)
    for action in turn:
        local.push(action)
    assert apply(engine, turn, whole, deal=True, seed=5).position.text == local.record()
    assert refusal(engine.ApplyActions, pb.ApplyActionsRequest(position=POSITION, deal=True)).startswith("deal: ")


def test_a_picture_is_the_python_apis(engine):
    assert engine.RenderPosition(pb.RenderPositionRequest(position=POSITION)).text == str(damask_ai.read(MIDGAME))


@pytest.mark.parametrize(
    ("text", "code", "complaint"),
    [
        ("", StatusCode.INVALID_ARGUMENT, "position: it is required"),
        ("# Nothing", StatusCode.INVALID_ARGUMENT, "position.text: the game file is empty"),
        (MIDGAME.replace("coins: 4", "coins: 70000"), StatusCode.INVALID_ARGUMENT, "position.text: line 10: coins: "),
        ("\U0001f9f5" * 9999, StatusCode.INVALID_ARGUMENT, "position.text: line 1: "),
        ("#" * 2**20, StatusCode.RESOURCE_EXHAUSTED, "position: the request is larger than the limit of 1 MiB"),
        ("#" * 2**23, StatusCode.RESOURCE_EXHAUSTED, "larger than max"),
    ],
    ids=range(6),
)
def test_a_bad_game_file_is_refused(engine, text, code, complaint):
    assert complaint in refusal(engine.ListActions, pb.ListActionsRequest(position={"text": text}), code)


def test_bytes_that_are_no_request_are_refused(server):
    raw = server.channel.unary_unary("/damask_ai.v1.EngineService/PlayTurn")
    assert refusal(raw, b"\xff\xff\xff") == "the request is not a protobuf PlayTurnRequest"
    refusal(server.channel.unary_unary("/damask_ai.v1.EngineService/Resign"), b"", grpc.StatusCode.UNIMPLEMENTED)
