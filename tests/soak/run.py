"""Runs the soak, and records what happened without judging it."""

import math
import random
import subprocess
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field

from tests.server.outside.clients import CLIENTS, driving
from tests.server.running import PATIENCE, running
from tests.soak.family import Family
from tests.soak.loiterer import Loiterer
from tests.soak.monitor import Monitor
from tests.soak.visitor import Visitor

# The seconds between one step of an actor and its next.
VISIT_PAUSE, LOITER_PAUSE, CHECK_PAUSE, KILL_PAUSE = 0.02, 0.2, 0.1, 4
MOST_FAULTS = 20
# The server gives a caller 30 s, and grpcio ends its spare threads some time after that.
SETTLING_SECONDS = 120
EXIT_SECONDS = 10


@dataclass(repr=False)
class Record:
    visitors: dict[str, Visitor] = field(default_factory=dict)
    loiterer: Loiterer | None = None
    monitor: Monitor | None = None
    faults: list[str] = field(default_factory=list)
    """What the actors' steps raised."""
    kills: int = 0
    replaced: float = 0
    idle: dict[str, int] = field(default_factory=dict)
    settled: dict[str, int] = field(default_factory=dict)
    exit_code: int | None = None
    survivors: list[int] = field(default_factory=list)
    log: str = ""


def run_soak(module, seconds, seed):
    """The seed fixes each actor's choices, but not how the actors interleave."""

    def rng(actor):
        return random.Random(f"{seed} {actor}")

    record = Record()
    with _serving() as server, closing(Loiterer(server, rng("loiterer"))) as record.loiterer:
        family = Family(server)
        record.idle = _idle_census(server, family)
        with ExitStack() as stack:
            record.monitor, killer = stack.enter_context(closing(Monitor(server))), rng("killer")
            actors = {
                "monitor": (record.monitor.check, CHECK_PAUSE),
                "loiterer": (record.loiterer.loiter, LOITER_PAUSE),
                "killer": (lambda: family.kill_worker(killer), KILL_PAUSE),
            }
            for name in CLIENTS:
                record.visitors[name] = Visitor(stack.enter_context(driving(name, server, module)), rng(name))
                actors[name] = (record.visitors[name].run_errand, VISIT_PAUSE)
            record.faults = _act(actors, seconds)
        record.kills, record.replaced = family.kills, server.metric("damask_ai_workers_replaced_total")
        # The loiterer still holds its connections: it is for the server to close them.
        record.settled = _settle(family, record.idle)
        record.exit_code, record.survivors = _terminate(server, family)
        record.log = server.log()
    return record


@contextmanager
def _serving():
    """If the server dies, the run cannot be finished, and only the log tells why."""
    with running("--cores", 2) as server:
        try:
            yield server
        except Exception as error:
            error.add_note(f"The server's exit code is {server.process.poll()}. Its log ends:\n{server.log()[-4000:]}")
            raise


def _idle_census(server, family):
    """After the first calls, which open what is then kept for good."""
    assert server.post("ListBots", {})[0] == 200
    assert server.health() == (True, True)
    return family.census()


def _act(actors, seconds):
    """Repeats each actor's step on a thread of its own. Returns the faults."""
    over, faults = threading.Event(), []

    def repeat(name, step, pause):
        for _ in range(math.ceil(seconds / pause)):
            if over.wait(pause):
                return
            try:
                step()
            except Exception:
                faults.append(f"{name}: {traceback.format_exc()}")
                if len(faults) >= MOST_FAULTS:
                    over.set()

    with ThreadPoolExecutor(len(actors)) as threads:
        try:
            for name, (step, pause) in actors.items():
                threads.submit(repeat, name, step, pause)
            over.wait(seconds)
        finally:
            over.set()
    return faults


def _settle(family, idle):
    deadline, census = time.monotonic() + SETTLING_SECONDS, family.census()
    while any(census[name] > idle[name] for name in idle) and time.monotonic() < deadline:
        time.sleep(1)
        census = family.census()
    return census


def _terminate(server, family):
    """The exit code, or None if it hangs, and the processes that it left."""
    server.process.terminate()
    with suppress(subprocess.TimeoutExpired):
        server.process.wait(PATIENCE)
    deadline = time.monotonic() + EXIT_SECONDS
    while (survivors := family.survivors()) and time.monotonic() < deadline:
        time.sleep(0.1)
    for survivor in survivors:
        survivor.kill()
    return server.process.returncode, [survivor.pid for survivor in survivors]
