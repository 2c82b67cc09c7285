"""A process that is asked a line and answers a line, and that is trusted to do neither.

Each of its streams has a thread here, so that whatever it does with them, no call waits past its deadline.
"""

import os
import queue
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Final, NoReturn

from damask_ai.bots.launching import launch
from damask_ai.bots.outside import Forfeit

LONGEST_ANSWER: Final = 1 << 16
MOST_ERROR_BYTES: Final = 64 << 20
"""Of standard error, from one question to the next."""
ERROR_TAIL: Final = 250
"""The characters of standard error that a cause ends with."""
LONGEST_REASON: Final = 220
EXIT_SECONDS: Final = 1.0
"""For a process to end by itself, once its input or its output has closed."""


class Child:
    def __init__(
        self, command: Sequence[str], folder: str, variables: Mapping[str, str], *, shares_stderr: bool = False
    ) -> None:
        self._questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes | Forfeit] = queue.SimpleQueue()
        self._is_asked = self._has_ended = False
        self._error_tail, self._error_bytes = b"", 0
        self._code: int | None = None
        (stdin, self._input), (output, stdout), (errors, stderr) = os.pipe(), os.pipe(), os.pipe()
        self._far_input = stdin
        self._error_reader = threading.Thread(target=self._read_errors, args=(errors,), daemon=True)
        try:
            self._process = launch(command, folder, variables, [stdin, stdout, 2 if shares_stderr else stderr])
        except OSError as reason:
            for stream in (stdin, self._input, output, errors):
                os.close(stream)
            raise Forfeit(f"crash: it cannot be started: {reason}") from None
        finally:
            os.close(stdout)
            os.close(stderr)
        self._error_reader.start()
        threading.Thread(target=self._read_answers, args=(output,), daemon=True).start()
        threading.Thread(target=self._write_questions, daemon=True).start()

    def await_reading(self, question: bytes, seconds: float) -> bytes:
        """Sends the start of the first question, waits until the process reads, and returns the rest for `answer`."""
        if sys.platform == "win32":
            return question
        import fcntl
        import termios

        self._is_asked, deadline = True, time.monotonic() + seconds
        os.set_blocking(self._input, False)
        sent = os.write(self._input, question)
        os.set_blocking(self._input, True)
        while self._answers.empty():
            if int.from_bytes(fcntl.ioctl(self._far_input, termios.FIONREAD, bytes(4)), sys.byteorder) < sent:
                break
            if time.monotonic() > deadline:
                self.fail(f"timeout: it did not read its input within {seconds:g} s of starting")
            time.sleep(0.0005)
        return question[sent:]

    def answer(self, question: bytes, seconds: float) -> str:
        """Raises `Forfeit`, and then the process has ended."""
        if question:
            self._is_asked, self._error_bytes = True, 0
            self._questions.put(question)
        try:
            line = self._answers.get(timeout=seconds)
        except queue.Empty:
            self.fail(f"timeout: no answer within {seconds:.3g} s")
        if isinstance(line, Forfeit):
            self.fail(str(line))
        if not line:
            self.fail(f"crash: its process ended with code {self.end(EXIT_SECONDS)}")
        return line.decode("utf-8-sig", "replace")

    def fail(self, reason: str) -> NoReturn:
        self.end()
        self._error_reader.join(EXIT_SECONDS)
        tail = " ".join(self._error_tail.decode(errors="replace").split())[-ERROR_TAIL:]
        raise Forfeit(f"{reason[:LONGEST_REASON]}; its standard error ends: {tail}" if tail else reason) from None

    def end(self, patience: float = 0) -> int | None:
        """Closes its input, and after `patience` seconds kills it and all that it started."""
        if not self._has_ended:
            self._has_ended = True
            self._questions.put(None)
            os.close(self._far_input)
            self._code = self._process.end(patience)
        return self._code

    def _write_questions(self) -> None:
        with suppress(OSError), open(self._input, "wb") as stream:
            while (question := self._questions.get()) is not None:
                stream.write(question)
                stream.flush()

    def _read_answers(self, output: int) -> None:
        with open(output, "rb") as stream:
            while line := stream.readline(LONGEST_ANSWER):
                if len(line) == LONGEST_ANSWER:
                    self._answers.put(Forfeit(f"flood: it wrote a line of {LONGEST_ANSWER:,} bytes or more"))
                    return
                if not self._is_asked:
                    text = line[:60].decode(errors="replace").strip()
                    self._answers.put(Forfeit(f"flood: it wrote a line that was not asked for: {text!r}"))
                    return
                self._is_asked = False
                self._answers.put(line)
        self._answers.put(b"")

    def _read_errors(self, errors: int) -> None:
        with open(errors, "rb", buffering=0) as stream:
            while chunk := stream.read(1 << 16):
                self._error_tail = (self._error_tail + chunk)[-8 * ERROR_TAIL :]
                self._error_bytes += len(chunk)
                if self._error_bytes > MOST_ERROR_BYTES:
                    self._answers.put(Forfeit(f"flood: it wrote over {MOST_ERROR_BYTES >> 20} MiB to standard error"))
                    return
