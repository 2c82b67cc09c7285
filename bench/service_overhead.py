"""What a `PlayTurn` costs beyond the same turn in process, in empty grpcio calls. The target is at most 3."""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import TypeVar

import damask_ai
from bench.service_rig import Server, serving, serving_nothing
from damask_ai.game import history_of
from damask_ai.v1 import engine_pb2 as pb
from damask_server.messages import write_position

Given = TypeVar("Given")
Result = TypeVar("Result")

# What a client sends, given the game so far in both forms.
FORMS: dict[str, Callable[[pb.Position], pb.Position]] = {
    "text position": lambda whole: pb.Position(text=damask_ai.read(whole.text).position()),
    "typed position": lambda whole: pb.Position(damask=whole.damask),
    "whole record and typed position": lambda whole: whole,
}
EMPTY_CALLS_A_GAME = 30


def timed(work: Callable[[Given], Result], given: Given) -> tuple[Result, float]:
    start = time.perf_counter()
    return work(given), time.perf_counter() - start


def overheads(server: Server, form: str, bot: str, seed: int) -> list[float]:
    """For each turn of one game, played here first and then there. The server sees each request only once."""
    record, requests, local = server.first_turn(bot, seed).position.text, [], []
    while not (game := damask_ai.read(record, deal=True, seed=seed)).is_over:
        whole = pb.Position()
        write_position(history_of(game), whole)
        requests.append(pb.PlayTurnRequest(position=FORMS[form](whole), bot=bot, seed=seed, deal=True))
        local.append(timed(damask_ai.Bot(bot, seed).play_turn, game))
        record = game.record()
    remote = [timed(server.engine.PlayTurn, request) for request in requests]
    for (actions, _), (reply, _) in zip(local, remote, strict=True):
        assert [action.text for action in reply.actions] == list(map(str, actions)), "the turns must be the same"
    return [there - here for (_, here), (_, there) in zip(local, remote, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="club", help="with an iterations budget")
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    with serving() as server, serving_nothing() as empty_call:
        for index, form in enumerate(FORMS):
            turns, empties = [], []
            for seed in range(index * arguments.games, (index + 1) * arguments.games):
                turns += overheads(server, form, arguments.bot, seed)
                empties += [timed(empty_call, b"")[1] for _ in range(EMPTY_CALLS_A_GAME)]
            overhead, empty = statistics.median(turns), statistics.median(empties)
            print(
                f"{form}: {overhead * 1e3:.2f} ms over {len(turns):,} turns; an empty call {empty * 1e3:.2f} ms; "
                f"ratio {overhead / empty:.1f}"
            )


if __name__ == "__main__":
    main()
