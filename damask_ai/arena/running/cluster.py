"""A Dask cluster as a pool of workers. Dask itself runs again the tasks of a worker that is lost."""

import functools
import logging
import os
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import Any

from distributed import Client, KilledWorker, get_worker

from damask_ai.bots.python_class import end_idle_processes
from damask_ai.errors import quote

CONNECT_SECONDS = 5
RECOUNT_SECONDS = 5

log = logging.getLogger(__name__)


class _Workers(futures.Executor):
    def __init__(self, pool: futures.Executor) -> None:
        self._pool = pool

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> futures.Future[Any]:
        return self._pool.submit(_naming_the_worker, function, *arguments, **keywords)


def _naming_the_worker(function: Callable[..., Any], *arguments: Any) -> Any:
    """A file that a worker lacks may well be on the machine that shows the message."""
    try:
        return function(*arguments)
    except (OSError, ValueError) as reason:
        kind = OSError if isinstance(reason, OSError) else ValueError
        raise kind(f"on the cluster's worker {get_worker().address}, in {os.getcwd()}: {reason}") from None


@contextmanager
def connect(address: str) -> Iterator[tuple[futures.Executor, Callable[[], int]]]:
    """The pool, and a function that counts its threads, since workers may come and go."""
    # It would log tracebacks for a lost scheduler, which gets one message here.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as reason:
        raise ValueError(f"--cluster: no Dask scheduler answers at {quote(address)}: {reason}") from None

    @functools.lru_cache(maxsize=1)
    def count_threads(period: float) -> int:
        threads: int = sum(client.nthreads().values())
        if not threads:
            log.warning("the cluster at %s has no workers; waiting for one", address)
        return max(1, threads)

    try:
        yield _Workers(client.get_executor(pure=False)), lambda: count_threads(time.monotonic() // RECOUNT_SECONDS)
        client.run(end_idle_processes, on_error="ignore")
    except (futures.CancelledError, KilledWorker) as reason:
        raise OSError(f"the cluster at {address} failed: {str(reason) or 'its scheduler is gone'}") from None
    finally:
        client.close()
