"""A pool of worker processes that can be stopped in the middle of a task, which the standard pool cannot.

Each worker has a pipe and a thread of its own here, so the loss of one can block nothing that another uses.

loky 3.7 and Pebble 5.2 can also kill a busy worker and report a dead one, but each fails two other needs. Its workers
outlive a parent that is killed, and a Ctrl-C that comes while a worker starts, before an initializer can ignore it,
prints that worker's traceback. Either library would still need the code for both that is below.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import connection, resource_tracker
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any

_MAIN_LOCK = threading.Lock()


class ProcessPool:
    """Workers start as tasks arrive."""

    def __init__(self, jobs: int) -> None:
        self._threads = ThreadPoolExecutor(jobs, initializer=_block_interrupts)
        self._own = threading.local()
        self._workers: list[BaseProcess] = []
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(self, function: Callable[[Any], Any], task: Any, /) -> Future[Any]:
        return self._threads.submit(self._run, function, task)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.join()

    def _run(self, function: Callable[[Any], Any], task: Any) -> Any:
        if not hasattr(self._own, "pipe"):
            self._start_worker()
        try:
            self._own.pipe.send((function, task))
            succeeded, outcome = self._own.pipe.recv()
        except (EOFError, OSError):
            raise ChildProcessError(
                "a worker process died; it may have been killed, or have run out of memory"
            ) from None
        if not succeeded:
            raise outcome
        return outcome

    def _start_worker(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._own.pipe, far_end = context.Pipe()
        with self._lock, far_end:
            if not self._is_closed:
                worker = context.Process(target=_serve, args=(far_end,))
                with _main_module_hidden():
                    worker.start()
                self._workers.append(worker)


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned process would run the caller's script again, which needs a file and a `__main__` guard in it."""
    with _MAIN_LOCK:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _block_interrupts() -> None:
    """A worker inherits this from the thread that starts it, so Ctrl-C is the parent's alone from the first moment."""
    if os.name == "posix":
        resource_tracker.ensure_running()  # Starting it lifts the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: connection.Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            message = pipe.recv_bytes()
            try:
                function, task = pickle.loads(message)
                answer = pickle.dumps((True, function(task)))
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = pickle.dumps((False, error))
            pipe.send_bytes(answer)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
