"""grpcio, as a client behind a load balancer is set up."""

import json
import threading

import grpc
from google.protobuf.json_format import MessageToDict, ParseDict

from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub
from tests.server.outside.driver import Driver, Outcome, headers, streams
from tests.server.running import PATIENCE

SERVICE_CONFIG = {"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}}


class Grpcio(Driver):
    """Each call has a channel of its own, and so opens and drops a health watch too."""

    def __init__(self, address):
        self._address = address

    def call(self, method, request, token=None, cancel_after=None):
        with grpc.insecure_channel(self._address, [("grpc.service_config", json.dumps(SERVICE_CONFIG))]) as channel:
            stub = getattr(EngineServiceStub(channel), method)
            message = ParseDict(request, getattr(pb, f"{method}Request")())
            begin = stub if streams(method) else stub.future
            call, replies = begin(message, PATIENCE, tuple(headers(token).items())), []
            if cancel_after is not None:
                threading.Timer(cancel_after, call.cancel).start()
            try:
                for reply in call if streams(method) else [call.result()]:
                    replies.append(MessageToDict(reply))
            except (grpc.RpcError, grpc.FutureCancelledError):
                return Outcome(replies, call.code().name, call.details())
            return Outcome(replies)
