"""The game through the service, the commands and the levels."""

import json

import pytest

import damask_ai
from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT, output

EXAMPLE = ROOT / "examples/positions/carcassonne.txt"
POSITION = pb.Position(text=EXAMPLE.read_text())


def test_the_service_lists_the_options_with_their_choices(engine):
    game = next(game for game in engine.ListGames(pb.ListGamesRequest()).games if game.name == "carcassonne")
    options = {option.name: (option.type, list(option.choices)) for option in game.options}
    assert options["players"] == (pb.OPTION_TYPE_INTEGER, [])
    assert options["farmers"] == (pb.OPTION_TYPE_CHOICE, ["off", "on"])
    assert options["small-city-points"] == (pb.OPTION_TYPE_CHOICE, ["2", "4"])


def test_the_service_names_and_draws_each_placement_and_then_awaits_a_tile(engine):
    listed = engine.ListActions(pb.ListActionsRequest(position=POSITION)).actions
    assert all(action.words.startswith("Place tile G at") for action in listed)
    pictures = engine.RenderPosition(pb.RenderPositionRequest(position=POSITION))
    assert "It fits at" in pictures.text
    assert f'data-actions="{listed[0].text}"' in pictures.svg
    plan = engine.SuggestMoves(pb.SuggestMovesRequest(position=POSITION, bot="club", seed=1)).suggestions[0]
    assert plan.actions[0].text in [action.text for action in listed]
    applied = engine.ApplyActions(pb.ApplyActionsRequest(position=POSITION, actions=plan.actions))
    assert damask_ai.read(applied.position.text).to_move == damask_ai.CHANCE


def test_the_service_plays_a_whole_game_with_both_expansions(engine):
    options = {"players": "3", "inns-cathedrals": "on", "traders-builders": "on"}
    reply = engine.NewGame(pb.NewGameRequest(game="carcassonne", options=options, seed=1))
    while not any("The game is over" in event.words for event in reply.events):
        reply = engine.PlayTurn(pb.PlayTurnRequest(position=reply.position, bot="novice", seed=1, deal=True))
        assert reply.turn_ended
    assert reply.position.text.count("tile ") == 113


def test_the_service_plays_a_whole_game_from_typed_positions_alone(engine):
    reply = engine.NewGame(pb.NewGameRequest(game="carcassonne", options={"traders-builders": "on"}, seed=1))
    while not reply.awaiting.HasField("result"):
        position = pb.Position(carcassonne=reply.position.carcassonne)
        reply = engine.PlayTurn(pb.PlayTurnRequest(position=position, bot="novice", seed=1, deal=True))
    table = reply.position.carcassonne
    assert len(table.tiles) + len(table.discards) == 96
    assert [seat.score for seat in table.seats] == [score.total for score in reply.awaiting.result.scores]
    assert list(reply.events[-1].carcassonne.seats) == list(reply.awaiting.result.winners)


def test_the_service_reviews_each_turn(engine):
    replies = engine.ReviewGame(pb.ReviewGameRequest(position=POSITION, bot="club", seed=1))
    assert [reply.turn.seat for reply in replies if reply.HasField("turn")] == [1, 2] * 3


def test_a_hint_can_be_for_the_piece_alone():
    game = damask_ai.read("game: carcassonne\nmoves: tile B, place 0 1 r0")
    assert [str(action) for action in damask_ai.Bot("expert", seed=1).suggest(game)[0].actions] == ["follower m"]


@pytest.mark.parametrize(("first", "second"), [("greedy", "random"), ("club", "greedy")])
def test_the_stronger_bot_wins_a_match(first, second):
    arguments = ["--game", "carcassonne", "--games", "8", "--seed", "1", "--jobs", "1", "--json"]
    assert json.loads(output("match", first, second, *arguments))["share"] >= 0.75


def test_a_line_in_the_terminal_carries_its_spot_round(tmp_path):
    (tmp_path / "start.txt").write_text("game: carcassonne\nmoves: tile U")
    typed = "place 1 0 r2, follower f0\nsave kept.txt\nquit\n"
    output("play", "start.txt", "--bot", "random", "--seed", 1, stdin=typed, cwd=tmp_path)
    assert "1: place 1 0 r0, follower f3456\n" in (tmp_path / "kept.txt").read_text()
