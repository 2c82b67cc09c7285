"""Requests from bytes and replies to bytes, in binary protobuf and in its JSON mapping."""

import json
from typing import Any, Final

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from damask_ai.errors import InputError, quote
from damask_ai.limits import MAX_FILE_BYTES, MAX_MOVES
from damask_ai.typed_forms import JSON_ERRORS, message_converter
from damask_server.calls import TOO_LARGE, CallError, Status

# Protobuf reads JSON in Python, which takes a few microseconds for each item of a list.
MOST_JSON_ITEMS: Final = 3 * MAX_MOVES
_to_text: Final = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def read_binary(body: bytes, request: Message) -> None:
    try:
        request.ParseFromString(body)
    except DecodeError:
        if len(body) <= MAX_FILE_BYTES:
            raise InputError(f"the request is not a protobuf {request.DESCRIPTOR.name}") from None
    if len(body) > MAX_FILE_BYTES:
        sizes = {}
        for field, _ in request.ListFields():
            before = request.ByteSize()
            request.ClearField(field.name)
            sizes[field.name] = before - request.ByteSize()
        raise _too_large(sizes)


def write_binary(reply: Message) -> bytes:
    return reply.SerializeToString()


def read_json(body: bytes, request: Message) -> None:
    if len(body) > MAX_FILE_BYTES:
        raise _too_large(_json_sizes(body))
    fields = _load_object(body)
    # An item and its comma take two bytes at least.
    if len(body) > 2 * MOST_JSON_ITEMS:
        counts = {name: _count_items(value) for name, value in fields.items()}
        if (total := sum(counts.values())) > MOST_JSON_ITEMS:
            name = max(counts, key=counts.__getitem__)
            raise InputError(f"{name[:60]}: its lists have {total:,} items, more than the limit of {MOST_JSON_ITEMS:,}")
    if isinstance(options := fields.get("options"), dict):
        fields["options"] = {name: _option_text(name, value) for name, value in options.items()}
    try:
        json_format.ParseDict(fields, request)
    except JSON_ERRORS as reason:
        raise InputError(" ".join(str(reason).split())) from None


def _load_object(body: bytes) -> dict[str, Any]:
    try:
        text = body.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise InputError("the request is not UTF-8") from None
    if not text.startswith("{"):
        raise InputError("the request must be a JSON object, such as {}")
    try:
        fields: dict[str, Any] = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as reason:
        raise InputError(f"the request is not valid JSON: {reason}") from None
    return fields


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                raise InputError(f"the key {quote(name)} is given twice")
            seen.add(name)
    return fields


def _count_items(value: Any) -> int:
    count, unseen = 0, [value]
    while unseen and count <= MOST_JSON_ITEMS:
        each = unseen.pop()
        if isinstance(each, list):
            count += len(each)
            unseen += each
        elif isinstance(each, dict):
            unseen += each.values()
    return count


def _option_text(name: str, value: Any) -> str:
    """An option's value is text, but JSON has its own ways to write a number, a switch and a list."""
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str | int | float) for item in items):
        raise InputError(f"options: {quote(name)} must be text, a number, true, false or a list of those")
    return ", ".join(str(int(item) if isinstance(item, float) and item.is_integer() else item) for item in items)


def _json_sizes(body: bytes) -> dict[str, int]:
    try:
        return {name[:60]: len(json.dumps(value)) for name, value in json.loads(body).items()}
    except (ValueError, AttributeError, RecursionError):
        return {}


def _too_large(sizes: dict[str, int]) -> CallError:
    name = max(sizes, key=sizes.__getitem__, default="request").encode(errors="replace").decode()
    return CallError(Status.RESOURCE_EXHAUSTED, f"{name}: {TOO_LARGE}")


def write_json(reply: Message) -> bytes:
    """With zeros and empty lists written out, so that a page needs no defaults of its own."""
    return _to_text(message_converter(reply.DESCRIPTOR)(reply)).encode()
