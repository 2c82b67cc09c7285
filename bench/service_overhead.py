"""What a `PlayTurn` costs beyond the same turn in process, in empty grpcio calls. The target is at most 3."""

import argparse
import statistics
import time
from collections.abc import Callable

import damask_ai
from bench.service_rig import Server, serving, serving_nothing
from damask_ai.v1 import engine_pb2 as pb

# What a client sends, given the last reply's position.
FORMS: dict[str, Callable[[pb.Position], pb.Position]] = {
    "text position": lambda last: pb.Position(text=damask_ai.read(last.text).position()),
    "typed position": lambda last: pb.Position(damask=last.damask),
    "whole record and typed position": lambda last: last,
}
EMPTY_CALLS_A_GAME = 30


def seconds_of(call: Callable[[bytes], bytes]) -> float:
    start = time.perf_counter()
    call(b"")
    return time.perf_counter() - start


def overheads(server: Server, form: str, bot: str, seed: int) -> list[float]:
    """For each turn of one game."""
    request, seconds = server.first_turn(bot, seed), []
    while not (game := damask_ai.read(request.position.text, deal=True, seed=seed)).is_over:
        request.position.CopyFrom(FORMS[form](request.position))
        local = damask_ai.Bot(bot, seed)
        start = time.perf_counter()
        actions = local.play_turn(game)
        middle = time.perf_counter()
        reply = server.engine.PlayTurn(request)
        seconds.append(time.perf_counter() - middle - (middle - start))
        assert [action.text for action in reply.actions] == list(map(str, actions)), "the turns must be the same"
        request.position.CopyFrom(reply.position)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="club", help="with an iterations budget")
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    with serving() as server, serving_nothing() as empty_call:
        for form in FORMS:
            turns, empties = [], []
            for seed in range(arguments.games):
                turns += overheads(server, form, arguments.bot, seed)
                # Back to back, where they are quickest.
                empties += [seconds_of(empty_call) for _ in range(EMPTY_CALLS_A_GAME)]
            overhead, empty = statistics.median(turns), statistics.median(empties)
            print(
                f"{form}: {overhead * 1e3:.2f} ms over {len(turns):,} turns; an empty call {empty * 1e3:.2f} ms; "
                f"ratio {overhead / empty:.1f}"
            )


if __name__ == "__main__":
    main()
