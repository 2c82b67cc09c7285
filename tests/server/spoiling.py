"""Ways to spoil a text or a message, and what the server may answer."""

import grpc
from google.protobuf.descriptor import FieldDescriptor as Field

from damask_ai.v1 import engine_pb2 as pb
from tests.server.running import PATIENCE

REFUSALS = (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.FAILED_PRECONDITION, grpc.StatusCode.RESOURCE_EXHAUSTED)
NUMBERS = [*range(-2, 13), 26, 27, 127, 128, 255, 256, 999, 1000, 70_000, 2**31 - 1, -(2**31)]
WORDS = [
    "",
    "-",
    "?",
    ",",
    ":",
    "\n",
    "#",
    "*",
    "\0",
    "²",
    "٣",
    "9" * 5000,
    "guild",
    "all",
    "moves:",
    "seat: 2",
    "KK-fleur",
]


def spoil_text(text, rng):
    """Swaps a word or a line for an odd one or for another of the text's own, which often leaves it readable."""
    separator = rng.choice([" ", " ", "\n"])
    parts = text.replace("\n", " \n").split(separator)
    index = rng.randrange(len(parts))
    parts[index : index + rng.randrange(2)] = [str(rng.choice(rng.choice([parts, parts, WORDS, NUMBERS])))]
    return separator.join(parts)


def odd_value(field, old, rng):
    if field.type == Field.TYPE_STRING:
        return spoil_text(old, rng)
    if field.type == Field.TYPE_DOUBLE:
        return rng.choice([float("nan"), float("inf"), -1, 0, 1e-300, 0.05])
    if field.type == Field.TYPE_UINT32:
        return rng.choice([*(number for number in NUMBERS if number >= 0), 2**32 - 1])
    if field.type == Field.TYPE_UINT64:
        return rng.choice([0, 2**53, 2**64 - 1])
    return rng.random() < 0.5 if field.type == Field.TYPE_BOOL else rng.choice(rng.choice([range(7), NUMBERS]))


def spoil(message, rng):
    """Changes one field somewhere in it. A spoilt `bot` keeps its small budget, or loses its meaning."""
    present = [field for field, _ in message.ListFields()]
    deep = [field for field in present if field.message_type]
    fields = rng.choice([each for each in (deep, deep, present, message.DESCRIPTOR.fields) if each] or [[None]])
    if (field := rng.choice(list(fields))) is None:
        return
    value = getattr(message, field.name)
    if field.name == "bot":
        message.bot += f",{rng.choice(['threads', 'time', 'c', 'memory', 'x'])}={rng.choice([*NUMBERS, *WORDS, 'nan'])}"
    elif rng.random() < 0.1:
        message.ClearField(field.name)
    elif field.message_type and field.message_type.GetOptions().map_entry:
        key = rng.choice([*sorted(value), "passes", rng.choice(WORDS)])
        value[key] = spoil_text(value[key], rng)
    elif field.is_repeated:
        spoil_list(field, value, rng)
    elif field.message_type:
        value.SetInParent()
        spoil(value, rng)
    else:
        setattr(message, field.name, odd_value(field, value, rng))


def spoil_list(field, items, rng):
    choice = rng.random()
    if items and choice < 0.2:
        del items[rng.randrange(len(items))]
    elif items and choice < 0.3:
        items.extend(list(items) * rng.choice([1, 40]))
    elif field.message_type:
        spoil(rng.choice(items) if items else items.add(), rng)
    else:
        items.append(odd_value(field, "", rng))


def request_for(method, fields):
    """With those of the fields that the method has."""
    kind = getattr(pb, f"{method}Request")
    return kind(**{name: value for name, value in fields.items() if name in kind.DESCRIPTOR.fields_by_name})


def is_answered(server, method, body):
    try:
        list(server.channel.unary_stream(f"/damask_ai.v1.EngineService/{method}")(body, timeout=PATIENCE))
    except grpc.RpcError as error:
        code, details = error.code(), error.details()
    else:
        return True
    assert code in REFUSALS, f"{details}\n{server.log()[-3000:]}"
    return False
