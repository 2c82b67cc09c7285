"""The process that starts an outside bot, and ends all that the bot started. It needs POSIX.

Its standard input is a socket to its owner, which closes however the owner ends. It keeps one command at a time:

    owner:  (command, folder, environment), and the three standard streams
    keeper: None, or why it could not start
    owner:  None, at any time, to end it
    keeper: its exit code, once nothing is left of it

It is run as a file and imports nothing of the project, so that it starts quickly.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle

PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    if sys.platform == "linux":
        # Orphans become our children, even those that have left the bot's process group.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0)
    # A worker ignores Ctrl-C, which its bots must not inherit.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    owner = Connection(0)
    with suppress(EOFError, OSError):
        while True:
            _keep(owner)


def _keep(owner: Connection) -> None:
    command, folder, environment = owner.recv()
    stdin, stdout, stderr = streams = [recv_handle(owner) for _ in range(3)]
    try:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
        )
    except (OSError, ValueError) as reason:
        owner.send(str(reason))
        return
    finally:
        for stream in streams:
            os.close(stream)
    with suppress(OSError):  # If the owner has just gone, the listener finds that out.
        owner.send(None)
    listener = threading.Thread(target=_kill_when_told, args=(owner, process), daemon=True)
    listener.start()
    code = process.wait()
    _kill_the_rest(process.pid)
    owner.send(code)
    listener.join()


def _kill_when_told(owner: Connection, process: subprocess.Popen[bytes]) -> None:
    with suppress(EOFError, OSError):
        owner.recv()
    process.kill()


def _kill_the_rest(group: int) -> None:
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    with suppress(OSError):
        # Each death hands us the next generation.
        while orphans := _children():
            for orphan in orphans:
                os.kill(orphan, signal.SIGKILL)
                os.waitpid(orphan, 0)


def _children() -> list[int]:
    with open(f"/proc/self/task/{os.getpid()}/children", "rb") as listing:
        return list(map(int, listing.read().split()))


if __name__ == "__main__":
    main()
