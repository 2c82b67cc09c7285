"""A program in any language as a bot: a line of JSON for each decision, and a line of notation in answer."""

import json
import os
import shlex
import shutil
from collections.abc import Sequence
from typing import Any, Final

from damask_ai.bots.child import EXIT_SECONDS, Child
from damask_ai.bots.outside import Forfeit
from damask_ai.bots.process_player import ProcessPlayer
from damask_ai.bots.process_spec import ProgramSpec
from damask_ai.errors import quote
from damask_ai.games.history import History
from damask_ai.typed_forms import typed_messages, write_shared_fields

START_SECONDS: Final = 10.0
"""The least that a program is given to begin reading."""
SEED_VARIABLE: Final = "DAMASK_AI_SEED"

_to_json: Final = json.JSONEncoder(check_circular=False).encode


class Program(ProcessPlayer):
    def __init__(self, spec: ProgramSpec, seed: int, folder: str, timeout: float) -> None:
        """It runs in `folder` if its command names a file there, and otherwise in the working folder."""
        super().__init__(seed)
        self._words = shlex.split(spec.command)
        is_there = any(not os.path.isabs(word) and os.path.isfile(os.path.join(folder, word)) for word in self._words)
        self._folder = os.path.abspath(folder if is_there else ".")
        self._start_seconds = max(START_SECONDS, timeout)
        self._has_read = False

    def check(self) -> None:
        """Nothing is run, since a program is started only for a game."""
        name = self._words[0]
        path = os.path.join(self._folder, name)
        if not shutil.which(path if os.path.dirname(name) else name):
            hint = f"; for the file in {self._folder}, write ./{name}" if shutil.which(path) else ""
            raise Forfeit(f"{quote(name)} is not found, or is not executable{hint}")

    def start(self) -> None:
        self._child = Child(self._words, self._folder, {SEED_VARIABLE: str(self.seed)})

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end(EXIT_SECONDS)

    def _question(self, view: History, seconds: float) -> bytes:
        game_type, states = view.game_type, [view.state]
        position: dict[str, Any] = {"text": view.record()}
        if typed_messages(game_type):
            position[game_type.name] = write_shared_fields(view)
        actions = [
            {"text": game_type.notation(move), "words": game_type.plan_words(states, [move])}
            for move in view.state.legal_moves()
        ]
        fields = {"seat": view.state.mover + 1, "position": position, "actions": actions}
        question = f"{_to_json(fields | {'secondsLeft': round(seconds, 6)})}\n".encode()
        if self._has_read:
            return question
        # The protocol has no greeting, so a program counts as started once it reads.
        assert self._child
        self._has_read = True
        return self._child.await_reading(question, self._start_seconds)

    def _actions(self, line: str) -> Sequence[str]:
        return [action.strip() for action in line.split(",") if action.strip()]
