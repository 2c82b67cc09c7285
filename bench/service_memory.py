"""The server's resident memory: idle, and over many calls of every kind, some of them wrong or cancelled."""

import argparse
import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc

from bench.service_rig import Server, serving
from damask_ai.v1 import engine_pb2 as pb

REPORTS = 5
CLIENTS = 10


def calls(server: Server, bot: str, client: int) -> Iterator[object]:
    """Makes one call for each step. No game comes twice."""
    engine = server.engine
    for seed in itertools.count(client, CLIENTS):
        position = server.first_turn(bot, seed, players=1 + seed // CLIENTS % 4).position
        yield position
        analysis = engine.Analyze(pb.AnalyzeRequest(position=position, bot="ismcts:time=9", interval_seconds=0.02))
        if seed % 23 == 0:
            next(analysis)
        yield analysis.cancel()
        yield engine.SuggestMoves(pb.SuggestMovesRequest(position=position, bot=bot))
        yield engine.ListActions(pb.ListActionsRequest(position=position))
        with suppress(grpc.RpcError):
            engine.ApplyActions(pb.ApplyActionsRequest(position=position, actions=[pb.Action(text=f"take {seed} up")]))
        yield None
        while (reply := engine.PlayTurn(pb.PlayTurnRequest(position=position, bot=bot, deal=True))).awaiting.seat:
            position = reply.position
            yield reply
        yield reply


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="novice")
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument("--revision", help="a git revision to measure in place of the working tree")
    arguments = parser.parse_args()
    batch = arguments.calls // REPORTS // CLIENTS
    with serving(revision=arguments.revision) as server, ThreadPoolExecutor(CLIENTS) as pool:
        print(f"idle: {server.resident_mib():.1f} MiB, PSS {server.proportional_mib():.1f}")
        clients, count = [calls(server, arguments.bot, client) for client in range(CLIENTS)], 0
        for _ in range(REPORTS):
            count += sum(pool.map(lambda client: sum(1 for _ in itertools.islice(client, batch)), clients))
            print(
                f"after {count:,} calls: {server.resident_mib():.1f} MiB, PSS {server.proportional_mib():.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
