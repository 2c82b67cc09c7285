"""What must hold after the soak. A plain `pytest` passes over this file, because of its name.

    DAMASK_AI_SOAK_SECONDS=300 DAMASK_AI_SOAK_SEED=1 pytest -n0 -s tests/soak/soak.py

Those are the defaults. Below 20 s, a client may not get round to every errand.
"""

import json
import os

import pytest

from tests.server.outside.clients import CLIENTS
from tests.server.outside.generated import generate
from tests.soak import loiterer
from tests.soak.run import run_soak
from tests.soak.visitor import ERRANDS

SECONDS = float(os.environ.get("DAMASK_AI_SOAK_SECONDS", "300"))
SEED = int(os.environ.get("DAMASK_AI_SOAK_SEED", "1"))
# Both are loose, since the clients share the server's cores. They catch a stall, and measure nothing.
SLOWEST_HEALTH_SECONDS, SLOWEST_CALL_SECONDS = 2, 20


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    record = run_soak(generate(tmp_path_factory.mktemp("generated")), SECONDS, SEED)
    print(f"\n{SECONDS:g} s with the seed {SEED}: {record.kills} workers killed")
    for name, visitor in record.visitors.items():
        print(f"{name}: {dict(sorted(visitor.done.items()))}, and {visitor.internal_errors} INTERNAL")
    print(f"half-sent: {dict(record.loiterer.done)}\nslowest health check: {record.monitor.slowest:.3f} s")
    print(f"idle: {record.idle}\nafterwards: {record.settled}")
    return record


@pytest.fixture(scope="module")
def logged_calls(record):
    return [json.loads(line) for line in record.log.splitlines() if line.startswith("{")]


@pytest.mark.parametrize("name", CLIENTS)
def test_a_client_ran_every_errand(record, name):
    assert set(record.visitors[name].done) == {errand.__name__ for errand in ERRANDS}


def test_no_call_had_a_wrong_outcome(record):
    if record.faults:
        pytest.fail("\n".join(record.faults), pytrace=False)


def test_a_killed_worker_fails_at_most_one_call_and_is_replaced(record, logged_calls):
    assert record.replaced == record.kills > 0
    seen = sum(visitor.internal_errors for visitor in record.visitors.values())
    assert seen <= sum(call["code"] == "INTERNAL" for call in logged_calls) <= record.kills


def test_cancels_ended_their_searches(logged_calls):
    calls = [call for call in logged_calls if call["method"] != loiterer.METHOD]
    cancelled = {(call["transport"], call["method"]) for call in calls if call["code"] == "CANCELLED"}
    assert cancelled == {(port, method) for port in ("grpc", "http") for method in ("SuggestMoves", "Analyze")}
    assert [call for call in calls if call["seconds"] > SLOWEST_CALL_SECONDS] == []


def test_half_sent_calls_reached_both_ports_and_none_was_served(logged_calls):
    calls = [call for call in logged_calls if call["method"] == loiterer.METHOD]
    assert {call["transport"] for call in calls} == {"grpc", "http"}
    assert [call for call in calls if call["code"] == "OK"] == []


def test_health_was_serving_throughout(record):
    for way, answers in record.monitor.heard.items():
        assert set(answers) == {"SERVING"}, f"{way}: {answers}"
    assert record.monitor.slowest < SLOWEST_HEALTH_SECONDS


def test_threads_and_descriptors_return_to_their_idle_counts(record):
    assert record.settled["children"] == record.idle["children"]
    assert {
        name: (idle, record.settled[name]) for name, idle in record.idle.items() if record.settled[name] > idle
    } == {}


def test_the_log_has_no_traceback(record):
    assert record.log.count("Traceback") == 0, record.log[record.log.find("Traceback") :][:4000]


def test_sigterm_exits_0_and_leaves_no_process(record):
    assert (record.exit_code, record.survivors) == (0, [])
