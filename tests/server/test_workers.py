"""Workers that fail, as a faulty plug-in could make them."""

import json
import os
import sys

import psutil
import pytest
from grpc import StatusCode

from damask_ai.limits import CORES
from damask_ai.v1 import engine_pb2 as pb
from tests.games_so_far import finished
from tests.plugins.twin import TWIN, install_plugin
from tests.server.running import MIDGAME, PATIENCE, POSITION, refusal, running, wait_until

FAULTY = TWIN.format("""
    def picture(self, state):
        return __import__("ctypes").string_at(0)

    def score_parts(self, state):
        return int("a bug")

    def exploration(self, seat_count):
        __import__("time").sleep(3600)
""")
TWINS = pb.Position(text=f"game: twin\n{MIDGAME.replace('game: damask', '')}")


@pytest.fixture
def faulty(tmp_path):
    install_plugin(tmp_path, FAULTY)
    with running("--cores", 1, env={"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}) as server:
        yield server


def test_a_value_error_of_a_bug_is_not_blamed_on_the_caller(faulty):
    message = refusal(faulty.engine.ListActions, pb.ListActionsRequest(position=TWINS), StatusCode.INTERNAL)
    assert "invalid literal" not in message
    faulty.wait_for_log("Traceback")
    assert "twin_game.py" in json.loads(faulty.log().splitlines()[-1])["traceback"]


def test_a_crash_fails_one_call_and_the_workers_other_calls_start_again(faulty):
    asked = pb.ReviewGameRequest(position={"text": finished("novice", "club")}, bot="master:iterations=500", seed=1)
    alone = [reply.turn for reply in faulty.engine.ReviewGame(asked)]
    review = faulty.engine.ReviewGame(asked, PATIENCE)
    first = next(review)
    turn = faulty.engine.PlayTurn.future(pb.PlayTurnRequest(position=POSITION, bot="ismcts:time=2"), PATIENCE)
    faulty.wait_for_load(busy=1, waiting=1)
    [before] = faulty.workers()
    crash = pb.RenderPositionRequest(position=TWINS)
    assert "worker failed" in refusal(faulty.engine.RenderPosition, crash, StatusCode.INTERNAL)
    assert turn.result().actions
    assert [reply.turn for reply in (first, *review)] == alone
    [after] = faulty.workers()
    assert after != before
    assert faulty.metric("damask_ai_workers_replaced_total") == 1
    faulty.wait_for_log("a worker ended with the code")


def test_a_search_that_hangs_is_unhealthy_until_its_worker_is_replaced(faulty):
    stuck = faulty.engine.PlayTurn.future(pb.PlayTurnRequest(position=TWINS, bot="ismcts"), PATIENCE)
    wait_until(lambda: faulty.health() == (False, False))
    assert stuck.code() == StatusCode.INTERNAL
    wait_until(lambda: faulty.health() == (True, True))
    assert faulty.engine.PlayTurn(pb.PlayTurnRequest(position=POSITION, bot="club"), PATIENCE).actions


@pytest.mark.skipif(CORES < 2, reason="needs two cores")
def test_one_channel_uses_every_worker_and_none_outlives_the_server():
    with running("--cores", 2) as server:
        workers = server.workers()
        assert len(workers) == 2
        before = [worker.cpu_times().user for worker in workers]
        request = pb.PlayTurnRequest(position=POSITION, bot="ismcts:iterations=2000000000")
        calls = [server.engine.PlayTurn.future(request) for _ in workers]
        wait_until(lambda: all(each.cpu_times().user > then + 0.3 for each, then in zip(workers, before, strict=True)))
        assert not any(call.done() for call in calls)
        server.process.kill()
        wait_until(lambda: all(map(has_ended, workers)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(CORES < 2, reason="needs two cores")
def test_a_search_gets_more_cores_only_while_no_call_waits():
    with running("--cores", 2) as server:
        wide = server.engine.PlayTurn.future(pb.PlayTurnRequest(position=POSITION, bot="ismcts:time=60,threads=2"))
        server.wait_for_load(busy=2, waiting=0)
        assert server.engine.PlayTurn(pb.PlayTurnRequest(position=POSITION, bot="club"), PATIENCE).actions
        wide.cancel()
        server.wait_for_load(busy=0, waiting=0)
