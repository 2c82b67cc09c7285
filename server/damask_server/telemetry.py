"""One line of JSON on stderr for each call, and the Prometheus metrics."""

import json
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.metrics_core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector

from damask_server.calls import Call, CallError, Status
from damask_server.workers.pool import Pool
from damask_server.workers.scheduler import Scheduler

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
BATCH_SECONDS = 0.1
MOST_UNCOUNTED_CALLS = 500
MOST_UNWRITTEN_LINES = 10_000

SUMMED = ("process_cpu_seconds", "process_resident_memory_bytes", "process_virtual_memory_bytes", "process_open_fds")


class _AllProcesses(Collector):
    """Prometheus's usual `process_` metrics, with the workers' added to the front's."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    def collect(self) -> Iterator[Metric]:
        ended = os.times()
        added: dict[str, float] = dict.fromkeys(SUMMED, 0)
        added["process_cpu_seconds"] = ended.children_user + ended.children_system
        for worker in self._pool.workers:
            for metric in ProcessCollector(pid=partial(str, worker.process.pid), registry=None).collect():
                if metric.name in added:
                    added[metric.name] += metric.samples[0].value
        for metric in ProcessCollector(registry=None).collect():
            metric.samples = [each._replace(value=each.value + added.get(metric.name, 0)) for each in metric.samples]
            yield metric
        yield CounterMetricFamily("damask_ai_workers_replaced", "Workers that died or hung.", self._pool.replaced)


class Telemetry:
    """A thread of its own counts and logs calls in batches, so that no reply waits for that or for a stalled log."""

    def __init__(self, scheduler: Scheduler, pool: Pool, log_calls: bool) -> None:
        self._log_calls = log_calls
        self._registry = registry = CollectorRegistry()
        registry.register(_AllProcesses(pool))

        def counter(name: str, summary: str, *labels: str) -> Counter:
            return Counter(f"damask_ai_{name}", summary, labels, registry=registry)

        def gauge(name: str, summary: str) -> Gauge:
            return Gauge(f"damask_ai_{name}", summary, registry=registry)

        self._calls = cache(counter("calls", "Calls that have ended.", "method", "transport", "code").labels)
        self._cuts = counter("searches_cut", "Searches that ended before their budget.", "cut")
        self._dropped = counter("log_lines_dropped", "Log lines lost because stderr was not being read.")
        self._sums = {
            "iterations": counter("iterations", "Search iterations."),
            "search_seconds": counter("search_seconds", "Time that calls spent searching."),
            "search_cpu_seconds": counter("search_cpu_seconds", "Processor time that their searches got."),
            "queue_seconds": counter("queue_seconds", "Time that calls spent waiting for a core."),
        }
        seconds = Histogram(
            "damask_ai_call_seconds", "From a call's start to its end.", ["method"], buckets=BUCKETS, registry=registry
        )
        self._seconds = cache(seconds.labels)
        gauge("cores", "Searches that can run at once.").set(scheduler.cores)
        gauge("cores_busy", "Cores that a search holds.").set_function(
            lambda: scheduler.cores - scheduler.load.free_cores
        )
        gauge("queue_length", "Calls that wait for a core.").set_function(lambda: scheduler.load.waiting)
        self._uncounted: deque[dict[str, Any]] = deque()
        self._counting = threading.Lock()
        self._lines: deque[dict[str, Any]] = deque()
        self._closed = threading.Event()
        self._writer = threading.Thread(target=self._write_lines, name="log", daemon=True)
        self._writer.start()

    def record(self, call: Call, error: CallError | None) -> None:
        code, seconds = error.code.name if error else "OK", time.monotonic() - call.started
        line: dict[str, Any] = {"time": time.time(), "method": call.method.name, "code": code, "seconds": seconds}
        line.update(call.notes, transport=call.transport, peer=call.peer)
        if error:
            line["error"] = str(error)
        self._uncounted.append(line)
        if len(self._uncounted) > MOST_UNCOUNTED_CALLS:
            self._count()

    def metrics(self) -> bytes:
        self._count()
        return generate_latest(self._registry)

    def close(self) -> None:
        self._closed.set()
        self._writer.join(timeout=1)

    def _count(self) -> None:
        with self._counting:
            while self._uncounted:
                line = self._uncounted.popleft()
                self._calls(line["method"], line["transport"], line["code"]).inc()
                self._seconds(line["method"]).observe(line["seconds"])
                for name, counter in self._sums.items():
                    if name in line:
                        counter.inc(line[name])
                if "cut" in line:
                    self._cuts.labels(line["cut"]).inc()
                if len(self._lines) >= MOST_UNWRITTEN_LINES:
                    self._dropped.inc()
                elif self._log_calls or line["code"] == Status.INTERNAL.name:
                    self._lines.append(line)

    def _write_lines(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._closed.wait(BATCH_SECONDS)
            self._count()
            data = "".join([_format(self._lines.popleft()) for _ in range(len(self._lines))]).encode()
            # Not through sys.stderr, whose lock a blocked write would keep from the exiting interpreter.
            with suppress(OSError):
                while data:
                    data = data[os.write(sys.stderr.fileno(), data) :]


def _format(line: dict[str, Any]) -> str:
    line["time"] = datetime.fromtimestamp(line["time"], UTC).isoformat(timespec="milliseconds")
    rounded = {key: round(value, 6) if isinstance(value, float) else value for key, value in line.items()}
    return json.dumps(rounded) + "\n"
