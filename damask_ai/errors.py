"""Bad input raises one of these. Each is a `ValueError` whose message names the place and the rule."""

import difflib
from collections.abc import Iterable

LONGEST_QUOTE = 60


class InputError(ValueError):
    """The caller is at fault. Any other error that reaches a server's caller is reported as a bug of ours."""


class PositionError(InputError):
    """A game file or a set of options cannot be read, or describes a position that cannot be."""


class IllegalActionError(InputError):
    """An action or a draw cannot be read, or the rules do not allow it now."""


class BotSpecError(InputError):
    """A bot spec has an unknown name or key, or a value out of range."""


class NoDecisionError(InputError):
    """A bot was asked to move, but the game is over, a draw is awaited or the mover's own secrets are not given."""


def quote(text: object) -> str:
    """The user's text, made short and printable for a message."""
    whole = str(text)
    return repr(whole if len(whole) <= LONGEST_QUOTE else whole[:LONGEST_QUOTE] + "...")


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones."""
    names = list(known)
    close = difflib.get_close_matches(name[:LONGEST_QUOTE], names, n=1)
    hint = f" (did you mean {close[0]}?)" if close else ""
    return f"unknown {what} {quote(name)}{hint}; known: {', '.join(names) or 'none'}"
