"""Asara's typed messages, as `asara.proto` defines them."""

from damask_ai.fastcore.state import State
from damask_ai.games.asara.messages import actions, reading, writing
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.typed import TypedMessages
from damask_ai.v1 import asara_pb2 as pb


class AsaraMessages(TypedMessages[pb.AsaraPosition, pb.AsaraAction, pb.AsaraEffect]):
    def __init__(self, game: GameType) -> None:
        self._game = game

    def read_position(self, message: pb.AsaraPosition, where: str) -> History:
        return History(self._game, reading.read_position(message, where))

    def write_position(self, history: History, message: pb.AsaraPosition) -> None:
        writing.write_position(history.state, message)

    def action_text(self, message: pb.AsaraAction, where: str) -> str:
        return actions.action_text(message, where)

    def write_action(self, move: int) -> pb.AsaraAction:
        return actions.write_action(move)

    def write_effect(self, state: State, move: int) -> pb.AsaraEffect:
        return actions.write_effect(state, move)
