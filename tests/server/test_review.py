import asyncio
import functools
import random
import re

import pytest
from grpc import StatusCode

import damask_ai
from damask_ai.client import AsyncClient, Client
from damask_ai.game import history_of
from damask_ai.v1 import engine_pb2 as pb
from tests.games_so_far import LAST_TURN, finished
from tests.server.running import PATIENCE, POSITION, refusal, running

QUICK = "master:iterations=100"


def request(**fields):
    return pb.ReviewGameRequest(position={"text": finished("novice", "club")}, **{"bot": QUICK, "seed": 1, **fields})


def test_each_turn_is_a_reply_and_one_is_final(engine):
    replies = list(engine.ReviewGame(request()))
    assert [reply.turn.number for reply in replies] == list(range(1, replies[0].turn_count + 1))
    assert [reply.final for reply in replies] == [False] * (len(replies) - 1) + [True]
    assert sum(seat.turn_count for seat in replies[-1].seats) == len(replies)


def test_a_viewer_gets_the_review_of_its_own_view(engine, server):
    async def asynchronously():
        async with AsyncClient(server.address) as client:
            return [reply.turn async for reply in client.bot(QUICK, 1).review(view)]

    view = damask_ai.read(finished("novice", "club")).view(1)
    turns = [reply.turn for reply in engine.ReviewGame(request(viewer=1))]
    assert {turn.verdict for turn in turns if turn.seat == 2} == {pb.VERDICT_SKIPPED}
    with Client(server.address) as client:
        assert [reply.turn for reply in client.bot(QUICK, 1).review(view)] == turns
    assert asyncio.run(asynchronously()) == turns


def test_a_review_can_start_in_the_middle_of_a_turn(engine):
    text = LAST_TURN + "moves:\ntake 1 cw, end"
    whole, rest = (
        next(engine.ReviewGame(pb.ReviewGameRequest(position={"text": text}, bot=QUICK, first_move_index=first))).turn
        for first in (0, 1)
    )
    assert (whole.move_index, whole.best_move_index, len(whole.actions)) == (0, 0, 2)
    assert (rest.move_index, rest.best_move_index, [action.text for action in rest.actions]) == (1, 1, ["end"])
    assert rest.best.actions[0].text == "mount PK-fleur"
    past = pb.ReviewGameRequest(position={"text": text}, first_move_index=2**32 - 1)
    assert "no turn to review" in refusal(engine.ReviewGame, past, StatusCode.FAILED_PRECONDITION)


def test_each_better_plan_is_legal_from_its_move_index(engine):
    turns = [reply.turn for reply in engine.ReviewGame(request())]
    assert any(turn.best_move_index > turn.move_index for turn in turns)
    whole = history_of(damask_ai.read(finished("novice", "club")))
    for turn in turns:
        history = whole.copy()
        history.truncate(turn.best_move_index)
        assert history.state.mover == turn.seat - 1
        for action in turn.best.actions:
            history.push(action.text)


def test_a_position_without_moves_is_refused(engine):
    asked = pb.ReviewGameRequest(position=POSITION)
    assert "no turn to review" in refusal(engine.ReviewGame, asked, StatusCode.FAILED_PRECONDITION)


def test_a_review_gives_way_to_a_turn():
    with running("--cores", 1) as server:
        review = server.engine.ReviewGame(request(bot="master:time=60"))
        server.wait_for_load(busy=1, waiting=0)
        assert server.engine.PlayTurn(pb.PlayTurnRequest(position=POSITION, bot="club"), timeout=30).actions
        assert not next(review).final
        review.cancel()
        server.wait_for_load(busy=0, waiting=0)


@pytest.mark.parametrize("hint", ["SuggestMoves", "Analyze"])
def test_a_hint_does_not_shrink_a_review(hint):
    asked = request(bot="master:iterations=1000,time=600")
    with running("--cores", 1, "--max-seconds", 600) as server:
        alone = [reply.turn for reply in server.engine.ReviewGame(asked)]
        review = server.engine.ReviewGame(asked)
        first = next(review)
        question = getattr(pb, f"{hint}Request")(position=POSITION, bot="master:time=2.5")
        answer = getattr(server.engine, hint)(question, PATIENCE)
        assert (list(answer)[-1] if hint == "Analyze" else answer).suggestions
        replies = [first, *review]
    assert [reply.turn for reply in replies] == alone
    assert not replies[-1].search.cut_short


@functools.cache
def long_silk_record():
    game, rng = damask_ai.read("game: silk\nplayers: 4\nround-limit: 250"), random.Random(1)
    while not game.is_over:
        actions = game.legal_actions()
        # This face only moves a figure, and so brings the end no nearer.
        idle = [each for each in actions if re.fullmatch("(roll|use) 2", str(each))]
        game.push(rng.choice(idle or actions))
    return game.record()


@pytest.mark.parametrize(
    ("flags", "timeout", "cut"), [((), 2, pb.CUT_DEADLINE), (("--max-seconds", 1), 4, pb.CUT_LIMIT)]
)
def test_a_long_review_ends_in_time_and_skips_what_it_could_not_judge(flags, timeout, cut):
    with running(*flags) as server:
        replies = list(server.engine.ReviewGame(pb.ReviewGameRequest(position={"text": long_silk_record()}), timeout))
    last = replies[-1]
    assert (last.final, last.turn.number, last.search.cut) == (True, last.turn_count, cut)
    assert last.turn_count > 500
    judged = [reply.turn.verdict != pb.VERDICT_SKIPPED for reply in replies]
    assert judged == sorted(judged, reverse=True)
    assert 0 < sum(judged) == sum(seat.turn_count for seat in last.seats) < len(replies)
