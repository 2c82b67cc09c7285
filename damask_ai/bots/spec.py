"""Bot specs: `name` or `name:key=value,key=value`. A value may be in quotes."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from damask_ai.errors import BotSpecError, quote, unknown
from damask_ai.games.option import meant_choice


@dataclass(frozen=True)
class Key:
    name: str
    summary: str
    type: type[int] | type[float] | type[str]
    bounds: tuple[float, float] = (-math.inf, math.inf)
    default: str = ""
    """As a spec would give it; empty if there is none, or it depends on the game."""
    choices: tuple[str, ...] = ()
    """The only words that it takes."""

    @property
    def takes_any_text(self) -> bool:
        return self.type is str and not self.choices

    def parse(self, text: str) -> float | str:
        if self.choices:
            if word := meant_choice(text.lower(), self.choices):
                return word
            raise BotSpecError(f"{self.name}: {unknown('value', text, self.choices)}")
        if self.type is str:
            return text
        low, high = self.bounds
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not low <= number <= high or (self.type is int and not number.is_integer()):
            kind = "whole number" if self.type is int else "number"
            raise BotSpecError(
                f"{self.name}: got {quote(text)}, but it must be a {kind} from {low:,.10g} to {high:,.10g}"
            )
        return self.type(number)


@dataclass(frozen=True)
class BotType:
    name: str
    summary: str
    keys: tuple[Key, ...]
    sees_all: bool = False
    """Whether it is shown the true hidden pieces. Every other bot starts from a view."""


@dataclass(frozen=True)
class Spec:
    bot_type: BotType
    given: Mapping[str, float | str]
    is_default: bool = False
    """No bot was named, so a game without weights gets `ismcts` on the same budget."""

    def __str__(self) -> str:
        return join_spec(self.bot_type.name, self.given)

    def number(self, name: str) -> float | None:
        """The value of a numeric key: given, or the default, or None."""
        return self._numbers.get(name)

    @cached_property
    def words(self) -> Mapping[str, str]:
        """The value of each key with `choices` that is given or has a default."""
        values = ((key.name, self.given.get(key.name, key.default)) for key in self.bot_type.keys if key.choices)
        return {name: str(value) for name, value in values if value}

    @cached_property
    def _numbers(self) -> dict[str, float]:
        # A budget in the spec replaces the default budget, whichever kind each is.
        replaced = BUDGET_KEYS if any(key in self.given for key in BUDGET_KEYS) else ()
        defaults = {
            key.name: float(key.default)
            for key in self.bot_type.keys
            if key.default and key.type is not str and key.name not in replaced
        }
        return defaults | {name: float(value) for name, value in self.given.items() if not isinstance(value, str)}


BUDGET_KEYS = ("time", "iterations", "clock")


# Quotes count only around a whole value. Within double ones, a backslash escapes a double quote or a backslash.
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'|\u201c[^\u201d]*+\u201d"""
VALUE = rf"\s*+(?:{_QUOTED})\s*+(?=,|\Z)|[^,]*+"
_SETTING = re.compile(rf"([^,=]*+)(?:(=)({VALUE}))?", re.DOTALL)


def split_spec(text: str) -> tuple[str, dict[str, str]]:
    """The name and the settings, as text."""
    name, _, rest = text.partition(":")
    return name.strip().lower(), split_settings(rest, text)


def split_settings(text: str, spec: str) -> dict[str, str]:
    """`text` is the part of `spec` after the name."""
    settings: dict[str, str] = {}
    for written, equals, value in _SETTING.findall(text):
        key = written.strip().lower()
        if key and not equals:
            raise BotSpecError(f"bot {quote(spec)}: {quote(written.strip())} is not of the form key=value")
        if equals:
            if key in settings:
                raise BotSpecError(f"bot {quote(spec)}: the key {quote(key)} is given twice")
            settings[key] = unquoted(value)
    return settings


def unquoted(value: str) -> str:
    value = value.strip()
    if not re.fullmatch(_QUOTED, value, re.DOTALL):
        return value
    return re.sub(r'\\(["\\])', r"\1", value[1:-1]) if value[0] == '"' else value[1:-1]


def join_spec(name: str, settings: Mapping[str, object]) -> str:
    written = ",".join(f"{key}={_written(str(value))}" for key, value in settings.items())
    return f"{name}:{written}" if settings else name


def _written(value: str) -> str:
    """In quotes only if it must be, so that a stored spec keeps its text."""
    if "," not in value and value == value.strip() and not value.startswith(('"', "'", "\u201c")):
        return value
    return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


def read_spec(text: str, bot_types: Mapping[str, BotType]) -> Spec:
    name, settings = split_spec(text)
    if name not in bot_types:
        raise BotSpecError(unknown("bot", name, bot_types))
    keys = {key.name: key for key in bot_types[name].keys}
    given = {}
    try:
        for key, value in settings.items():
            if key not in keys:
                raise BotSpecError(unknown("key", key, keys))
            given[key] = keys[key].parse(value)
    except BotSpecError as reason:
        raise BotSpecError(f"bot {name}: {reason}") from None
    return Spec(bot_types[name], given)
