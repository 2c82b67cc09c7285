"""A Python class as a bot. It runs in a process of its own, `damask_ai.python_host`."""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

from damask_ai.bots.child import Child
from damask_ai.bots.launching import end_idle_keepers
from damask_ai.bots.outside import Forfeit
from damask_ai.bots.process_player import ProcessPlayer
from damask_ai.bots.process_spec import ClassSpec, installed_bots
from damask_ai.bots.spec import BotType, Key, Spec
from damask_ai.errors import BotSpecError
from damask_ai.games.history import History

START_SECONDS: Final = 60.0
"""For importing the module and making an instance."""
NUMBER_BOUNDS: Final = -1e15, 1e15

# Starting Python takes longer than many a game, so a process that behaved serves its class in later games too.
_idle: defaultdict[tuple[str, str], list[Child]] = defaultdict(list)


def end_idle_processes() -> None:
    for children in list(_idle.values()):
        with suppress(IndexError):
            while True:
                children.pop().end()
    end_idle_keepers()


class PythonClass(ProcessPlayer):
    def __init__(self, spec: ClassSpec, seed: int, folder: str) -> None:
        """Its module is looked for in `folder` first."""
        super().__init__(seed)
        self._spec = spec
        self._place = installed_bots().get(spec.name, spec.name), os.path.abspath(folder)

    def start(self) -> None:
        self.seed = self._call("make", dict(self._spec.keys), self.seed)

    def warm_up(self, history: History) -> None:
        self._call("load_game", history.game_type.name)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            _idle[self._place].append(child)

    def numeric_spec(self) -> Spec:
        """Its spec, with the constructor's numeric parameters as the keys of a built-in bot."""
        try:
            keys = {
                name: Key(name, "", int if is_whole else float, NUMBER_BOUNDS, default)
                for name, is_whole, default in self._call("numbers")
            }
        except Forfeit as cause:
            raise BotSpecError(f"bot {self._spec.name}: {str(cause).removeprefix('crash: ')}") from None
        self.close()
        given = {name: keys[name].parse(text) if name in keys else text for name, text in self._spec.keys.items()}
        return Spec(BotType(self._spec.name, "", tuple(keys.values())), given)

    def _call(self, *request: object) -> Any:
        if not self._child:
            try:
                self._child = _idle[self._place].pop()
            except IndexError:
                command = [sys.executable, "-P", "-m", "damask_ai.python_host", *self._place]
                self._child = Child(command, os.getcwd(), {}, shares_stderr=True)
        try:
            return _outcome(self._child.answer(_line(*request), START_SECONDS))
        except BaseException:
            self._abandon()
            raise

    def _question(self, view: History, seconds: float) -> bytes:
        return _line("choose", view.record(), seconds)

    def _actions(self, line: str) -> Sequence[str]:
        return [str(_outcome(line))]


def _line(*request: object) -> bytes:
    return f"{json.dumps(request)}\n".encode()


def _outcome(line: str) -> Any:
    try:
        succeeded, outcome = json.loads(line)
    except (ValueError, TypeError):
        raise Forfeit("crash: its answer cannot be read") from None
    if not succeeded:
        raise Forfeit(f"crash: {outcome}")
    return outcome
