"""What a game supplies to have typed positions, actions and effects in the protocol.

A game's messages go in the field of `Position`, `Action` and `Effect` that has the game's name. `where` is the path of
a message in its request, and each refusal is an `InputError` that starts with it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from damask_ai.errors import InputError
from damask_ai.fastcore.state import State
from damask_ai.games.history import History

PositionMessage = TypeVar("PositionMessage")
ActionMessage = TypeVar("ActionMessage")
EffectMessage = TypeVar("EffectMessage")


def read_enum(value: int, where: str, names: Sequence[str], what: str) -> int:
    """The index in `names` of an enum's value, which is that index plus 1."""
    if not 1 <= value <= len(names):
        raise InputError(f"{where}: {f'{value} is not a known {what}' if value else f'a {what} is required'}")
    return value - 1


class TypedMessages(ABC, Generic[PositionMessage, ActionMessage, EffectMessage]):
    """Positions are read and written as a `History`, so that a game's message may carry moves as well as a state."""

    @abstractmethod
    def read_position(self, message: PositionMessage, where: str) -> History:
        """Checks all that the compiled rules rely on."""

    @abstractmethod
    def write_position(self, history: History, message: PositionMessage) -> None:
        """Fills in an empty message."""

    def is_position_of(self, history: History, message: PositionMessage, where: str) -> bool:
        """Whether the message describes the state that `history` ends in."""
        # A client mostly sends back what it got, and that needs no reading.
        written = type(message)()
        self.write_position(history, written)
        return written == message or self.read_position(message, where).state == history.state

    @abstractmethod
    def action_text(self, message: ActionMessage, where: str) -> str:
        """The action in tidied notation, for `parse_move`."""

    @abstractmethod
    def write_action(self, move: int) -> ActionMessage:
        """The caller copies the message, so it may be a shared one."""

    @abstractmethod
    def write_effect(self, state: State, move: int) -> EffectMessage:
        """What a legal move does."""
