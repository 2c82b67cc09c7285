"""The specs of bots that run in a process of their own: `program:command="node bot.js"` and `module:Class:key=value`.

They are not in the catalogue, so a server never accepts them from the network.
"""

import functools
import re
import shlex
from collections.abc import Mapping
from typing import Final, NamedTuple

from damask_ai.bots.catalogue import BOT_TYPES, PROGRAM, YIELDING
from damask_ai.bots.remote_spec import REMOTE
from damask_ai.bots.spec import join_spec, split_settings, split_spec
from damask_ai.errors import BotSpecError, quote, unknown

ENTRY_POINTS: Final = "damask_ai.bots"

# A setting has an equals sign, so a class is never mistaken for a bot with keys.
_CLASS = re.compile(r"([^\W\d][\w.]*:[^\W\d][\w.]*)(?:\s*[:,](.*))?", re.DOTALL)


class ClassSpec(NamedTuple):
    name: str
    """`module:Class`, or the name of an installed bot."""
    keys: Mapping[str, str]

    def __str__(self) -> str:
        return join_spec(self.name, self.keys)


class ProgramSpec(NamedTuple):
    command: str

    def __str__(self) -> str:
        return join_spec(PROGRAM, {"command": self.command})


@functools.cache
def installed_bots() -> dict[str, str]:
    """The `module:Class` of each bot that an installed package offers."""
    from importlib.metadata import entry_points

    return {point.name: f"{point.module}:{point.attr}" for point in entry_points(group=ENTRY_POINTS)}


def parse_process(text: str) -> ClassSpec | ProgramSpec | None:
    """None if the spec is of another kind."""
    return parse_class(text) or (_parse_program(text) if text.partition(":")[0].strip().lower() == PROGRAM else None)


def parse_class(text: str) -> ClassSpec | None:
    name, _, rest = text.strip().partition(":")
    if name.strip().lower() in (*BOT_TYPES, REMOTE) and name.strip().lower() not in YIELDING:
        return None
    if found := _CLASS.fullmatch(text.strip()):
        name, rest = found[1], found[2] or ""
    elif name not in installed_bots():
        return None
    return ClassSpec(name, split_settings(rest, text))


def _parse_program(text: str) -> ProgramSpec:
    keys = split_spec(text)[1]
    command = keys.pop("command", "")
    if keys:
        raise BotSpecError(f"bot {PROGRAM}: {unknown('key', next(iter(keys)), ['command'])}")
    try:
        words = shlex.split(command)
    except ValueError as reason:
        raise BotSpecError(f"bot {PROGRAM}: command: {quote(command)} cannot be split: {str(reason).lower()}") from None
    if not words:
        raise BotSpecError(f'bot {PROGRAM}: it needs a command, as in {PROGRAM}:command="node bot.js"')
    return ProgramSpec(command)
