"""Calls that the server makes to its own ports, as a client would, to learn whether they answer."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from h2.connection import H2Connection
from h2.events import ResponseReceived
from h2.exceptions import H2Error

PROBE_SECONDS = 3
EMPTY_GRPC_MESSAGE = bytes(5)


class Prober:
    """It does not use grpcio's client, which could not be told to trust our certificate under any name."""

    def __init__(self, host: str, has_tls: bool) -> None:
        self._host = "127.0.0.1" if host in ("0.0.0.0", "::") else host
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if has_tls else None
        if self._tls:
            self._tls.check_hostname, self._tls.verify_mode = False, ssl.CERT_NONE
            self._tls.set_alpn_protocols(["h2", "http/1.1"])

    async def http_answers(self, port: int) -> bool:
        with suppress(OSError):
            async with self._connection(port) as (reader, writer):
                writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                return (await reader.read()).startswith(b"HTTP/1.1 ")
        return False

    async def grpc_answers(self, port: int) -> bool:
        client = H2Connection()
        client.initiate_connection()
        target = {":method": "POST", ":scheme": "http", ":authority": "localhost"}
        call = {":path": "/grpc.health.v1.Health/Check", "content-type": "application/grpc", "te": "trailers"}
        client.send_headers(1, list((target | call).items()))
        client.send_data(1, EMPTY_GRPC_MESSAGE, end_stream=True)
        with suppress(OSError, H2Error):
            async with self._connection(port) as (reader, writer):
                writer.write(client.data_to_send())
                while data := await reader.read(1 << 16):
                    if any(isinstance(event, ResponseReceived) for event in client.receive_data(data)):
                        return True
                    writer.write(client.data_to_send())
        return False

    @asynccontextmanager
    async def _connection(self, port: int) -> AsyncIterator[tuple[asyncio.StreamReader, asyncio.StreamWriter]]:
        async with asyncio.timeout(PROBE_SECONDS):
            reader, writer = await asyncio.open_connection(self._host, port, ssl=self._tls)
            try:
                yield reader, writer
            finally:
                writer.transport.abort()
