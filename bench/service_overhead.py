"""What a `PlayTurn` costs beyond the same turn in process, in empty grpcio calls. The target is at most 3."""

import argparse
import itertools
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

import damask_ai
from bench.service_rig import Server, serving, serving_nothing
from damask_ai.game import history_of
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers.messages import write_position

Given = TypeVar("Given")
Result = TypeVar("Result")

# What a client sends, given the game so far in both forms.
FORMS: dict[str, Callable[[pb.Position], pb.Position]] = {
    "text position": lambda whole: pb.Position(text=damask_ai.read(whole.text).position()),
    "typed position": lambda whole: pb.Position(damask=whole.damask),
    "whole record and typed position": lambda whole: whole,
}
# A caller's processor that has gone idle during a turn is slow to wake, whatever the server is.
FLOOR = "a plain server that only spins for as long as the turn"


def timed(work: Callable[[Given], Result], given: Given) -> tuple[Result, float]:
    start = time.perf_counter()
    return work(given), time.perf_counter() - start


def turn_times(server: Server, form: str, bot: str, seed: int, in_order: bool) -> list[tuple[float, float]]:
    """For each turn of one game, its seconds here and then there. The server sees each request only once.

    Out of order, no position is one that this server wrote, as if the turn before had gone to another replica.
    """
    record, requests, local = server.first_turn(bot, seed).position.text, [], []
    while not (game := damask_ai.read(record, deal=True, seed=seed)).is_over:
        whole = pb.Position()
        write_position(history_of(game), whole)
        requests.append(pb.PlayTurnRequest(position=FORMS[form](whole), bot=bot, seed=seed, deal=True))
        local.append(timed(damask_ai.Bot(bot, seed).play_turn, game))
        record = game.record()
    if not in_order:
        requests, local = requests[::-1], local[::-1]
    remote = [timed(server.engine.PlayTurn, request) for request in requests]
    for (actions, _), (reply, _) in zip(local, remote, strict=True):
        assert [action.text for action in reply.actions] == list(map(str, actions)), "the turns must be the same"
    return [(here, there) for (_, here), (_, there) in zip(local, remote, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="club", help="with an iterations budget")
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    cases = list(itertools.product(FORMS, (True, False)))
    overheads: dict[str, list[float]] = defaultdict(list)
    empties = []
    with serving() as server, serving_nothing() as plain_call:
        # The cases take turns, so that a drift in the machine's speed touches all alike.
        for seed, (form, in_order) in enumerate(cases * arguments.games):
            times = turn_times(server, form, arguments.bot, seed, in_order)
            overheads[f"{form}, {'in order' if in_order else 'out of order'}"] += [
                there - here for here, there in times
            ]
            overheads[FLOOR] += [timed(plain_call, f"{here}".encode())[1] - here for here, _ in times]
            empties += [timed(plain_call, b"")[1] for _ in times]
    empty = statistics.median(empties)
    print(f"an empty call: {empty * 1e3:.2f} ms")
    for name, seconds in sorted(overheads.items()):
        overhead = statistics.median(seconds)
        print(f"{name}: {overhead * 1e3:.2f} ms over {len(seconds):,} turns; ratio {overhead / empty:.1f}")


if __name__ == "__main__":
    main()
