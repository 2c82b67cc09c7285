"""Ordinary clients that wait, vanish or never finish. None may stall the server or make it grow."""

import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import grpc
import psutil
import pytest
from grpc import StatusCode

import damask_ai
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub
from damask_server.transport.grpc_port import MOST_CONNECTIONS
from tests.server.running import PATIENCE, POSITION, running, wait_until
from tests.server.unfinished import RawGrpc, envelope, half_sent_grpc, half_sent_http

ENGINE = "/damask_ai.v1.EngineService/"
CHECK = "/grpc.health.v1.Health/Check"
REFLECT = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
MIB = 1 << 20


def post(length, body=b""):
    head = f"POST {ENGINE}PlayTurn HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {length}\r\n\r\n".encode() + body


def assert_serving(server):
    assert server.health() == (True, True)
    assert server.engine.PlayTurn(pb.PlayTurnRequest(position=POSITION, bot="club"), PATIENCE).actions
    assert server.post("ListBots", {})[0] == 200


def front_mib(server):
    return psutil.Process(server.process.pid).memory_info().rss / MIB


def test_clients_that_watch_health_may_come_and_go():
    config = json.dumps({"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}})
    options = [("grpc.service_config", config), ("grpc.use_local_subchannel_pool", 1)]

    def visit(_):
        with grpc.insecure_channel(server.address, options) as channel:
            return EngineServiceStub(channel).ListBots(pb.ListBotsRequest(), PATIENCE).default_bot

    with running() as server, ThreadPoolExecutor(4) as clients:
        assert set(clients.map(visit, range(200))) == {"master"}
        assert_serving(server)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.log()


def test_calls_without_a_message_block_nothing_not_even_the_exit():
    with running() as server, ExitStack() as sockets:
        for path in (CHECK, "/grpc.health.v1.Health/Watch", REFLECT, f"{ENGINE}PlayTurn", f"{ENGINE}Analyze"):
            sockets.enter_context(half_sent_grpc(server.port, path, 300))
        assert_serving(server)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.log()


def test_the_token_is_checked_before_the_request_is_read():
    with running(env={"DAMASK_AI_TOKEN": "secret"}) as server:
        client = RawGrpc(server.port)
        with client.socket:
            stream = client.begin(f"{ENGINE}PlayTurn")
            while stream not in client.ended:
                client.listen()
        assert client.statuses[stream] == StatusCode.UNAUTHENTICATED.value[0]
        with half_sent_http(server.http_port, post(MIB)) as caller:
            assert caller.recv(100).startswith(b"HTTP/1.1 401")


def test_unfinished_bodies_take_bounded_memory():
    with running() as server, ExitStack() as sockets:
        before = front_mib(server)
        for _ in range(100):
            sockets.enter_context(half_sent_http(server.http_port, post(2 * MIB, bytes(2 * MIB - 1))))
        assert_serving(server)
        assert front_mib(server) - before < 64


def test_the_oldest_unfinished_calls_make_room():
    with running() as server:
        client = RawGrpc(server.port)
        with client.socket:
            streams = [client.begin(f"{ENGINE}PlayTurn") for _ in range(100)]
            while len(client.statuses) < 100 - 32:
                client.listen()
        assert client.statuses == dict.fromkeys(streams[:-32], StatusCode.RESOURCE_EXHAUSTED.value[0])


@pytest.mark.parametrize("path", [CHECK, f"{ENGINE}PlayTurn"])
def test_a_message_past_the_limit_is_refused_before_it_is_buffered(server, path):
    client = RawGrpc(server.port)
    with client.socket:
        assert client.send(client.begin(path), envelope(bytes(64 * MIB), missing=1)) < 8 * MIB


def test_whatever_is_unfinished_after_half_a_minute_is_closed():
    def is_closed(connection):
        with suppress(ConnectionResetError):
            while connection.recv(1 << 16):
                pass
        return True

    with running() as server, ExitStack() as stack:
        requests = [
            b"",
            b"POST / HT",
            post(100),
            post(100, b"{"),
            b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\nGE",
        ]
        waiting = [half_sent_http(server.http_port, data) for data in requests]
        waiting += [half_sent_http(server.port, data) for data in (b"", b"PRI * HTTP/2.0\r\n")]
        waiting.append(half_sent_grpc(server.port, CHECK, 0))
        # It stops inside a frame.
        waiting.append(half_sent_grpc(server.port, CHECK, 1))
        waiting[-1].sendall(b"\x00\x10\x00\x00\x00\x00\x00\x00\x01")
        client = RawGrpc(server.port)
        for connection in (*waiting, client.socket):
            stack.enter_context(connection)
        streams = [client.begin(path) for path in (CHECK, REFLECT, f"{ENGINE}PlayTurn", f"{ENGINE}Analyze")]
        client.send(streams[-1], envelope(b"a", missing=9))
        endless = pb.AnalyzeRequest(position=POSITION, bot="ismcts:time=60", interval_seconds=0.02, top=100)
        client.send(client.begin(f"{ENGINE}Analyze"), envelope(endless.SerializeToString()))
        while not client.ended.issuperset(streams):
            client.listen()
        assert {client.statuses[stream] for stream in streams} == {StatusCode.DEADLINE_EXCEEDED.value[0]}
        assert all(map(is_closed, waiting))
        # The analysis, whose replies were never taken, is cancelled although its connection answers pings.
        client.socket.settimeout(0.1)

        def analysis_has_ended():
            with suppress(TimeoutError):
                client.listen()
            return server.metric("damask_ai_calls_total", method="Analyze", code="CANCELLED") == 1

        wait_until(analysis_has_ended, seconds=20)
        assert_serving(server)
        assert "Traceback" not in server.log()


@pytest.fixture
def many_descriptors():
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(before[0], 2 * MOST_CONNECTIONS), before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_silent_http_connections_make_room_for_new_ones(many_descriptors):
    with running() as server, ExitStack() as stack:
        silent = [stack.enter_context(half_sent_http(server.http_port, b"")) for _ in range(MOST_CONNECTIONS + 100)]
        assert_serving(server)
        silent[0].settimeout(10)
        with suppress(ConnectionResetError):
            assert silent[0].recv(1) == b""
        assert len(os.listdir(f"/proc/{server.process.pid}/fd")) < MOST_CONNECTIONS + 100


def test_the_http_port_reports_a_grpc_port_that_takes_no_more_connections(many_descriptors):
    with running() as server:
        with ExitStack() as stack:
            for _ in range(MOST_CONNECTIONS + 10):
                stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            wait_until(lambda: server.http("GET", "/healthz").status == 503, seconds=20)
        wait_until(lambda: server.http("GET", "/healthz").status == 200)


def test_health_does_not_wait_for_a_burst_of_cheap_calls(server):
    game, bot = damask_ai.new_game("carcassonne", players=6, seed=1, inns_cathedrals="on"), damask_ai.Bot("random", 1)
    while not game.is_over:
        bot.play_turn(game)
    request = pb.RenderPositionRequest(position={"text": game.record()})
    burst = [server.engine.RenderPosition.future(request, PATIENCE) for _ in range(400)]
    burst[0].result()
    assert server.health() == (True, True)
    assert sum(call.done() for call in burst) < len(burst) / 2
    assert all(call.result().svg for call in burst)
