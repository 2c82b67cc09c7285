"""The server's process and its children, as the operating system sees them."""

import time
from contextlib import suppress

import psutil

from tests.server.running import wait_until

SAMPLES, SAMPLE_SECONDS = 10, 0.07


class Family:
    def __init__(self, server):
        self._server, self._front = server, psutil.Process(server.process.pid)
        self._seen = set()
        self.kills = 0

    def kill_worker(self, rng):
        """Returns once another has been started."""
        workers = sorted(self._server.workers(), key=lambda worker: worker.pid)
        victim = rng.choice(workers)
        victim.kill()
        self.kills += 1
        wait_until(lambda: not victim.is_running() and len(self._server.workers()) == len(workers))

    def census(self):
        """The least of each count over some samples, since the server's probes of its own ports come and go."""
        samples = []
        for _ in range(SAMPLES):
            children = self._front.children(recursive=True)
            self._seen.update(children)
            samples.append(
                {
                    "front threads": self._front.num_threads(),
                    "front descriptors": self._front.num_fds(),
                    "children": len(children),
                    "children's threads": sum(child.num_threads() for child in children),
                    "children's descriptors": sum(child.num_fds() for child in children),
                }
            )
            time.sleep(SAMPLE_SECONDS)
        return {name: min(sample[name] for sample in samples) for name in samples[0]}

    def survivors(self):
        """The children from any census that still run. In a container, an orphan may stay a zombie."""
        alive = []
        for child in self._seen:
            with suppress(psutil.NoSuchProcess):
                if child.is_running() and child.status() != psutil.STATUS_ZOMBIE:
                    alive.append(child)
        return alive
