"""Which games have a typed form, and a position in that form as plain data. It imports protobuf, so import it late."""

import functools
import json
from collections.abc import Callable, Mapping
from typing import Any

from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from damask_ai.errors import InputError, PositionError
from damask_ai.games.base import GameType
from damask_ai.games.history import History
from damask_ai.games.typed import TypedMessages
from damask_ai.v1.engine_pb2 import Position

TYPED_FIELDS = frozenset(field.name for field in Position.DESCRIPTOR.oneofs_by_name["typed"].fields)
JSON_ERRORS = (json_format.ParseError, TypeError, ValueError, AttributeError, OverflowError, SystemError)
"""Protobuf lets Python's own errors through for some values of the wrong type."""
_WIDE_INTEGERS = (FieldDescriptor.CPPTYPE_INT64, FieldDescriptor.CPPTYPE_UINT64)

Converter = Callable[[Any], Any]


@functools.cache
def typed_messages(game_type: GameType) -> TypedMessages[Any, Any, Any] | None:
    """None unless the protocol has a field for this very game: one that inherits another's messages has none."""
    return game_type.typed_messages() if game_type.name in TYPED_FIELDS else None


def write_fields(history: History) -> dict[str, Any]:
    typed, message = _empty_position(history.game_type)
    typed.write_position(history, message)
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def write_shared_fields(history: History) -> Any:
    """As `write_fields` and quicker, for a caller that changes nothing in it: its empty lists are shared."""
    typed, message = _empty_position(history.game_type)
    typed.write_position(history, message)
    return message_converter(message.DESCRIPTOR)(message)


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


@functools.cache
def message_converter(descriptor: Any) -> Converter:
    """Gives what `json_format.MessageToDict` does, several times as fast, for the kinds of field in our replies."""
    plans = {field: (field.json_name, _field_converter(field)) for field in descriptor.fields}
    defaults: dict[str, Any] = {
        name: [] if field.is_repeated else convert(field.default_value) if convert else field.default_value
        for field, (name, convert) in plans.items()
        if not field.has_presence
    }

    def convert_message(message: Message) -> dict[str, Any]:
        fields = defaults.copy()
        for field, value in message.ListFields():
            name, convert = plans[field]
            fields[name] = convert(value) if convert else value
        return fields

    return convert_message


def _field_converter(field: Any) -> Converter | None:
    """None if the value serves as it is."""
    convert: Converter | None = None
    if field.message_type:
        convert = message_converter(field.message_type)
    elif field.enum_type:
        convert = {value.number: value.name for value in field.enum_type.values}.__getitem__
    elif field.cpp_type in _WIDE_INTEGERS:
        convert = str
    elif field.cpp_type == FieldDescriptor.CPPTYPE_DOUBLE:
        convert = _number
    if not field.is_repeated:
        return convert
    # A slice makes a list in one step, which is quicker than iterating over the field.
    return (lambda values: list(map(convert, values[:]))) if convert else list


def _number(value: float) -> float | str:
    """JSON has no numbers for NaN and the infinities, so protobuf writes their names as text."""
    return value if value - value == 0 else json.dumps(value)
