"""Turns a second under h2load, and the time of one call on each port, beside an earlier revision."""

import argparse
import http.client
import re
import statistics
import struct
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import grpc
from google.protobuf import json_format
from google.protobuf.message import Message

from bench.release import FIRST_RELEASE
from bench.service_rig import Server, serving
from damask_ai.games.registry import BUILT_IN
from damask_ai.v1 import engine_pb2 as pb

PATH = "/damask_ai.v1.EngineService/"
STREAMS = 64
MIDGAME = (Path(__file__).parents[1] / "examples/positions/midgame.txt").read_text()
LATENCY_CALLS = 60


def middle_turn(server: Server, bot: str, game: str = "") -> pb.PlayTurnRequest:
    """The tenth turn of a game, as a client sends it that passes each reply's position back."""
    request = server.first_turn(bot, seed=1, game=game)
    for _ in range(9):
        request.position.CopyFrom(server.engine.PlayTurn(request).position)
    return request


def turns_a_second(server: Server, request: pb.PlayTurnRequest, seconds: int) -> float:
    """h2load cannot see a call's gRPC status, so the server's own count of good calls is what is used."""
    good_calls = 'damask_ai_calls_total{code="OK",method="PlayTurn",transport="grpc"}'
    message = request.SerializeToString()
    with tempfile.NamedTemporaryFile() as body:
        body.write(struct.pack(">BI", 0, len(message)) + message)
        body.flush()
        load = f"h2load -c1 -m{STREAMS} -D{seconds} -H content-type:application/grpc -H te:trailers -d".split()
        before = server.metric(re.escape(good_calls))
        subprocess.run([*load, body.name, f"http://{server.address}{PATH}PlayTurn"], check=True, capture_output=True)
    return (server.metric(re.escape(good_calls)) - before) / seconds


def latencies(server: Server, method: str, request: Message) -> dict[str, float]:
    """The median seconds of a call by each way, from its bytes to the bytes of its reply, on one connection."""
    binary, text = request.SerializeToString(), json_format.MessageToJson(request, indent=None).encode()
    over_grpc: grpc.UnaryUnaryMultiCallable[bytes, bytes] = server.channel.unary_unary(PATH + method)
    with closing(http.client.HTTPConnection(server.url.removeprefix("http://"))) as connection:

        def post(body: bytes, media_type: str) -> None:
            connection.request("POST", PATH + method, body, {"Content-Type": media_type})
            response = connection.getresponse()
            response.read()
            assert response.status == 200

        ways: dict[str, Callable[[], object]] = {
            "gRPC": lambda: over_grpc(binary),
            "JSON": lambda: post(text, "application/json"),
            "binary": lambda: post(binary, "application/proto"),
        }
        seconds = defaultdict(list)
        for name, call in list(ways.items()) * LATENCY_CALLS:
            began = time.perf_counter()
            call()
            seconds[name].append(time.perf_counter() - began)
    return {name: statistics.median(each) for name, each in seconds.items()}


def compare_forms(server: Server, bot: str, seconds: int, rounds: int) -> None:
    """What the typed form costs in each game: both forms in the request and the reply, against the text alone."""
    for game in BUILT_IN:
        both = middle_turn(server, bot, game)
        text = pb.PlayTurnRequest.FromString(both.SerializeToString())
        text.form = pb.POSITION_FORM_TEXT
        text.position.ClearField("typed")
        rates = [[turns_a_second(server, request, seconds) for request in (both, text)] for _ in range(rounds)]
        with_both, with_text = map(statistics.median, zip(*rates, strict=True))
        print(f"{game}: both forms {with_both:,.0f} a second; text {with_text:,.0f}; ratio {with_both / with_text:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=FIRST_RELEASE, help="a git revision, or none")
    parser.add_argument("--bot", default="club")
    parser.add_argument("--seconds", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--forms", action="store_true", help="compare the forms of a position in each game instead")
    arguments = parser.parse_args()
    if arguments.forms:
        with serving() as server:
            return compare_forms(server, arguments.bot, arguments.seconds, arguments.rounds)
    revisions = [None] if arguments.against == "none" else [None, arguments.against]
    with ExitStack() as stack:
        servers = {each or "this tree": stack.enter_context(serving(revision=each)) for each in revisions}
        turns = {
            "a position in text": pb.PlayTurnRequest(position=pb.Position(text=MIDGAME), bot=arguments.bot),
            "a record and its typed position": [middle_turn(each, arguments.bot) for each in servers.values()][-1],
        }
        for form, request in turns.items():
            # The servers take turns, so that a drift in the machine's speed touches both alike.
            rounds = [
                [turns_a_second(server, request, arguments.seconds) for server in servers.values()]
                for _ in range(arguments.rounds)
            ]
            rates = dict(zip(servers, map(statistics.median, zip(*rounds, strict=True)), strict=True))
            ratios = ", ".join(f"{each[0] / each[-1]:.2f}" for each in rounds)
            print(
                f"{form}: {'; '.join(f'{name} {rate:,.0f} a second' for name, rate in rates.items())}; ratios {ratios}"
            )
        calls = [("ListBots", pb.ListBotsRequest()), *(("PlayTurn", request) for request in turns.values())]
        for name, server in servers.items():
            for (method, message), form in zip(calls, ["", *turns], strict=True):
                times = latencies(server, method, message)
                figures = (f"{way} {each * 1e3:.2f} ms ({each / times['gRPC']:.2f})" for way, each in times.items())
                print(f"{name}, kept-alive, {method}{form and ' of '}{form}: {', '.join(figures)}")
            print(f"{name}: {server.resident_mib():.0f} MiB")


if __name__ == "__main__":
    main()
