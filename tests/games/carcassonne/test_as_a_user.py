"""The game through the service, the commands and the levels."""

import damask_ai
from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT

EXAMPLE = ROOT / "examples/positions/carcassonne.txt"
POSITION = pb.Position(text=EXAMPLE.read_text())


def test_the_service_lists_the_options_with_their_choices(engine):
    game = next(game for game in engine.ListGames(pb.ListGamesRequest()).games if game.name == "carcassonne")
    options = {option.name: (option.type, list(option.choices)) for option in game.options}
    assert options["players"] == (pb.OPTION_TYPE_INTEGER, [])
    assert options["farmers"] == (pb.OPTION_TYPE_CHOICE, ["off", "on"])
    assert options["small-city-points"] == (pb.OPTION_TYPE_CHOICE, ["2", "4"])


def test_the_service_plays_a_whole_game_with_both_expansions(engine):
    options = {"players": "3", "inns-cathedrals": "on", "traders-builders": "on"}
    reply = engine.NewGame(pb.NewGameRequest(game="carcassonne", options=options, seed=1))
    while not any("The game is over" in event.words for event in reply.events):
        reply = engine.PlayTurn(pb.PlayTurnRequest(position=reply.position, bot="novice", seed=1, deal=True))
        assert reply.turn_ended
    assert reply.position.text.count("tile ") == 113


def test_the_service_reviews_each_turn(engine):
    replies = engine.ReviewGame(pb.ReviewGameRequest(position=POSITION, bot="club", seed=1))
    assert [reply.turn.seat for reply in replies if reply.HasField("turn")] == [1, 2] * 3


def test_a_hint_can_be_for_the_piece_alone():
    game = damask_ai.read("game: carcassonne\nmoves: tile B, place 0 1 r0")
    assert [str(action) for action in damask_ai.Bot("expert", seed=1).suggest(game)[0].actions] == ["follower m"]
