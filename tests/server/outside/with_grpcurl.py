"""grpcurl, which has no .proto files and so needs reflection."""

import json
import re
import shutil
import subprocess

import pytest

from tests.server.outside.driver import SERVICE, Driver, Outcome, headers
from tests.server.running import PATIENCE


class Grpcurl(Driver):
    def __init__(self, address):
        if not shutil.which("grpcurl"):
            pytest.skip("needs grpcurl")
        self._address = address

    def call(self, method, request, token=None, cancel_after=None):
        """A method of another service is named in full, as `package.Service/Method`."""
        target = method if "/" in method else f"{SERVICE.full_name}/{method}"
        flags = [f"-H={name}: {value}" for name, value in headers(token).items()]
        command = ["grpcurl", "-plaintext", f"-max-time={PATIENCE}", *flags, "-d=@", self._address, target]
        try:
            result = subprocess.run(
                command, input=json.dumps(request), capture_output=True, text=True, timeout=cancel_after
            )
        except subprocess.TimeoutExpired:
            return Outcome([], "CANCELLED")
        replies = [json.loads(text) for text in re.split(r"^(?=\{)", result.stdout, flags=re.MULTILINE) if text]
        if result.returncode == 0:
            return Outcome(replies)
        if status := re.fullmatch(r"ERROR:\n  Code: (\w+)\n  Message: (.*)\n", result.stderr, re.DOTALL):
            return Outcome(replies, re.sub(r"\B(?=[A-Z])", "_", status[1]).upper(), status[2])
        return Outcome(replies, "UNKNOWN", result.stderr)
