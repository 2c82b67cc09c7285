"""No bot peeks, and no reply shows a viewer more than its seat may see."""

import pytest
from grpc import StatusCode

import damask_ai
from damask_ai.v1 import damask_pb2
from damask_ai.v1 import engine_pb2 as pb
from tests.server.running import MIDGAME, refusal

# Three games that seat 1 cannot tell apart.
ALIKE = [pb.Position(text=MIDGAME.replace("favours: ?", f"favours: {hand}")) for hand in ("K, Y", "R, square", "?, ?")]


def all_equal(replies):
    first, *rest = replies
    return all(reply == first for reply in rest)


def test_no_bot_peeks(engine):
    for bot in engine.ListBots(pb.ListBotsRequest()).bots:
        fields = {"bot": f"{bot.name}:iterations=500", "seed": 4}
        assert all_equal(
            engine.SuggestMoves(pb.SuggestMovesRequest(position=each, **fields)).suggestions for each in ALIKE
        )
        assert all_equal(engine.PlayTurn(pb.PlayTurnRequest(position=each, **fields)).actions for each in ALIKE)


def test_a_viewer_gets_the_same_reply_whatever_it_cannot_see(engine):
    assert all_equal(engine.ListActions(pb.ListActionsRequest(position=each, viewer=1)) for each in ALIKE)
    assert all_equal(engine.RenderPosition(pb.RenderPositionRequest(position=each, viewer=1)) for each in ALIKE)
    assert all_equal(engine.ApplyActions(pb.ApplyActionsRequest(position=each, viewer=1)) for each in ALIKE)
    assert not all_equal(engine.ApplyActions(pb.ApplyActionsRequest(position=each)) for each in ALIKE)


def test_a_viewer_does_not_see_what_another_seat_draws(engine):
    request = pb.PlayTurnRequest(position=ALIKE[0], bot="greedy", seed=3, deal=True)
    whole = engine.PlayTurn(request)
    request.viewer = 2
    seen = engine.PlayTurn(request)
    assert seen.position.text == damask_ai.read(whole.position.text).view(2).record()
    assert "*: favour ?, favour ?" in seen.position.text
    assert set(seen.position.damask.seats[0].favours) == {damask_pb2.FAVOUR_HIDDEN}
    assert [event.words for event in seen.events if " gets " in event.words] == ["Seat 1 gets a favour"] * 2
    assert (seen.actions, seen.search.iterations) == (whole.actions, 0)


@pytest.mark.parametrize("method", ["ListActions", "SuggestMoves", "Analyze"])
def test_a_viewer_is_not_told_another_seats_choices(engine, method):
    request = getattr(pb, f"{method}Request")(position={"text": f"{ALIKE[0].text}turn: 2"}, viewer=1)
    assert refusal(getattr(engine, method), request, StatusCode.FAILED_PRECONDITION).startswith("viewer: seat 2")


def test_a_refusal_does_not_name_another_seats_favours(engine):
    complaints = [
        refusal(
            engine.ApplyActions,
            pb.ApplyActionsRequest(position={"text": f"{each.text}turn: 2"}, actions=[{"text": action}], viewer=1),
        )
        for action in ("refresh 1 pay P", "swap P D L")
        for each in ALIKE[:2]
    ]
    assert all_equal(complaints[:2])
    assert all_equal(complaints[2:])
