"""What the service's benches share: a real server, an empty one to compare it with, and tables that play."""

import multiprocessing
import re
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection

import grpc
import psutil

from bench import release
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub

MIB = 1 << 20


@dataclass(frozen=True)
class Server:
    address: str
    url: str
    channel: grpc.Channel
    engine: EngineServiceStub
    process: psutil.Process

    def metric(self, name: str) -> float:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{self.url}/metrics") as page:
            return float(re.findall(rf"^{name} (\S+)$", page.read().decode(), re.MULTILINE)[0])

    def resident_mib(self) -> float:
        """Of all its processes, so that the pages they share count once for each."""
        return sum(each.memory_info().rss for each in (self.process, *self.process.children(recursive=True))) / MIB

    def proportional_mib(self) -> float:
        return sum(each.memory_full_info().pss for each in (self.process, *self.process.children(recursive=True))) / MIB

    def first_turn(self, bot: str, seed: int, players: int = 2, game: str = "") -> pb.PlayTurnRequest:
        start = self.engine.NewGame(pb.NewGameRequest(game=game, options={"players": str(players)}, seed=seed))
        return pb.PlayTurnRequest(position=start.position, bot=bot, seed=seed, deal=True)


@contextmanager
def serving(*flags: str, revision: str | None = None) -> Iterator[Server]:
    """`damask-ai serve` as an operator runs it, with its log lines written and thrown away."""
    python = [release.build(revision), "-I"] if revision else [sys.executable]
    command = [*map(str, python), "-m", "damask_ai", "serve", "--port", "0", "--http-port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            address, url = re.findall(r"on ([^ ,\n]+)", process.stdout.readline())
            with grpc.insecure_channel(address) as channel:
                yield Server(address, url, channel, EngineServiceStub(channel), psutil.Process(process.pid))
        finally:
            process.terminate()


def _spin(seconds: bytes, context: object) -> bytes:
    end = time.perf_counter() + float(seconds or 0)
    while time.perf_counter() < end:
        pass
    return b""


def _serve_nothing(parent: Connection) -> None:
    server = grpc.server(ThreadPoolExecutor(4))
    handler: grpc.RpcMethodHandler[bytes, bytes] = grpc.unary_unary_rpc_method_handler(_spin)
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("Empty", {"Call": handler})])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    parent.send(port)
    server.wait_for_termination()


@contextmanager
def serving_nothing() -> Iterator["grpc.UnaryUnaryMultiCallable[bytes, bytes]"]:
    """A call to a plain grpcio server in another process. It takes no bytes, or the digits of the seconds to spin."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_serve_nothing, args=(theirs,))
    process.start()
    theirs.close()  # So that `recv` fails, and does not hang, if the process dies.
    try:
        with grpc.insecure_channel(f"127.0.0.1:{ours.recv()}") as channel:
            yield channel.unary_unary("/Empty/Call")
    finally:
        process.terminate()
        process.join()


def percentiles(seconds: Sequence[float]) -> str:
    if len(seconds) < 2:
        return "too few calls"
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return ", ".join(
        [*(f"p{rank} {cuts[rank - 1] * 1e3:.1f}" for rank in (50, 90, 99)), f"max {max(seconds) * 1e3:.1f} ms"]
    )
