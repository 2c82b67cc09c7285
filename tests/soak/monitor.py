"""Follows the server's health on both ports."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from tests.server.running import PATIENCE

name_of = HealthCheckResponse.ServingStatus.Name


class Monitor:
    def __init__(self, server):
        self._server = server
        # Otherwise it could keep open a connection that a visitor means to close.
        self._channel = grpc.insecure_channel(server.address, [("grpc.use_local_subchannel_pool", 1)])
        self._health = HealthStub(self._channel)
        self.heard = {"Check": Counter(), "Watch": Counter(), "/healthz": Counter()}
        self.slowest = 0.0
        self._watch = self._health.Watch(HealthCheckRequest())
        self._watcher = ThreadPoolExecutor(1)
        self._watcher.submit(self._follow)

    def check(self):
        for way, ask in (("Check", self._ask_grpc), ("/healthz", self._ask_http)):
            began = time.monotonic()
            try:
                answer = ask()
            except (grpc.RpcError, OSError) as error:
                answer = repr(error)
            self.heard[way][answer] += 1
            self.slowest = max(self.slowest, time.monotonic() - began)

    def close(self):
        if not self._watch.cancel():
            self.heard["Watch"][f"ended with {self._watch.code().name}"] += 1
        self._watcher.shutdown()
        self._channel.close()

    def _ask_grpc(self):
        return name_of(self._health.Check(HealthCheckRequest(), timeout=PATIENCE).status)

    def _ask_http(self):
        status = self._server.http("GET", "/healthz").status
        return "SERVING" if status == 200 else status

    def _follow(self):
        with suppress(grpc.RpcError):
            for reply in self._watch:
                self.heard["Watch"][name_of(reply.status)] += 1
