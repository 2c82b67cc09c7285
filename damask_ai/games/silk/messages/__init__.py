"""Silk's typed messages, as `silk.proto` defines them."""

from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.silk.messages import actions, reading, writing
from damask_ai.games.typed import TypedMessages
from damask_ai.v1 import silk_pb2 as pb


class SilkMessages(TypedMessages[pb.SilkPosition, pb.SilkAction, pb.SilkEffect]):
    def __init__(self, game: GameType) -> None:
        self._game = game

    def read_position(self, message: pb.SilkPosition, where: str) -> History:
        return History(self._game, reading.read_position(message, where))

    def write_position(self, history: History, message: pb.SilkPosition) -> None:
        message.MergeFromString(writing.position_bytes(history.state))

    def action_text(self, message: pb.SilkAction, where: str) -> str:
        return actions.action_text(message, where)

    def write_action(self, move: int) -> pb.SilkAction:
        return actions.write_action(move)

    def write_effect(self, state: State, move: int) -> pb.SilkEffect:
        return actions.write_effect(state, move)
