"""A game's options: how one is declared, read and written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from damask_ai.errors import quote
from damask_ai.games.gamefile import Entry, range_words, tidy_key
from damask_ai.games.wording import listed

_SWITCH_WORDS = (("on", "yes", "true", "1"), ("off", "no", "false", "0"))


@dataclass(frozen=True)
class Option:
    name: str
    summary: str
    default: str
    """As a game file would give it, or in words if it depends on other options."""
    bounds: tuple[int, int] = (0, 0)
    """Of the number, or of the length of the list. An option with `choices` needs none."""
    is_list: bool = False
    choices: tuple[str, ...] = ()
    """The only values that it takes."""

    def number(self, given: Mapping[str, Entry], default: int | None = None) -> int:
        """The checked value of a numeric option. `default` is for one that depends on other options."""
        if self.name in given:
            return given[self.name].number(*self.bounds)
        return int(self.default) if default is None else default

    def numbers(self, given: Mapping[str, Entry], low: int, high: int) -> tuple[int, ...]:
        """The checked value of a list of numbers, each from `low` to `high`."""
        entry = given.get(self.name, Entry(self.name, self.default, self.name))
        words = [] if entry.value == "-" else re.findall("[^ ,;]+", entry.value)
        numbers = tuple(entry._replace(value=word).number(low, high) for word in words)
        self.check_length(entry, len(numbers))
        return numbers

    def check_length(self, entry: Entry, length: int) -> None:
        if complaint := length_complaint(self, length):
            raise entry.error(complaint)

    def choice(self, given: Mapping[str, Entry]) -> str:
        """The checked value of an option with `choices`."""
        if self.name not in given:
            return self.default
        value = given[self.name].value
        meant = meant_choice(value, self.choices)
        if meant is None:
            raise given[self.name].error(f"got {quote(value)}, but it must be {' or '.join(self.choices)}")
        return meant


def meant_choice(value: str, choices: tuple[str, ...]) -> str | None:
    """Any usual word will do for `on`, `off`, `yes` or `no`."""
    synonyms = next((words for words in _SWITCH_WORDS if value in words), ())
    return next((each for each in (value, tidy_key(value), *synonyms) if each in choices), None)


def length_complaint(option: Option, length: int) -> str | None:
    fewest, most = option.bounds
    return None if fewest <= length <= most else f"it lists {length}, but must list {range_words(fewest, most)}"


def written(values: Mapping[Option, object]) -> dict[str, object]:
    """The keys of a game file: the number of players, and each other value that is not its default."""
    texts = {option: _text(option, value) for option, value in values.items()}
    return {option.name: text for option, text in texts.items() if text != option.default or option.name == "players"}


def assumed(values: Mapping[Option, object]) -> list[str]:
    """For a picture: a line that names those of these options, whose defaults are guesses, that nobody has set."""
    names = [option.name for option, value in values.items() if _text(option, value) == option.default]
    return [f"Assumed, and perhaps not as in the box: {listed(names)}"] if names else []


def _text(option: Option, value: object) -> str:
    if isinstance(value, bool):
        return next(word for word in _SWITCH_WORDS[not value] if word in option.choices)
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
