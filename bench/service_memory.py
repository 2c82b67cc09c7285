"""The server's resident memory: idle, and over many calls of every kind, some of them wrong or cancelled."""

import argparse
import itertools
from collections.abc import Iterator
from contextlib import suppress

import grpc

from bench.service_rig import Server, serving
from damask_ai.v1 import engine_pb2 as pb

REPORTS = 5


def calls(server: Server, bot: str) -> Iterator[object]:
    """Makes one call for each step. No game comes twice."""
    engine = server.engine
    for seed in itertools.count():
        position = server.first_turn(bot, seed, players=1 + seed % 4).position
        yield position
        analysis = engine.Analyze(pb.AnalyzeRequest(position=position, bot="ismcts:time=9", interval_seconds=0.02))
        if seed % 8 == 0:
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
    parser.add_argument("--bot", default="club")
    parser.add_argument("--calls", type=int, default=100_000)
    arguments = parser.parse_args()
    with serving() as server:
        print(f"idle: {server.resident_mib():.1f} MiB")
        for count, _ in enumerate(itertools.islice(calls(server, arguments.bot), arguments.calls), 1):
            if count % (arguments.calls // REPORTS) == 0:
                print(f"after {count:,} calls: {server.resident_mib():.1f} MiB", flush=True)


if __name__ == "__main__":
    main()
