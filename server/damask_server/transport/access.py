"""Who may call: those with the token, and no other site's page through its visitor's browser."""

import hmac
import ipaddress
import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from damask_ai.errors import quote
from damask_server.calls import CallError, Status
from damask_server.settings import Settings
from damask_server.transport.dialects import error_response
from damask_server.transport.network import is_loopback

HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]+)?")


def check_token(token: str | None, authorization: str) -> None:
    if token is None:
        return
    scheme, _, given = authorization.partition(" ")
    matches = hmac.compare_digest(given.strip().encode(errors="replace"), token.encode())
    if not matches or scheme.lower() != "bearer":
        raise CallError(Status.UNAUTHENTICATED, "authorization: this server needs `Bearer` and its token")


class Guard:
    """Refuses a foreign `Origin`, and a foreign `Host`, which is how a page that rebinds its own name arrives."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {settings.host.lower(), *settings.allowed_hosts}
        self._origins = set(settings.allowed_origins)
        self._is_public = not is_loopback(settings.host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        complaint = self._complaint(Headers(scope=scope))
        app = error_response(CallError(Status.PERMISSION_DENIED, complaint)) if complaint else self._app
        await app(scope, receive, send)

    def _complaint(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._knows(host):
            return f"Host: {quote(host)} is not a name of this server; the operator can add it with --allow-host"
        if origin is not None and self._origins.isdisjoint(("*", origin)) and origin.partition("://")[2] != host:
            return f"Origin: {quote(origin)} may not call this server; the operator can add it with --allow-origin"
        return None

    def _knows(self, host: str) -> bool:
        match = HOST.fullmatch(host)
        name = match["ipv6"] or match["name"] if match else ""
        if is_loopback(name) or not self._hosts.isdisjoint(("*", name)):
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return False
        # Only a name can be rebound, and a server behind a port mapping cannot know its own addresses.
        return self._is_public
