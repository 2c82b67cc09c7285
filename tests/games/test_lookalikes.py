"""Two games that look alike to a seat cannot be told apart by anything that the seat is given."""

import grpc
import pytest

import damask_ai
from damask_ai.bots.catalogue import FAIR_BOTS
from damask_ai.game import history_of
from damask_ai.v1 import engine_pb2 as pb
from tests.games.asking import moves_of
from tests.games.lookalikes import ASARA, SHAMASH
from tests.server.running import refusal

pytestmark = pytest.mark.parametrize("case", [SHAMASH, ASARA], ids=["shamash", "asara"])


@pytest.mark.parametrize("name", FAIR_BOTS)
def test_suggestions_are_identical(case, name):
    def suggest(text):
        return damask_ai.Bot(f"{name}:iterations=400", seed=3).suggest(damask_ai.read(text))

    assert suggest(case.alike[0]) == suggest(case.alike[1]) != suggest(case.unlike)


def test_records_events_and_pictures_are_identical(case):
    def shown(text, seat=case.seat):
        view = damask_ai.read(text).view(seat)
        history = history_of(view)
        pictures = str(view), history.game_type.svg(history.state), history.game_type.coloured_picture(history.state)
        return view.record(), view.position(), view.scores, history.state.data, history.events(), *pictures

    assert shown(case.alike[0]) == shown(case.alike[1]) != shown(case.unlike)
    assert shown(case.alike[0], 3 - case.seat) != shown(case.alike[1], 3 - case.seat)


def test_replies_are_identical(case, engine):
    asked = {"viewer": case.seat, "bot": "master:iterations=300", "seed": 5}
    assert case.same(lambda at: engine.ListActions(pb.ListActionsRequest(position=at, viewer=case.seat)))
    assert case.same(lambda at: engine.RenderPosition(pb.RenderPositionRequest(position=at, viewer=case.seat)))
    assert case.same(lambda at: engine.SuggestMoves(pb.SuggestMovesRequest(position=at, **asked)).suggestions)
    assert case.same(lambda at: list(engine.Analyze(pb.AnalyzeRequest(position=at, **asked)))[-1].suggestions)
    assert case.same(lambda at: [each.turn for each in engine.ReviewGame(pb.ReviewGameRequest(position=at, **asked))])
    turn = [{"text": action} for action in case.turn.split(", ")]
    assert case.same(
        lambda at: engine.ApplyActions(pb.ApplyActionsRequest(position=at, actions=turn, viewer=case.seat))
    )
    assert not case.same(lambda at: engine.ApplyActions(pb.ApplyActionsRequest(position=at, actions=turn)))


def test_a_refusal_keeps_the_next_seats_hand_secret(case, engine):
    asked = {"actions": [{"text": case.refused}], "viewer": case.seat}
    assert case.same(lambda at: refusal(engine.ApplyActions, pb.ApplyActionsRequest(position=at, **asked)), case.turn)
    theirs = pb.ListActionsRequest(position={"text": f"{case.alike[0]}\n{case.turn}"}, viewer=case.seat)
    assert "secrets" in refusal(engine.ListActions, theirs, grpc.StatusCode.FAILED_PRECONDITION)


def test_openspiels_information_state_holds_what_a_seat_saw_and_no_more(case):
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("damask_ai.adapters.openspiel")

    def recalled(text, player=case.seat - 1):
        state = pyspiel.load_game(case.openspiel).new_initial_state()
        for move in moves_of(damask_ai.read(text)):
            state.apply_action(state.string_to_action(move))
        return (
            state.information_state_string(player),
            state.observation_string(player),
            state.observation_tensor(player),
        )

    assert recalled(case.alike[0]) == recalled(case.alike[1])
    assert recalled(case.alike[0])[0] != recalled(case.unlike)[0]
