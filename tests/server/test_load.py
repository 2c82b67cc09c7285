"""A server with one core, and more calls than that."""

import subprocess
import time

import pytest
from grpc import StatusCode
from grpc_health.v1 import health_pb2, health_pb2_grpc

import damask_ai
from damask_ai.v1 import engine_pb2 as pb
from tests.command import COMMAND, ROOT
from tests.server.running import MIDGAME, PATIENCE, POSITION, refusal, running

ENDLESS = "ismcts:iterations=2000000000"
QUEUE = 3


def question(bot, kind=pb.SuggestMovesRequest, **fields):
    return kind(position=POSITION, bot=bot, seed=1, **fields)


@pytest.fixture(scope="module")
def one_core():
    with running("--cores", 1, "--queue", QUEUE, "--max-seconds", 600) as server:
        yield server


@pytest.fixture
def small(one_core):
    yield one_core
    one_core.wait_for_load(busy=0, waiting=0)


@pytest.fixture
def hog(small):
    """A call that holds the core until it is cancelled."""
    call = small.engine.SuggestMoves.future(question(ENDLESS))
    small.wait_for_load(busy=1, waiting=0)
    yield call
    call.cancel()


def test_past_the_queue_calls_are_refused_and_cheap_ones_still_answer(small, hog):
    queued = [small.engine.SuggestMoves.future(question("ismcts:iterations=900")) for _ in range(QUEUE)]
    small.wait_for_load(busy=1, waiting=QUEUE)
    assert "limit of 3 calls" in refusal(small.engine.SuggestMoves, question("greedy"), StatusCode.RESOURCE_EXHAUSTED)
    assert small.post("PlayTurn", {"position": {"text": MIDGAME}})[0] == 429
    assert health_pb2_grpc.HealthStub(small.channel).Check(health_pb2.HealthCheckRequest(), PATIENCE).status == 1
    assert small.engine.ListActions(pb.ListActionsRequest(position=POSITION), PATIENCE).actions
    hog.cancel()
    local = damask_ai.Bot("ismcts:iterations=900", seed=1).suggest(damask_ai.read(MIDGAME))
    for reply in (call.result(PATIENCE) for call in queued):
        assert [plan.win_chance for plan in reply.suggestions] == [plan.win_chance for plan in local]
        assert (reply.search.iterations, reply.search.cut_short) == (900, False)
        assert reply.search.queue_seconds > 0


def test_a_cancelled_call_gives_up_its_place_in_the_queue(small, hog):
    waiting = small.engine.SuggestMoves.future(question(ENDLESS))
    small.wait_for_load(busy=1, waiting=1)
    waiting.cancel()
    small.wait_for_load(busy=1, waiting=0)


def test_a_client_that_dies_frees_its_core(small):
    command = ["suggest", "examples/positions/midgame.txt", "--bot", ENDLESS, "--server", small.address]
    with subprocess.Popen([*COMMAND, *command], cwd=ROOT) as client:
        try:
            small.wait_for_load(busy=1, waiting=0)
        finally:
            client.kill()
    small.wait_for_load(busy=0, waiting=0)


def test_a_call_that_cannot_get_a_core_is_refused_before_its_deadline(small, hog):
    complaint = refusal(small.engine.SuggestMoves, question("greedy"), StatusCode.RESOURCE_EXHAUSTED, timeout=3)
    assert "no core came free" in complaint


def test_a_time_budget_shrinks_for_a_waiting_call_and_says_so(small):
    long = small.engine.SuggestMoves.future(question("ismcts:time=600"))
    small.wait_for_load(busy=1, waiting=0)
    assert not small.engine.SuggestMoves(question("ismcts:time=0.01"), PATIENCE).search.cut_short
    report = long.result(PATIENCE).search
    assert (report.cut_short, report.cut) == (True, pb.CUT_LOAD)


def test_an_analysis_gives_way_to_turns_and_then_goes_on(small):
    analysis = small.engine.Analyze(question(ENDLESS, pb.AnalyzeRequest, interval_seconds=0.5))
    before = next(analysis)
    for _ in range(3):
        assert small.engine.PlayTurn(question("ismcts:iterations=500", pb.PlayTurnRequest), PATIENCE).actions
    after = next(analysis)
    assert after.search.iterations > before.search.iterations
    assert (after.final, after.search.cut_short) == (False, False)
    analysis.cancel()


def test_a_turn_need_not_wait_for_an_analysis_to_reply(small):
    analysis = small.engine.Analyze(question(ENDLESS, pb.AnalyzeRequest, interval_seconds=60))
    small.wait_for_load(busy=1, waiting=0)
    assert small.engine.PlayTurn(question("greedy", pb.PlayTurnRequest), PATIENCE / 2).actions
    analysis.cancel()


def test_no_more_analyses_hold_trees_than_there_are_cores(small):
    first = small.engine.Analyze(question(ENDLESS, pb.AnalyzeRequest, interval_seconds=0.02))
    next(first)
    second = small.engine.Analyze(question("ismcts:iterations=10", pb.AnalyzeRequest))
    small.wait_for_load(busy=1, waiting=1)
    time.sleep(0.2)
    assert not second.done()
    first.cancel()
    assert [reply.final for reply in second] == [True]


@pytest.mark.parametrize("bot", ["ismcts:time=600", ENDLESS])
def test_a_search_answers_before_its_deadline(small, bot):
    reply = small.engine.PlayTurn(question(bot, pb.PlayTurnRequest), timeout=2)
    assert reply.actions
    assert (reply.search.cut_short, reply.search.cut) == (True, pb.CUT_DEADLINE)


def test_the_servers_limit_ends_any_budget():
    with running("--max-seconds", 0.1, "--tree-mib", 1) as server:
        assert server.engine.SuggestMoves(question(ENDLESS), PATIENCE).search.cut == pb.CUT_LIMIT
        assert server.engine.SuggestMoves(question(""), PATIENCE).search.cut == pb.CUT_LIMIT
        assert not server.engine.SuggestMoves(question("ismcts:time=0.1"), PATIENCE).search.cut_short


def test_calls_that_were_sent_ahead_do_not_wait_behind_a_long_one():
    """Among quick calls, some take for ever and some are cancelled. Each quick one must still get its own reply."""
    with running("--cores", 2) as server:
        play = server.engine.PlayTurn

        def turn(seed):
            return pb.PlayTurnRequest(position=POSITION, bot="club", seed=seed)

        alone = [play(turn(seed), PATIENCE).actions for seed in range(150)]
        for _ in range(3):
            calls = [play.future(turn(seed), PATIENCE) for seed in range(50)]
            long = play.future(question(ENDLESS, pb.PlayTurnRequest))
            calls += [play.future(turn(seed), PATIENCE) for seed in range(50, 150)]
            for call in calls[::3]:
                call.cancel()
            assert all(call.result().actions == alone[seed] for seed, call in enumerate(calls) if seed % 3)
            server.wait_for_load(busy=1, waiting=0)
            long.cancel()
            server.wait_for_load(busy=0, waiting=0)
