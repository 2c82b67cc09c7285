"""Connect's official Python client."""

import asyncio
import importlib
import json
import re

from connectrpc.code import Code
from connectrpc.errors import ConnectError

from tests.server.outside.driver import Driver, Outcome, headers, streams
from tests.server.outside.generated import PACKAGE
from tests.server.running import PATIENCE


class Connectrpc(Driver):
    """It uses the blocking client, but for a call that it must cancel: only the asynchronous one can."""

    def __init__(self, url, protocol):
        self._messages = importlib.import_module(f"{PACKAGE}.damask_ai.v1.engine_pb")
        stubs = importlib.import_module(f"{PACKAGE}.damask_ai.v1.engine_connect")
        self._blocking = stubs.EngineServiceClientSync(url, protocol=protocol, timeout_ms=PATIENCE * 1000)
        self._asynchronous = stubs.EngineServiceClient(url, protocol=protocol, timeout_ms=PATIENCE * 1000)

    def call(self, method, request, token=None, cancel_after=None):
        message, replies = getattr(self._messages, f"{method}Request").from_json(json.dumps(request)), []

        def begin(client):
            return getattr(client, re.sub(r"\B(?=[A-Z])", "_", method).lower())(message, headers=headers(token))

        def keep(reply):
            replies.append(json.loads(reply.to_json()))

        async def until_cancelled():
            asyncio.get_running_loop().call_later(cancel_after, asyncio.current_task().cancel)
            if streams(method):
                async for reply in begin(self._asynchronous):
                    keep(reply)
            else:
                keep(await begin(self._asynchronous))

        try:
            if cancel_after is None:
                for reply in begin(self._blocking) if streams(method) else [begin(self._blocking)]:
                    keep(reply)
            else:
                asyncio.run(until_cancelled())
        except asyncio.CancelledError:
            return Outcome(replies, "CANCELLED")
        except ConnectError as error:
            return Outcome(replies, "CANCELLED" if error.code == Code.CANCELED else error.code.name, error.message)
        return Outcome(replies)
