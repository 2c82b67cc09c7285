"""Shamash's typed messages, as `shamash.proto` defines them."""

from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.shamash.messages import actions, reading, writing
from damask_ai.games.typed import TypedMessages
from damask_ai.v1 import shamash_pb2 as pb


class ShamashMessages(TypedMessages[pb.ShamashPosition, pb.ShamashAction, pb.ShamashEffect]):
    def __init__(self, game: GameType) -> None:
        self._game = game

    def read_position(self, message: pb.ShamashPosition, where: str) -> History:
        return reading.read_position(self._game, message, where)

    def write_position(self, history: History, message: pb.ShamashPosition) -> None:
        message.MergeFromString(writing.position_bytes(history))

    def action_text(self, message: pb.ShamashAction, where: str) -> str:
        return actions.action_text(message, where)

    def write_action(self, move: int) -> pb.ShamashAction:
        return actions.write_action(move)

    def write_effect(self, state: State, move: int) -> pb.ShamashEffect:
        return actions.write_effect(state, move)
