"""Runs the real `damask-ai serve` on free ports of the loopback address."""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub
from tests.command import COMMAND, ROOT

MIDGAME = (ROOT / "examples/positions/midgame.txt").read_text()
POSITION = pb.Position(text=MIDGAME)
PATIENCE = 60


class Server:
    def __init__(self, process, log):
        self.process, self._log = process, log
        ready = process.stdout.readline()
        assert ready.startswith("damask-ai is ready"), self.log()
        self.port, self.http_port, *_ = [*map(int, re.findall(r"[0-9\]]:([0-9]+)", ready)), None]
        self.address = f"127.0.0.1:{self.port}"
        self.channel = grpc.insecure_channel(self.address)
        self.engine = EngineServiceStub(self.channel)

    def log(self):
        with open(self._log.name) as file:
            return file.read()

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=PATIENCE)

    def http(self, verb, path, body=None, headers=None):
        """The response, with its body read into `data`."""
        connection = self.connection()
        try:
            connection.request(verb, path, body, headers or {})
            response = connection.getresponse()
            response.data = response.read()
            return response
        finally:
            connection.close()

    def post(self, method, body, headers=None):
        """The status and the JSON of a unary call."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **(headers or {})}
        response = self.http("POST", f"/damask_ai.v1.EngineService/{method}", data, headers)
        return response.status, json.loads(response.data)

    def health(self):
        """Whether each port says that it is serving, to a new connection."""
        with grpc.insecure_channel(self.address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
            reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), PATIENCE)
        return reply.status == reply.SERVING, self.http("GET", "/healthz").status == 200

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.http("GET", "/metrics").data.decode())
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def wait_for_log(self, text, count=1):
        wait_until(lambda: self.log().count(text) >= count)

    def wait_for_metric(self, name, value, **labels):
        wait_until(lambda: self.metric(name, **labels) == value)

    def wait_for_load(self, busy, waiting):
        wait_until(
            lambda: (self.metric("damask_ai_cores_busy"), self.metric("damask_ai_queue_length")) == (busy, waiting)
        )


@contextmanager
def running(*flags, env=None, prefix=(), **keywords):
    command = [*prefix, *COMMAND, "serve", "--port", "0", "--http-port", "0", *map(str, flags)]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, env=os.environ | (env or {}), **keywords
        ) as process,
    ):
        try:
            server = Server(process, log)
            with server.channel:
                yield server
        finally:
            process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def refusal(method, request, code=grpc.StatusCode.INVALID_ARGUMENT, **keywords):
    """The message of a call that must fail with `code`."""
    with pytest.raises(grpc.RpcError) as caught:
        _finish(method(request, **{"timeout": PATIENCE, **keywords}))
    assert caught.value.code() == code, caught.value.details()
    return caught.value.details()


def _finish(reply):
    return list(reply) if isinstance(reply, grpc.Call) else reply
