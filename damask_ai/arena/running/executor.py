"""Runs a function over tasks: in this process, on worker processes, or on a Dask cluster.

    with open_executor(jobs=4) as executor:
        for result in executor.map(function, tasks): ...

The function, the tasks and the results must pickle. Workers are spawned, not forked, and never import the
caller's script, so the function must be in a module of its own.
"""

import itertools
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import AbstractContextManager, closing, contextmanager
from typing import TypeVar

from damask_ai.arena.running.processes import ProcessPool
from damask_ai.bots.python_class import end_idle_processes
from damask_ai.extras import how_to_install
from damask_ai.limits import CORES

Task = TypeVar("Task")
Result = TypeVar("Result")

# Enough that no worker waits for its next task, and few enough that memory does not grow with the run.
TASKS_PER_WORKER = 4


class Executor:
    """Runs each task in this process. Tasks are taken only as they are needed, so there may be any number."""

    whereabouts = ""
    """What to add to a complaint that a task returns, if tasks run on other machines."""

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        """The results, in the order of the tasks."""
        for task in tasks:
            yield function(task)

    def as_completed(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        """The results, as they finish."""
        return self.map(function, tasks)


class PoolExecutor(Executor):
    def __init__(self, pool: ProcessPool | futures.Executor, worker_count: Callable[[], int]) -> None:
        self._pool, self._worker_count = pool, worker_count

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        waiting, running = iter(tasks), deque[futures.Future[Result]]()
        try:
            while True:
                running.extend(self._submit(function, waiting, len(running)))
                if not running:
                    return
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()

    def as_completed(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        waiting, running = iter(tasks), set[futures.Future[Result]]()
        try:
            while True:
                running.update(self._submit(function, waiting, len(running)))
                if not running:
                    return
                for future in futures.wait(running, return_when=futures.FIRST_COMPLETED).done:
                    running.remove(future)
                    yield future.result()
        except KeyboardInterrupt:
            # What has finished is handed over first, so that it can be stored.
            yield from [future.result() for future in running if future.done() and not future.exception()]
            raise
        finally:
            for future in running:
                future.cancel()

    def _submit(
        self, function: Callable[[Task], Result], tasks: Iterator[Task], running: int
    ) -> list[futures.Future[Result]]:
        room = max(0, TASKS_PER_WORKER * self._worker_count() - running)
        return [self._pool.submit(function, task) for task in itertools.islice(tasks, room)]


def open_executor(jobs: int | None = None, cluster: str | None = None) -> AbstractContextManager[Executor]:
    """`jobs` processes, one a core by default, or the Dask scheduler at `cluster`. Leaving it ends all work at once."""
    if cluster is not None:
        if jobs is not None:
            raise ValueError("give --jobs or --cluster, not both: a cluster uses all of its workers")
        return _on_cluster(cluster)
    jobs = CORES if jobs is None else jobs
    if jobs < 1:
        raise ValueError(f"jobs: got {jobs}, but it must be at least 1")
    return _in_this_process() if jobs == 1 else _on_processes(jobs)


@contextmanager
def _in_this_process() -> Iterator[Executor]:
    try:
        yield Executor()
    finally:
        end_idle_processes()


@contextmanager
def _on_cluster(address: str) -> Iterator[Executor]:
    try:
        from damask_ai.arena.running.cluster import connect
    except ModuleNotFoundError:
        raise ValueError(f"--cluster needs Dask; {how_to_install('cluster')}") from None
    with connect(address) as (pool, worker_count):
        executor = PoolExecutor(pool, worker_count)
        executor.whereabouts = " (on a worker of the cluster, which needs the entrants' files at the same paths)"
        yield executor


@contextmanager
def _on_processes(jobs: int) -> Iterator[Executor]:
    with closing(ProcessPool(jobs)) as pool:
        yield PoolExecutor(pool, lambda: jobs)
