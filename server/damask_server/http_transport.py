"""The service over HTTP, beside the metrics and a health check."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from damask_server.calls import CallError
from damask_server.connect import ConnectEndpoint, error_response
from damask_server.guard import Guard
from damask_server.network import listen
from damask_server.page import page_routes
from damask_server.service import DESCRIPTOR, Service

CORS_HEADERS = ("authorization", "content-type", "connect-protocol-version", "connect-timeout-ms", "x-user-agent")


def application(service: Service) -> Starlette:
    async def healthz(request: Request) -> Response:
        is_serving = service.scheduler.closing_at == math.inf
        return PlainTextResponse("SERVING\n") if is_serving else PlainTextResponse("NOT_SERVING\n", 503)

    async def metrics(request: Request) -> Response:
        try:
            service.authorize(request.headers.get("authorization", ""))
        except CallError as error:
            return error_response(error)
        return Response(service.telemetry.metrics(), media_type=CONTENT_TYPE_LATEST)

    endpoint = ConnectEndpoint(service, ThreadPoolExecutor(service.thread_count, "http"))
    origins = service.settings.allowed_origins
    return Starlette(
        routes=[
            Route(f"/{DESCRIPTOR.full_name}/{{method}}", endpoint, methods=["POST"]),
            Route("/healthz", healthz),
            Route("/metrics", metrics),
            *page_routes(),
        ],
        middleware=[
            Middleware(Guard, service.settings),
            Middleware(CORSMiddleware, allow_origins=origins, allow_methods=["POST"], allow_headers=CORS_HEADERS),
        ],
    )


class HttpTransport:
    def __init__(self, service: Service, port: int) -> None:
        """Binds the port, without serving yet."""
        settings = service.settings
        self._socket = listen(settings.host, port, "--http-port")
        self.port: int = self._socket.getsockname()[1]
        config = uvicorn.Config(
            application(service),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
        )
        config.load()
        self._server = uvicorn.Server(config)
        self._stopped = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="http", daemon=True).start()

    def stop(self, grace: float) -> threading.Event:
        """Takes no more calls. The event is set once the last has ended, or been cancelled after `grace`."""
        self._server.config.timeout_graceful_shutdown = math.ceil(grace)
        self._server.should_exit = True
        return self._stopped

    def _run(self) -> None:
        try:
            self._server.run([self._socket])
        finally:
            self._stopped.set()
