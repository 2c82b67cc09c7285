"""Ten times the calls that the server can search, then how soon it recovers, and how soon a cancelled core is free."""

import argparse
import asyncio
import time
from collections import Counter

import grpc

from bench.service_rig import Server, percentiles, serving
from damask_ai.limits import CORES
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub

OVERLOAD = 10
DEADLINE_SECONDS = 2
HEALTH_INTERVAL = 0.02


def seconds_for(server: Server, request: pb.PlayTurnRequest) -> float:
    start = time.perf_counter()
    server.engine.PlayTurn(request)
    return time.perf_counter() - start


async def flood(server: Server, request: pb.PlayTurnRequest, rate: float, seconds: float) -> None:
    """Sends at a fixed rate, whatever comes back."""
    outcomes: Counter[str] = Counter()
    latencies: list[float] = []
    health_latencies: list[float] = []

    async def call(delay: float) -> None:
        await asyncio.sleep(delay)
        start = time.perf_counter()
        try:
            reply = await engine.PlayTurn(request, timeout=DEADLINE_SECONDS)
            outcomes["answered, cut short" if reply.search.cut_short else "answered"] += 1
        except grpc.aio.AioRpcError as error:
            outcomes[error.code().name] += 1
        latencies.append(time.perf_counter() - start)

    async def check_health(delay: float) -> None:
        await asyncio.sleep(delay)
        start = time.perf_counter()
        await check(b"")
        health_latencies.append(time.perf_counter() - start)

    async with grpc.aio.insecure_channel(server.address) as channel:
        engine = EngineServiceStub(channel)
        check: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary("/grpc.health.v1.Health/Check")
        await channel.channel_ready()
        await asyncio.gather(
            *(call(index / rate) for index in range(int(rate * seconds))),
            *(check_health(index * HEALTH_INTERVAL) for index in range(1, int(seconds / HEALTH_INTERVAL))),
        )
    print(f"  {rate:,.0f} calls a second, each with a deadline of {DEADLINE_SECONDS} s: {dict(outcomes)}")
    print(f"  calls: {percentiles(latencies)}\n  health: {percentiles(health_latencies)}")


def measure_overload(seconds: float) -> None:
    with serving() as server:
        for bot in ("ismcts:iterations=10000", "ismcts:time=0.05"):
            request = server.first_turn(bot, seed=1)
            alone = min(seconds_for(server, request) for _ in range(5))
            print(f"{bot}, {alone * 1e3:.0f} ms a call alone")
            asyncio.run(flood(server, request, OVERLOAD * CORES / alone, seconds))
            print(f"  the next call: {seconds_for(server, request) * 1e3:.0f} ms")


def measure_cancelling(count: int) -> None:
    """With one core, a waiting turn is answered only once the cancelled search has let go."""
    with serving("--cores", "1") as server:
        endless, quick = server.first_turn("ismcts:iterations=2000000000", 1), server.first_turn("greedy", 1)
        delays = []
        for _ in range(count):
            hog = server.engine.PlayTurn.future(endless)
            time.sleep(0.1)
            waiting = server.engine.PlayTurn.future(quick)
            time.sleep(0.02)
            assert not waiting.done(), "the first call must hold the core"
            start = time.perf_counter()
            hog.cancel()
            waiting.result()
            delays.append(time.perf_counter() - start)
        print(f"from a cancel to the reply of the call behind it: {percentiles(delays)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5)
    seconds = parser.parse_args().seconds
    measure_overload(seconds)
    measure_cancelling(max(2, int(6 * seconds)))


if __name__ == "__main__":
    main()
