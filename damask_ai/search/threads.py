"""Runs a search on one or more threads, in a way that Ctrl-C can interrupt."""

import math
import threading
import time

from damask_ai.search.ismcts import Search, StopFlag

SIGNAL_CHECK_SECONDS = 0.05


def run(search: Search, iterations: int | None, seconds: float, threads: int, stop: StopFlag) -> float:
    """Searches until the root has had `iterations` in all, `seconds` have passed, or `stop` is set.

    Returns the processor time that the threads took.
    """
    deadline = time.monotonic() + seconds
    # Python handles signals only in the main thread, and only between calls.
    pause = SIGNAL_CHECK_SECONDS if threading.current_thread() is threading.main_thread() else math.inf
    processor_seconds = [0.0] * threads

    def work(thread: int, longest: float) -> bool:
        began = time.thread_time()
        goes_on = search.work(thread, min(deadline - time.monotonic(), longest), stop)
        processor_seconds[thread] += time.thread_time() - began
        return goes_on

    helpers = []
    try:
        for thread in range(1, search.prepare(threads, iterations)):
            # Listed before it starts, since Ctrl-C may come while `start` waits for it.
            helpers.append(threading.Thread(target=work, args=(thread, math.inf), daemon=True))
            helpers[-1].start()
        while work(0, pause) and time.monotonic() < deadline and not stop.is_set():
            pass
    finally:
        search.halt()
        for helper in filter(threading.Thread.is_alive, helpers):
            helper.join()
    search.raise_failure()
    return sum(processor_seconds)
