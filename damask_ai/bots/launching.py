"""Starts a command so that nothing of it outlives this process. See `keeper.py`."""

import multiprocessing
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing import reduction
from pathlib import Path


class _Keeper:
    def __init__(self) -> None:
        self.line, far_end = multiprocessing.Pipe()
        with far_end:
            # In a session of its own it gets no Ctrl-C, and survives the killing of our process group.
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("keeper.py")],
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )

    def close(self) -> None:
        self.line.close()
        self._process.wait()


# Starting Python takes longer than many a game, so a keeper serves one command after another.
_idle: list[_Keeper] = []


def end_idle_keepers() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().close()


class _Kept:
    def __init__(self, command: Sequence[str], folder: str, variables: Mapping[str, str], streams: list[int]) -> None:
        """`variables` are added to the environment. Raises `OSError` if the command cannot be started."""
        try:
            self._keeper = _idle.pop()
        except IndexError:
            self._keeper = _Keeper()
        line = self._keeper.line
        try:
            line.send((command, folder, {**os.environ, **variables}))
            for stream in streams:
                reduction.send_handle(line, stream, 0)
            if failure := line.recv():
                raise OSError(failure)
        except BaseException as error:
            self._keeper.close()
            if isinstance(error, EOFError):
                raise OSError("the process that was to start it has died") from None
            raise

    def end(self, patience: float) -> int | None:
        """Kills it unless it ends within `patience` seconds, and gives its exit code if that is known."""
        line = self._keeper.line
        try:
            line.poll(patience)
            line.send(None)
            code: int = line.recv()
        except (EOFError, OSError):
            self._keeper.close()
            return None
        _idle.append(self._keeper)
        return code


class _Plain:
    """For Windows, where only the process itself is ended."""

    def __init__(self, command: Sequence[str], folder: str, variables: Mapping[str, str], streams: list[int]) -> None:
        stdin, stdout, stderr = streams
        self._process = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **variables}, stdin=stdin, stdout=stdout, stderr=stderr
        )

    def end(self, patience: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        return self._process.wait()


launch = _Kept if os.name == "posix" else _Plain
