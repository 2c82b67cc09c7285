"""A Python class as an entrant. It runs in a process of its own, `damask_ai.arena.running.python_host`."""

import json
import queue
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from typing import Final

from damask_ai.arena.running.entrants import Entrant, installed_bots
from damask_ai.arena.running.seats import Forfeit, Seat, adopt
from damask_ai.bots.outside import after_own_actions
from damask_ai.errors import IllegalActionError
from damask_ai.games.history import History
from damask_ai.limits import MAX_FILE_BYTES

START_SECONDS: Final = 60.0
"""For importing the module, and again for making an instance. Neither counts against a move."""


class _Host:
    """The process. A request and its answer are a line of JSON each."""

    def __init__(self, entrant: Entrant) -> None:
        target = installed_bots().get(entrant.spec, entrant.spec)
        # In a session of its own it gets no Ctrl-C, which would pass for a crash. It ends when its input does.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "damask_ai.arena.running.python_host", target, entrant.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            while line := lines.readline(MAX_FILE_BYTES):
                self._answers.put(line)
        self._answers.put(b"")

    def ask(self, view: str | None, seconds: float) -> str:
        """The action for a view; None asks for a new instance instead."""
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(view).encode() + b"\n")
            self._process.stdin.flush()
        try:
            line = self._answers.get(timeout=seconds)
        except queue.Empty:
            raise Forfeit(f"timeout: no answer within {seconds:g} s") from None
        if not line:
            raise Forfeit(f"crash: its process ended with code {self.end(patience=1)}")
        try:
            succeeded, text = json.loads(line)
        except (ValueError, TypeError):
            raise Forfeit("crash: its answer cannot be read") from None
        if not succeeded:
            raise Forfeit(f"crash: {text}")
        return str(text)

    def end(self, patience: float = 0) -> int:
        assert self._process.stdin
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.stdin.close()
        return self._process.wait()


# Starting Python takes longer than many a game, so a process that behaved serves later games too.
_idle: defaultdict[Entrant, list[_Host]] = defaultdict(list)


class PythonSeat(Seat):
    def __init__(self, entrant: Entrant, timeout: float) -> None:
        self._entrant, self._timeout = entrant, timeout
        self._host: _Host | None = None

    def prepare(self) -> None:
        try:
            self._host = _idle[self._entrant].pop()
        except IndexError:
            self._host = _Host(self._entrant)
        self._ask(None, START_SECONDS)

    def act(self, history: History, spent: float | None) -> None:
        action = self._ask(history.view(history.state.mover).record(), self._timeout)
        try:
            adopt(history, after_own_actions(history, [action]))
        except IllegalActionError as reason:
            raise Forfeit(f"illegal move: {reason}") from None

    def _ask(self, view: str | None, seconds: float) -> str:
        assert self._host
        try:
            return self._host.ask(view, seconds)
        except BaseException:
            self._host.end()
            self._host = None
            raise

    def leave(self) -> None:
        if self._host:
            _idle[self._entrant].append(self._host)
            self._host = None
