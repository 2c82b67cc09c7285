"""Which games have a typed form, and a position in that form as plain data. It imports protobuf, so import it late."""

import functools
from collections.abc import Mapping
from typing import Any

from google.protobuf import json_format

from damask_ai.errors import InputError, PositionError
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.typed import TypedMessages
from damask_ai.v1.engine_pb2 import Position

TYPED_FIELDS = frozenset(field.name for field in Position.DESCRIPTOR.oneofs_by_name["typed"].fields)
JSON_ERRORS = (json_format.ParseError, TypeError, ValueError, AttributeError, OverflowError, SystemError)
"""Protobuf lets Python's own errors through for some values of the wrong type."""


@functools.cache
def typed_messages(game_type: GameType) -> TypedMessages[Any, Any, Any] | None:
    """None unless the protocol has a field for this very game: one that inherits another's messages has none."""
    return game_type.typed_messages() if game_type.name in TYPED_FIELDS else None


def write_fields(history: History) -> dict[str, Any]:
    typed, message = _empty_position(history.game_type)
    typed.write_position(history, message)
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def read_fields(game_type: GameType, fields: Mapping[str, Any]) -> History:
    typed, message = _empty_position(game_type)
    if not isinstance(fields, Mapping):
        raise TypeError(f"expected a dict, as to_dict gives, not {type(fields).__name__}")
    try:
        json_format.ParseDict(dict(fields), message)
    except JSON_ERRORS as reason:
        raise PositionError(f"{game_type.name}: {' '.join(str(reason).split())}") from None
    try:
        return typed.read_position(message, game_type.name)
    except InputError as reason:
        raise PositionError(str(reason)) from None


def _empty_position(game_type: GameType) -> tuple[TypedMessages[Any, Any, Any], Any]:
    if not (typed := typed_messages(game_type)):
        raise PositionError(f"{game_type.title} has no typed form; its positions travel as game files")
    return typed, getattr(Position(), game_type.name)
