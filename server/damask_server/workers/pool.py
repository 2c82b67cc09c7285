"""The worker processes, as the front sees them. One that dies or hangs is replaced."""

import asyncio
import marshal
import math
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing import resource_tracker
from multiprocessing.sharedctypes import RawArray
from typing import Any, Protocol, cast

from damask_ai.limits import CORES
from damask_server.calls import Workload
from damask_server.settings import Settings
from damask_server.workers.channel import LENGTH, READY, Load, Pulse, pack
from damask_server.workers.start import STOP_SIGNALS, run_worker

# In rounds of `Pool.inspect`, which are a second apart. Rounds, unlike seconds, do not pass while the server is paused.
UNHEALTHY_SILENCE, FATAL_SILENCE = 4, 20
# After a worker that never came to serve, so that a lasting fault does not start processes without pause.
RETRY_SECONDS = 1


class Tenant(Protocol):
    """The call that a lane runs."""

    @property
    def suspicion(self) -> tuple[float, ...] | None:
        """The highest is blamed for a worker's death. None if the call only waits, and so cannot be the cause."""

    def hear(self, message: tuple[Any, ...]) -> None: ...

    def lose_worker(self, blame: str | None) -> None: ...


class Watch:
    """Counts for how long one of a worker's threads has given no sign of life."""

    def __init__(self, pulse: Pulse) -> None:
        self.pulse, self.silence = pulse, 0

    def inspect(self, is_working: bool) -> None:
        self.silence = self.silence + 1 if is_working and time.monotonic() - self.pulse.heard_at > 1 else 0


class Lane(asyncio.Protocol):
    def __init__(self, worker: "Worker", workload: Workload, pulse: Pulse) -> None:
        self.worker, self.workload, self.pulse, self.watch = worker, workload, pulse, Watch(pulse)
        self.tenant: Tenant | None = None
        self._transport: asyncio.Transport | None = None
        self._unsent = self._unread = b""

    def send(self, message: Any) -> None:
        self.pulse.heard_at = time.monotonic()
        if self._transport is None:
            self._unsent += pack(message)
        elif not self._transport.is_closing():
            self._transport.write(pack(message))

    def vacate(self) -> None:
        self.tenant = None
        self.worker.calls -= 1

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(self._unsent)
        self._unsent = b""

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        while len(data) >= LENGTH.size and len(data) >= (end := LENGTH.size + LENGTH.unpack_from(data)[0]):
            message, data = marshal.loads(data[LENGTH.size : end]), data[end:]
            if message[0] == READY:
                self.worker.ready.set_result(message[1])
            elif self.tenant:
                self.tenant.hear(message)
        self._unread = data

    def connection_lost(self, error: Exception | None) -> None:
        self.worker.pool.replace(self.worker)


class Worker:
    def __init__(self, pool: "Pool", workloads: list[Workload], delay: float) -> None:
        loop = asyncio.get_running_loop()
        self.pool, self.calls = pool, 0
        self.ready: asyncio.Future[str] = loop.create_future()
        """Empty once it serves, or else the reason why it cannot."""
        pulses = RawArray(Pulse, 1 + len(workloads))
        self.watch = Watch(pulses[0])
        self.lanes = [Lane(self, workload, pulse) for workload, pulse in zip(workloads, pulses[1:], strict=True)]
        near, far = zip(*(socket.socketpair() for _ in workloads), strict=True)
        arguments = (replace(pool.settings, token=None), pool.load, pulses, far, delay)
        self.process = multiprocessing.get_context("spawn").Process(target=run_worker, args=arguments)
        with _signals_held():
            self.process.start()
        for end in far:
            end.close()
        self._connecting = [loop.create_task(_connect(*pair)) for pair in zip(self.lanes, near, strict=True)]

    @property
    def is_ready(self) -> bool:
        return self.ready.done() and not self.ready.result()

    def end(self) -> int | None:
        self.process.kill()
        self.process.join()
        code = self.process.exitcode
        self.process.close()
        return code


async def _connect(lane: Lane, end: socket.socket) -> None:
    await asyncio.get_running_loop().create_connection(lambda: lane, sock=end)


@contextmanager
def _signals_held() -> Iterator[None]:
    """A terminal or a service manager signals every process, but only the front may act, so that calls can drain."""
    if os.name != "posix":
        yield
        return
    resource_tracker.ensure_running()  # Starting it would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Pool:
    """One worker for each core. Each has a lane for every kind of call, so a call that has a core finds a lane."""

    def __init__(self, settings: Settings, load: Load) -> None:
        self.settings, self.load = settings, load
        self.size = min(settings.cores, CORES)
        searches = [workload for workload in Workload if workload != Workload.CHEAP]
        self._workloads = [Workload.CHEAP, *searches * math.ceil(settings.cores / self.size)]
        self.workers: list[Worker] = []
        self.replaced, self._has_started = 0, False

    async def start(self) -> None:
        self.workers += [Worker(self, self._workloads, 0) for _ in range(self.size)]
        for complaint in filter(None, await asyncio.gather(*(worker.ready for worker in self.workers))):
            raise ValueError(complaint)
        self._has_started = True

    def close(self) -> None:
        while self.workers:
            self.workers.pop().end()

    def occupy(self, workload: Workload, tenant: Tenant) -> Lane:
        """A free lane of the worker that has the least to do."""
        free = [
            lane for worker in self.workers for lane in worker.lanes if lane.workload is workload and not lane.tenant
        ]
        lane = free[0] if len(free) == 1 else min(free, key=lambda each: (not each.worker.is_ready, each.worker.calls))
        lane.tenant, lane.watch.silence = tenant, 0
        lane.worker.calls += 1
        return lane

    def inspect(self) -> bool:
        """Replaces the workers that hang. Returns whether any could search now."""
        answers = False
        for worker in self.workers.copy():
            worker.watch.inspect(is_working=True)
            for lane in worker.lanes:
                lane.watch.inspect(worker.is_ready and bool(lane.tenant and lane.tenant.suspicion))
            stuck = max(worker.lanes, key=lambda lane: lane.watch.silence)
            silence = max(worker.watch.silence, stuck.watch.silence)
            answers |= silence < UNHEALTHY_SILENCE
            if silence >= FATAL_SILENCE and worker.is_ready:
                self.replace(worker, stuck.tenant if stuck.watch.silence > worker.watch.silence else None, "hung")
        return answers

    def replace(self, worker: Worker, culprit: Tenant | None = None, cause: str = "") -> None:
        """One of its calls is blamed and fails. The others start again, since every method is safe to repeat."""
        if worker not in self.workers:
            return
        code = worker.end()
        cause = f"a worker {cause or f'ended with the code {code}'}"
        if not worker.ready.done():
            worker.ready.set_result(f"{cause} before it could serve")
        if not self._has_started and not worker.is_ready:
            self.workers.remove(worker)
            return
        successor = Worker(self, self._workloads, 0 if worker.is_ready else RETRY_SECONDS)
        successor.watch.silence = worker.watch.silence
        self.workers[self.workers.index(worker)] = successor
        self.replaced += 1
        tenants = [lane.tenant for lane in worker.lanes if lane.tenant]
        suspects = [tenant for tenant in tenants if tenant.suspicion]
        culprit = culprit or max(suspects, key=lambda tenant: tenant.suspicion or (), default=None)
        for lane in worker.lanes:
            lane.tenant = None
        for tenant in tenants:
            tenant.lose_worker(cause if tenant is culprit else None)
