"""Plays whole games between bots through `PlayTurn`, for 1, 2 and 4 players, in both ways that a client can.

Start `damask-ai serve`, then: python examples/play_game.py [HOST:PORT] [BOT]
"""

import random
import sys

import grpc

from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub


def play_with_the_servers_bag(engine: EngineServiceStub, players: int, bot: str, seed: int) -> pb.Result:
    """The simplest client: it sends each position straight back, and the server makes the draws."""
    game: pb.NewGameResponse | pb.PlayTurnResponse
    game = engine.NewGame(pb.NewGameRequest(options={"players": str(players)}, seed=seed))
    while not game.awaiting.HasField("result"):
        game = engine.PlayTurn(pb.PlayTurnRequest(position=game.position, bot=bot, seed=seed, deal=True))
    return game.awaiting.result


def play_with_our_own_bag(engine: EngineServiceStub, players: int, bot: str, seed: int) -> pb.Result:
    """The client makes every draw, and a bot is sent only its own seat's view."""
    luck = random.Random(seed)
    game: pb.NewGameResponse | pb.ApplyActionsResponse
    game = engine.NewGame(pb.NewGameRequest(options={"players": str(players)}, deal=False))
    while not game.awaiting.HasField("result"):
        # A client with rules of its own would draw, hide and apply by itself; this one lets the server referee.
        if game.awaiting.HasField("draws"):
            bag = engine.ListActions(pb.ListActionsRequest(position=game.position)).actions
            actions = luck.choices(bag, [draw.effect.probability for draw in bag])
        else:
            seat = game.awaiting.seat
            view = engine.ApplyActions(pb.ApplyActionsRequest(position=game.position, viewer=seat)).position
            actions = list(engine.PlayTurn(pb.PlayTurnRequest(position=view, bot=bot, seat=seat, seed=seed)).actions)
        game = engine.ApplyActions(pb.ApplyActionsRequest(position=game.position, actions=actions))
    return game.awaiting.result


def main(address: str = "127.0.0.1:50051", bot: str = "club") -> None:
    with grpc.insecure_channel(address) as channel:
        engine = EngineServiceStub(channel)
        for players in (1, 2, 4):
            for bag, play in (("the server's bag", play_with_the_servers_bag), ("our bag", play_with_our_own_bag)):
                result = play(engine, players, bot, seed=players)
                scores = [score.total for score in result.scores]
                print(f"{players} playing from {bag}: scores {scores}, winners {list(result.winners)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
