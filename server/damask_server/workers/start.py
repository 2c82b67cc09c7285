"""Where a worker process begins. The front imports this too, so the engine is imported only inside."""

import ctypes
import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Sequence

from damask_server.settings import Settings
from damask_server.workers.channel import READY, Load, Pulse, pack

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
BEAT_SECONDS = 0.25
OBJECTS_PER_COLLECTION = 10_000


def quieten_collector() -> None:
    """Makes the garbage collector pass over all that has been imported, and run less often than once a call."""
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)


def run_worker(
    settings: Settings, load: Load, pulses: "ctypes.Array[Pulse]", lanes: Sequence[socket.socket], delay: float
) -> None:
    """Serves until the front has gone. The first pulse is the process's own, and the others are its lanes'."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    # Otherwise numpy would start a thread for each core, in each worker.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    time.sleep(delay)
    from damask_ai.errors import InputError
    from damask_server.handlers.service import Service
    from damask_server.workers.task import serve_lane

    try:
        service = Service(settings)
    except (InputError, OSError) as reason:
        lanes[0].sendall(pack((READY, str(reason))))
        return
    quieten_collector()
    lanes[0].sendall(pack((READY, "")))
    for lane, pulse in zip(lanes, pulses[1:], strict=True):
        threading.Thread(target=serve_lane, args=(lane, pulse, load, service.answer), daemon=True).start()
    front = multiprocessing.parent_process()
    assert front
    while front.is_alive():
        pulses[0].heard_at = time.monotonic()
        front.join(BEAT_SECONDS)
    os._exit(0)
