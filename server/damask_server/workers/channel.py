"""What the front and a worker tell each other: messages on a socket for each lane, and a little shared memory.

A lane is a thread of a worker that runs one call at a time. The front sends it `(serial, method, is_json, body,
answer_by, waiting_since)`, and answers what the lane then asks with a number of cores.

While the queue is long, the front also sends a lane its next calls ahead, so that the core is not idle between two.
Any question from the lane gives those back: the front queues them again, and the lane passes over them.
"""

import ctypes
import marshal
import struct
from typing import Any, Final

LENGTH: Final = struct.Struct("<I")

# The first item of what a lane says.
READY: Final = 0
"""`(READY, complaint)`: the worker has started, or says why it cannot. It has no answer."""
REQUEUE: Final = 1
"""`(REQUEUE, until)` gives up the call's cores and waits for one. The answer is 0 if none comes by then."""
RESIZE: Final = 2
"""`(RESIZE, cores)` asks for more or fewer cores, without waiting."""
REPLY: Final = 3
"""`(REPLY, bytes)` gives up the call's cores. It is answered once the caller has taken this part of a stream."""
END: Final = 4
"""`(END, status, complaint, last reply, notes)`. It has no answer."""


class Load(ctypes.Structure):
    """The scheduler's state, which searches look at between their slices. Only the front writes it."""

    _fields_ = (
        ("closing_at", ctypes.c_double),
        ("free_cores", ctypes.c_int),
        ("waiting", ctypes.c_int),
        ("waiting_prompt", ctypes.c_int),
        ("waiting_analyses", ctypes.c_int),
    )
    closing_at: float
    """When every search must end, once the server is draining."""
    free_cores: int
    waiting: int
    waiting_prompt: int
    waiting_analyses: int
    """Those that have not begun."""


class Pulse(ctypes.Structure):
    """The state of one thread of a worker."""

    # The first field is the `StopFlag` of the lane's searches.
    _fields_ = (
        ("is_interrupted", ctypes.c_int),
        ("calls_ahead", ctypes.c_int),
        ("cancelled_serial", ctypes.c_int64),
        ("heard_at", ctypes.c_double),
    )
    is_interrupted: int
    calls_ahead: int
    cancelled_serial: int
    """The call that an interruption is meant for, since the lane may have gone on to its next."""
    heard_at: float
    """Its last sign of life, on the monotonic clock. A time to come excuses it until then."""


def pack(message: Any) -> bytes:
    data = marshal.dumps(message)
    return LENGTH.pack(len(data)) + data
