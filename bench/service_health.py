"""The slowest health check on either port, under each load that once blocked it, beside an earlier revision."""

import argparse
import http.client
import json
import multiprocessing
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing.synchronize import Event
from typing import Any

import grpc
from h2.connection import H2Connection

import damask_ai
from bench.release import FIRST_RELEASE
from bench.service_rig import Server, serving
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub

CHECK = "/grpc.health.v1.Health/Check"
BLOCKED_SECONDS = 3
LONGEST_LOAD_SECONDS = 60

Load = Callable[[str, str], Callable[[], object]]
"""Prepares a load on a gRPC address and an HTTP one, and returns the step that is repeated."""


def visiting_clients(address: str, http_address: str) -> Callable[[], object]:
    config = json.dumps({"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}})
    options, pool = [("grpc.service_config", config), ("grpc.use_local_subchannel_pool", 1)], ThreadPoolExecutor(4)

    def visit(client: int) -> None:
        with grpc.insecure_channel(address, options) as channel:
            EngineServiceStub(channel).ListBots(pb.ListBotsRequest(), BLOCKED_SECONDS)

    return lambda: list(pool.map(visit, range(4)))


def _connect(address: str) -> socket.socket:
    host, _, port = address.rpartition(":")
    return socket.create_connection((host, int(port)), BLOCKED_SECONDS)


def unfinished_calls(address: str, http_address: str) -> Callable[[], object]:
    client, sockets = H2Connection(), [_connect(address)]
    client.initiate_connection()
    headers = {":method": "POST", ":scheme": "http", ":authority": "localhost", ":path": CHECK}
    for stream in range(1, 600, 2):
        client.send_headers(stream, [*headers.items(), ("content-type", "application/grpc"), ("te", "trailers")])
    head = "POST /damask_ai.v1.EngineService/PlayTurn HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    post = f"{head}Content-Length: 2000000\r\n\r\n".encode() + bytes(1_999_999)

    def step() -> None:
        sockets[0].sendall(client.data_to_send())
        if len(sockets) <= 100:
            sockets.append(_connect(http_address))
            sockets[-1].sendall(post)
        time.sleep(0.01)

    return step


def _bursts(method: Callable[..., Any], request: object, count: int) -> Callable[[], object]:
    return lambda: [call.exception() for call in [method(request, LONGEST_LOAD_SECONDS) for _ in range(count)]]


def pictures(address: str, http_address: str) -> Callable[[], object]:
    game = damask_ai.new_game("carcassonne", players=6, inns_cathedrals="on", traders_builders="on", seed=1)
    while not game.is_over:
        damask_ai.Bot("random", 1).play_turn(game)
    request = pb.RenderPositionRequest(position=pb.Position(text=game.record()))
    return _bursts(EngineServiceStub(grpc.insecure_channel(address)).RenderPosition.future, request, 100)


def empty_actions(address: str, http_address: str) -> Callable[[], object]:
    body = b'{"actions":[' + b"{}," * 680_000 + b"{}]}"

    def step() -> None:
        with closing(http.client.HTTPConnection(http_address, timeout=LONGEST_LOAD_SECONDS)) as connection:
            connection.request(
                "POST", "/damask_ai.v1.EngineService/ApplyActions", body, {"Content-Type": "application/json"}
            )
            connection.getresponse().read()

    return step


def turns(address: str, http_address: str) -> Callable[[], object]:
    request = pb.PlayTurnRequest(position=pb.Position(text=damask_ai.new_game(seed=1).position()), bot="club")
    return _bursts(EngineServiceStub(grpc.insecure_channel(address)).PlayTurn.future, request, 64)


LOADS: dict[str, Load] = {
    "four clients that watch health come and go": visiting_clients,
    "300 unfinished checks and 100 unfinished bodies": unfinished_calls,
    "100 pictures of Carcassonne at once": pictures,
    "JSON with 680,000 empty actions": empty_actions,
    "64 turns of club at once": turns,
}


def _apply(load: Load, address: str, http_address: str, began: Event) -> None:
    step, end = load(address, http_address), time.monotonic() + LONGEST_LOAD_SECONDS
    began.set()
    while time.monotonic() < end:
        with suppress(OSError, grpc.RpcError):
            step()


def slowest_check(server: Server, load: Load, seconds: float) -> str:
    """The load comes from another process, so that it does not hold up the checks in this one."""
    context, http_address, slowest = multiprocessing.get_context("spawn"), server.url.removeprefix("http://"), 0.0
    began = context.Event()
    process = context.Process(target=_apply, args=(load, server.address, http_address, began))
    process.start()
    check: grpc.UnaryUnaryMultiCallable[bytes, bytes] = server.channel.unary_unary(CHECK)

    def get() -> None:
        with closing(http.client.HTTPConnection(http_address, timeout=BLOCKED_SECONDS)) as connection:
            connection.request("GET", "/healthz")
            assert connection.getresponse().status == 200

    try:
        assert began.wait(LONGEST_LOAD_SECONDS), "the load did not start"
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for ask in (get, lambda: check(b"", BLOCKED_SECONDS)):
                start = time.perf_counter()
                ask()
                slowest = max(slowest, time.perf_counter() - start)
            time.sleep(0.02)
        return f"{slowest * 1e3:,.0f} ms"
    except (TimeoutError, grpc.RpcError):
        return "blocked"
    finally:
        process.kill()
        process.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=FIRST_RELEASE, help="a git revision, or none")
    parser.add_argument("--seconds", type=float, default=4)
    arguments = parser.parse_args()
    for name, load in LOADS.items():
        results = []
        for revision in [None] if arguments.against == "none" else [None, arguments.against]:
            with serving(revision=revision) as server:
                results.append(f"{revision or 'this tree'} {slowest_check(server, load, arguments.seconds)}")
                server.process.kill()  # One that is blocked ignores SIGTERM.
        print(f"{name}: the slowest health check: {', '.join(results)}", flush=True)


if __name__ == "__main__":
    main()
