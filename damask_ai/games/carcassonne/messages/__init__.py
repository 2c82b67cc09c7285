"""Carcassonne's typed messages, as `carcassonne.proto` defines them."""

from damask_ai.fastcore.state import State
from damask_ai.games.base import GameType
from damask_ai.games.carcassonne.messages import actions, reading, writing
from damask_ai.games.carcassonne.validator import checked_state
from damask_ai.games.history import History
from damask_ai.games.typed import TypedMessages
from damask_ai.v1 import carcassonne_pb2 as pb


class CarcassonneMessages(TypedMessages[pb.CarcassonnePosition, pb.CarcassonneAction, pb.CarcassonneEffect]):
    def __init__(self, game: GameType) -> None:
        self._game = game

    def read_position(self, message: pb.CarcassonnePosition, where: str) -> History:
        return History(self._game, checked_state(reading.raw_position(message, where)))

    def write_position(self, history: History, message: pb.CarcassonnePosition) -> None:
        writing.write_position(history.state, message)

    def action_text(self, message: pb.CarcassonneAction, where: str) -> str:
        return actions.action_text(message, where)

    def write_action(self, move: int) -> pb.CarcassonneAction:
        return actions.write_action(move)

    def write_effect(self, state: State, move: int) -> pb.CarcassonneEffect:
        return actions.write_effect(state, move)
