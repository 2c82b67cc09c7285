"""From the bytes of a request to the bytes of its replies."""

import re
from collections.abc import Callable
from typing import Any

from google.protobuf import message_factory

from damask_server.calls import SERVICE
from damask_server.handlers import codecs
from damask_server.handlers.engine import Engine
from damask_server.settings import Settings
from damask_server.workers.task import Task


class Service:
    def __init__(self, settings: Settings) -> None:
        engine = Engine(settings)
        self._request_types = {each.name: message_factory.GetMessageClass(each.input_type) for each in SERVICE.methods}
        self._handlers: dict[str, Callable[[Any, Task], Any]] = {
            name: getattr(engine, re.sub("(?<=.)(?=[A-Z])", "_", name).lower()) for name in self._request_types
        }

    def answer(self, task: Task) -> bytes:
        """Returns the only reply, or the final one of a stream after sending the others."""
        task.check_in()
        request = self._request_types[task.method.name]()
        (codecs.read_json if task.is_json else codecs.read_binary)(task.body, request)
        write = codecs.write_json if task.is_json else codecs.write_binary
        result = self._handlers[task.method.name](request, task)
        if not task.method.streams:
            return write(result)
        try:
            while not (reply := next(result)).final:
                task.reply(write(reply))
            return write(reply)
        finally:
            result.close()
