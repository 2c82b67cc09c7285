"""Many tables at once, each asking for its next turn as soon as it has the last."""

import argparse
import asyncio
import time
from collections import Counter

import grpc

from bench.service_rig import Server, percentiles, serving
from damask_ai.limits import CORES
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub


async def play(server: Server, tables: int, bot: str, seconds: float) -> tuple[list[float], Counter[str]]:
    """Each turn's latency, and the errors."""
    latencies: list[float] = []
    errors: Counter[str] = Counter()
    end = time.perf_counter() + seconds

    async def table(seed: int) -> None:
        position = None
        while time.perf_counter() < end:
            try:
                if position is None:
                    seed += tables
                    position = (await engine.NewGame(pb.NewGameRequest(seed=seed), timeout=60)).position
                start = time.perf_counter()
                request = pb.PlayTurnRequest(
                    position=pb.Position(damask=position.damask), bot=bot, seed=seed, deal=True
                )
                reply = await engine.PlayTurn(request, timeout=60)
                latencies.append(time.perf_counter() - start)
                position = None if reply.awaiting.HasField("result") else reply.position
            except grpc.aio.AioRpcError as error:
                errors[error.code().name] += 1

    async with grpc.aio.insecure_channel(server.address) as channel:
        engine = EngineServiceStub(channel)
        await asyncio.gather(*map(table, range(tables)))
    return latencies, errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="club")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    with serving() as server:

        def clocks() -> list[float]:
            processor = map(server.metric, ("process_cpu_seconds_total", "damask_ai_search_cpu_seconds_total"))
            return [time.perf_counter(), time.process_time(), *processor]

        server.engine.PlayTurn(server.first_turn(arguments.bot, 0))  # It loads the weights.
        before = clocks()
        latencies, errors = asyncio.run(play(server, arguments.tables, arguments.bot, arguments.seconds))
        seconds, own, theirs, searching = (now - then for now, then in zip(clocks(), before, strict=True))
        print(f"{arguments.tables} tables of {arguments.bot}: {len(latencies) / seconds:,.0f} turns a second")
        print(f"errors: {dict(errors) or 'none'}")
        print(f"latency: {percentiles(latencies)}")
        shares = {"search": searching, "the rest of the server": theirs - searching, "this client": own}
        print(f"of {CORES} cores: {', '.join(f'{name} {used / seconds / CORES:.0%}' for name, used in shares.items())}")
        print(f"search a turn: {searching / len(latencies) * 1e3:.2f} ms; memory: {server.resident_mib():.0f} MiB")


if __name__ == "__main__":
    main()
