"""An entrant as a server. Run this, and then: damask-ai match remote:address=127.0.0.1:50052 random"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc

import damask_ai
from damask_ai.v1 import engine_pb2 as messages


def play_turn(request: messages.PlayTurnRequest, context: grpc.ServicerContext) -> messages.PlayTurnResponse:
    """Answers with one action, and is asked again if its turn goes on."""
    game = damask_ai.read(request.position.text)
    action = random.choice(game.legal_actions())
    return messages.PlayTurnResponse(actions=[messages.Action(text=str(action))])


if __name__ == "__main__":
    method = grpc.unary_unary_rpc_method_handler(
        play_turn, messages.PlayTurnRequest.FromString, messages.PlayTurnResponse.SerializeToString
    )
    service = grpc.method_handlers_generic_handler("damask_ai.v1.EngineService", {"PlayTurn": method})
    server = grpc.server(ThreadPoolExecutor(), [service])
    port = server.add_insecure_port(f"127.0.0.1:{sys.argv[1] if len(sys.argv) > 1 else 50052}")
    server.start()
    print(f"Listening on 127.0.0.1:{port}", flush=True)
    server.wait_for_termination()
