"""Starts both transports, and drains them on a signal."""

import signal
import ssl
import time

from damask_server.grpc_transport import GrpcTransport
from damask_server.http_transport import HttpTransport
from damask_server.lan import invitation, lan_hosts
from damask_server.network import address, listen
from damask_server.service import Service
from damask_server.settings import Settings

POLL_SECONDS = 0.05
# After the searches have ended, for their replies to leave.
REPLY_GRACE_SECONDS = 2


def serve(settings: Settings) -> None:
    """Returns after SIGTERM or Ctrl-C. Call it from the main thread."""
    _check_tls(settings)
    # grpcio does not say why it cannot bind a port.
    listen(settings.host, settings.port, "--port").close()
    service = Service(settings)
    grpc = GrpcTransport(service)
    http = None if settings.http_port is None else HttpTransport(service, settings.http_port)
    transports = [transport for transport in (grpc, http) if transport]
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, frame: signals.append(received))
    for transport in transports:
        transport.start()
    ready = f"damask-ai is ready: gRPC on {address(settings.host, grpc.port)}{' (TLS)' if settings.tls_cert else ''}"
    scheme = "https" if settings.tls_cert else "http"
    if http:
        ready += f", HTTP on {scheme}://{address(settings.host, http.port)}"
    if http and settings.lan and settings.token:
        hosts = lan_hosts() if settings.host == "0.0.0.0" else [settings.host]
        ready += "\n" + invitation(hosts, scheme, http.port, settings.token)
    print(ready, flush=True)
    while not signals:
        time.sleep(POLL_SECONDS)
    service.scheduler.close(settings.drain_seconds)
    for stopped in [transport.stop(settings.drain_seconds + REPLY_GRACE_SECONDS) for transport in transports]:
        while not stopped.wait(POLL_SECONDS):
            if len(signals) > 1:
                service.scheduler.close(0)
    service.telemetry.close()


def _check_tls(settings: Settings) -> None:
    if settings.tls_cert is None and settings.tls_key is None:
        return
    if settings.tls_cert is None or settings.tls_key is None:
        raise ValueError("--tls-cert and --tls-key go together")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(settings.tls_cert, settings.tls_key, password="")
    except ssl.SSLError:
        raise ValueError(
            f"--tls-cert {settings.tls_cert} and --tls-key {settings.tls_key} are not a PEM certificate "
            "and its unencrypted key"
        ) from None
