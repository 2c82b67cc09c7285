"""The service over gRPC, with the standard health checks and reflection."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from damask_server.calls import Call, CallError
from damask_server.network import address
from damask_server.service import DESCRIPTOR, MAX_BODY_BYTES, STALLED_SECONDS, Method, Service

OPTIONS = (
    # Otherwise a second server would share a taken port, and get half of its calls.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MAX_BODY_BYTES),
    # Pings find a client that vanished without closing its connection, and clients may ping too.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
)
# grpcio reports a call without a deadline as one that has thousands of years left.
NO_DEADLINE_SECONDS = 1e9


class _Health(health.HealthServicer):
    def Check(
        self, request: health_pb2.HealthCheckRequest, context: grpc.ServicerContext
    ) -> health_pb2.HealthCheckResponse:
        return super().Check(request, context)

    # grpcio runs a handler that has this attribute on that pool, so a check never queues behind other calls.
    Check.experimental_thread_pool = ThreadPoolExecutor(2, "health")  # type: ignore[attr-defined]


class GrpcTransport:
    def __init__(self, service: Service) -> None:
        """Binds the port, without serving yet."""
        self._service, settings = service, service.settings
        self._server = grpc.server(ThreadPoolExecutor(service.thread_count, "grpc"), options=OPTIONS)
        handlers = {name: self._handler(method) for name, method in service.methods.items()}
        self._server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(DESCRIPTOR.full_name, handlers)])
        self._health = _Health()
        self._health.set(DESCRIPTOR.full_name, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = (DESCRIPTOR.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME)
        reflection.enable_server_reflection(names, self._server)
        wanted = address(settings.host, settings.port)
        try:
            if settings.tls_key and settings.tls_cert:
                pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
                self.port = self._server.add_secure_port(wanted, grpc.ssl_server_credentials([pair]))
            else:
                self.port = self._server.add_insecure_port(wanted)
        except RuntimeError:
            raise ValueError(f"--port: cannot listen on {wanted}") from None

    def start(self) -> None:
        self._server.start()

    def stop(self, grace: float) -> threading.Event:
        """Takes no more calls. The event is set once the last has ended, or been cancelled after `grace`."""
        self._health.enter_graceful_shutdown()
        return self._server.stop(grace)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
        # Handlers take bytes, since grpcio would answer a request that it cannot decode with INTERNAL.
        def unary(body: bytes, context: grpc.ServicerContext) -> bytes:
            try:
                (reply,) = self._service.replies(method, _call(context), body)
            except CallError as error:
                context.abort(error.code, str(error))
            return reply.SerializeToString()

        def stream(body: bytes, context: grpc.ServicerContext) -> Iterator[bytes]:
            try:
                with closing(self._service.replies(method, _call(context), body)) as replies:
                    for reply in replies:
                        watchdog = threading.Timer(STALLED_SECONDS, context.cancel)
                        watchdog.start()
                        try:
                            yield reply.SerializeToString()
                        finally:
                            watchdog.cancel()
            except CallError as error:
                context.abort(error.code, str(error))

        if method.streams:
            return grpc.unary_stream_rpc_method_handler(stream)
        return grpc.unary_unary_rpc_method_handler(unary)


def _call(context: grpc.ServicerContext) -> Call:
    timeout = context.time_remaining()
    authorization = next((value for key, value in context.invocation_metadata() if key == "authorization"), "")
    call = Call("grpc", context.peer(), timeout if timeout < NO_DEADLINE_SECONDS else None, str(authorization))
    if not context.add_callback(call.cancel):
        call.cancel()
    return call
