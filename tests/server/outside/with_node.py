"""The clients that run in Node, through relay.mjs."""

import json
import subprocess
from contextlib import suppress

from tests.server.outside.driver import Driver, Outcome, headers
from tests.server.outside.generated import HERE
from tests.server.running import PATIENCE


class Node(Driver):
    def __init__(self, client, address, module):
        command = ["node", HERE / "relay.mjs", client, address, module]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def call(self, method, request, token=None, cancel_after=None):
        order = {"method": method, "request": request, "headers": headers(token), "timeoutMs": PATIENCE * 1000}
        if cancel_after is not None:
            order["cancelMs"] = round(cancel_after * 1000)
        print(json.dumps(order), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, "node has ended"
        return Outcome(**json.loads(line))

    def close(self):
        with suppress(BrokenPipeError), self._process:
            self._process.kill()
