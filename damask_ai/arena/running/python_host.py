"""The process that runs a Python entrant: `python -m damask_ai.arena.running.python_host module:Class FOLDER`.

It reads a line of JSON, a view's game file or null for a new game, and answers [succeeded, text].
"""

import json
import os
import pkgutil
import queue
import sys
import threading
import traceback
from typing import Any, TextIO

from damask_ai.game import read


def main(target: str, folder: str) -> None:
    # The entrant's own reading and printing must not reach the pipes.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.path[:0] = [folder, os.getcwd()]

    inbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    bot: Any = None
    while True:
        view = inbox.get()
        try:
            if view is None:
                bot, answer = _make(target), (True, "")
            else:
                answer = True, str(bot.choose(read(view)))
        except Exception as error:
            answer = False, _describe(error)
        print(json.dumps(answer), file=answers, flush=True)


def _listen(requests: TextIO, inbox: queue.SimpleQueue[str | None]) -> None:
    """Ends the process when the arena has gone, even if the entrant is still thinking."""
    try:
        for line in requests:
            inbox.put(json.loads(line))
    finally:
        os._exit(0)


def _make(target: str) -> Any:
    bot = pkgutil.resolve_name(target)()
    if not callable(getattr(bot, "choose", None)):
        raise TypeError(f"{target} has no method choose(game)")
    return bot


def _describe(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = frame.filename in (__file__, pkgutil.__file__) or frame.filename.startswith("<")
    place = "" if is_ours else f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
    return f"{type(error).__name__}: {error}{place}"


if __name__ == "__main__":
    main(*sys.argv[1:])
