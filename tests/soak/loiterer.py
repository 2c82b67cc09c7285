"""Callers that begin a call on either port, and never finish it."""

from collections import Counter

from tests.server.unfinished import envelope, half_sent_grpc, half_sent_http

# No visitor calls it, so the log tells the two apart.
METHOD = "ListGames"
PATH = f"/damask_ai.v1.EngineService/{METHOD}"
GRPC_PATHS = (
    PATH,
    "/grpc.health.v1.Health/Check",
    "/grpc.health.v1.Health/Watch",
    "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
)
GRPC_BODIES = (b"", b"\0\0", envelope(bytes(100), missing=1000))
HTTP_TYPES = ("application/json", "application/proto", "application/grpc-web+proto")
# With the test's other descriptors, it stays below the usual limit of 1,024.
MOST_HELD = 300


class Loiterer:
    """It drops some of its connections, and leaves the others for the server to close."""

    def __init__(self, server, rng):
        self._server, self._rng = server, rng
        self._held = []
        self.done = Counter()

    def loiter(self):
        rng, server = self._rng, self._server
        kind = rng.choice(["grpc", "http", "silent"])
        if kind == "grpc":
            calls = rng.choice([1, 2, 40])
            connection = half_sent_grpc(server.port, rng.choice(GRPC_PATHS), calls, rng.choice(GRPC_BODIES))
        elif kind == "http":
            head = f"POST {PATH} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {rng.choice(HTTP_TYPES)}\r\n"
            request = f"{head}Content-Length: 200\r\n\r\n".encode() + bytes(200)
            connection = half_sent_http(server.http_port, request[: rng.randrange(1, len(request))])
        else:
            connection = half_sent_http(rng.choice([server.port, server.http_port]), b"")
        self.done[kind] += 1
        self._held.append(connection)
        if rng.random() < 0.5:
            self._held.pop(rng.randrange(len(self._held))).close()
        elif len(self._held) > MOST_HELD:
            self._held.pop(0).close()

    def close(self):
        while self._held:
            self._held.pop().close()
