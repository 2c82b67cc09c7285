"""The process that runs a Python class as a bot: `python -m damask_ai.python_host module:Class FOLDER`.

It reads a line of JSON, which is the name of a method of `Host` and its arguments, and answers [succeeded, outcome].
"""

import inspect
import json
import os
import pkgutil
import queue
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TextIO

from damask_ai.errors import unknown
from damask_ai.game import read
from damask_ai.games.registry import find_game_type

LONGEST_TEXT = 2000


class Host:
    def __init__(self, target: str) -> None:
        self._target = target

    def make(self, keys: dict[str, str], seed: int) -> int | None:
        """Makes the instance for a new game, and gives `seed` back if it took that."""
        factory = pkgutil.resolve_name(self._target)
        parameters = _parameters(factory)
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        arguments = {}
        for key, text in keys.items():
            parameter = parameters.get(key.replace("-", "_"))
            if not parameter and not takes_any:
                raise TypeError(unknown("key", key, parameters))
            arguments[parameter.name if parameter else key] = _value(text, parameter)
        is_seeded = "seed" in parameters and "seed" not in arguments
        self._bot = factory(**arguments, **({"seed": seed} if is_seeded else {}))
        if not callable(getattr(self._bot, "choose", None)):
            raise TypeError(f"{self._target} has no method choose(game)")
        self._is_timed = "seconds_left" in _parameters(self._bot.choose)
        return seed if is_seeded else None

    def numbers(self) -> list[tuple[str, bool, str]]:
        """The parameters that may take a number: each one's name, whether it is whole, and its default."""
        return [
            (name, _type_of(each) == "int", str(each.default) if type(each.default) in (int, float) else "")
            for name, each in _parameters(pkgutil.resolve_name(self._target)).items()
            if _type_of(each) not in ("str", "bool") and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        ]

    def load_game(self, name: str) -> None:
        find_game_type(name)

    def choose(self, view: str, seconds: float) -> str:
        return str(self._bot.choose(read(view), **({"seconds_left": seconds} if self._is_timed else {})))[:LONGEST_TEXT]


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    """By their names in lower case, as a spec has them. Compiled code may not tell its parameters."""
    try:
        return {name.lower(): each for name, each in inspect.signature(function).parameters.items()}
    except (TypeError, ValueError):
        return {}


def _type_of(parameter: inspect.Parameter) -> str:
    """The name of its annotation, or else of its default's type."""
    kind = type(parameter.default) if parameter.annotation is parameter.empty else parameter.annotation
    return kind.__name__ if isinstance(kind, type) else str(kind).removesuffix(" | None")


def _value(text: str, parameter: inspect.Parameter | None) -> object:
    if parameter and _type_of(parameter) == "str":
        return text
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def main(target: str, folder: str) -> None:
    # The entrant's own reading and printing must not reach the pipes.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.path[:0] = [folder, os.getcwd()]

    inbox: queue.SimpleQueue[list[Any]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    host = Host(target)
    while True:
        method, *arguments = inbox.get()
        try:
            answer = True, getattr(host, method)(*arguments)
        except Exception as error:
            answer = False, _describe(error)[:LONGEST_TEXT]
        print(json.dumps(answer), file=answers, flush=True)


def _listen(requests: TextIO, inbox: queue.SimpleQueue[list[Any]]) -> None:
    """Ends the process when the arena has gone, even if the entrant is still thinking."""
    try:
        for line in requests:
            inbox.put(json.loads(line))
    finally:
        os._exit(0)


def _describe(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = frame.filename in (__file__, pkgutil.__file__) or frame.filename.startswith("<")
    place = "" if is_ours else f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
    return f"{type(error).__name__}: {error}{place}"


if __name__ == "__main__":
    main(*sys.argv[1:])
