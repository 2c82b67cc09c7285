"""What the HTTP port serves: the methods, the health check, the metrics, the web page and any results."""

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from damask_server.calls import SERVICE, CallError
from damask_server.health import Health
from damask_server.settings import Settings
from damask_server.transport.access import Guard, check_token
from damask_server.transport.dialects import error_response
from damask_server.transport.http_calls import CallEndpoint
from damask_server.transport.page import page_routes
from damask_server.workers.jobs import Dispatcher

CORS_HEADERS = (
    *("authorization", "content-type", "content-encoding", "x-user-agent"),
    *("connect-protocol-version", "connect-timeout-ms", "connect-content-encoding", "connect-accept-encoding"),
    *("x-grpc-web", "grpc-timeout", "grpc-encoding", "grpc-accept-encoding", "x-accept-content-transfer-encoding"),
    "x-accept-response-streaming",
)


def application(settings: Settings, dispatcher: Dispatcher, health: Health) -> Starlette:
    async def healthz(request: Request) -> Response:
        return PlainTextResponse("SERVING\n") if health.is_serving else PlainTextResponse("NOT_SERVING\n", 503)

    async def metrics(request: Request) -> Response:
        try:
            check_token(settings.token, request.headers.get("authorization", ""))
        except CallError as error:
            return error_response(error)
        return Response(dispatcher.telemetry.metrics(), media_type=CONTENT_TYPE_LATEST)

    origins = settings.allowed_origins
    return Starlette(
        routes=[
            Route(f"/{SERVICE.full_name}/{{method}}", CallEndpoint(settings, dispatcher), methods=["POST"]),
            Route("/healthz", healthz),
            Route("/metrics", metrics),
            *page_routes(),
            *_results_routes(settings),
        ],
        middleware=[
            Middleware(Guard, settings),
            Middleware(CORSMiddleware, allow_origins=origins, allow_methods=["POST"], allow_headers=CORS_HEADERS),
        ],
    )


def _results_routes(settings: Settings) -> list[Route]:
    if settings.results is None:
        return []
    # Without the flag, the front does not load the arena.
    from damask_server.transport.results import results_routes

    return results_routes(settings.results, settings.token)
