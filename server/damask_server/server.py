"""Starts the workers and both ports, and drains them on a signal."""

import asyncio
import functools
import os
import signal
import ssl
import sys
import time
from contextlib import suppress

from damask_server.health import CHECK_SECONDS, Health
from damask_server.settings import Settings
from damask_server.transport.grpc_port import GrpcPort
from damask_server.transport.http_port import HttpPort
from damask_server.transport.lan import invitation, lan_hosts
from damask_server.transport.network import address, listen
from damask_server.transport.probes import Prober
from damask_server.transport.routes import application
from damask_server.workers.jobs import Dispatcher
from damask_server.workers.start import STOP_SIGNALS, quieten_collector

POLL_SECONDS = 0.01
# After the searches have ended, for their replies to leave.
REPLY_GRACE_SECONDS = 2
WANTED_DESCRIPTORS = 16_384


def serve(settings: Settings) -> None:
    """Ends the process after SIGTERM or Ctrl-C. Call it from the main thread."""
    tls = _tls_context(settings)
    # grpcio does not say why it cannot bind a port.
    listen(settings.host, settings.port, "--port").close()
    if sys.platform == "win32":
        asyncio.run(_serve(settings, tls))
    else:
        import resource

        import uvloop

        # The usual soft limit, of 1,024, is below what the two ports allow.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, WANTED_DESCRIPTORS)), hard))
        uvloop.run(_serve(settings, tls))


async def _serve(settings: Settings, tls: ssl.SSLContext | None) -> None:
    dispatcher, health, prober = Dispatcher(settings), Health(), Prober(settings.host, bool(tls))
    try:
        grpc, http = GrpcPort(settings, dispatcher, health), None
        probes = {"grpc": functools.partial(prober.grpc_answers, grpc.port)}
        if settings.http_port is not None:
            http = HttpPort(settings, settings.http_port, application(settings, dispatcher, health), tls)
            probes["http"] = functools.partial(prober.http_answers, http.port)
        ports = [port for port in (grpc, http) if port]
        await dispatcher.pool.start()
        signalled = _on_signals(dispatcher, settings.drain_seconds)
        for port in ports:
            await port.start()
        checks = [asyncio.create_task(health.keep_checking(*probe)) for probe in probes.items()]
        checks.append(asyncio.create_task(_keep_inspecting(dispatcher, health)))
        quieten_collector()
        print(_ready_line(settings, grpc, http), flush=True)

        await signalled.wait()
        health.note("drain", passes=False)
        await _drain(dispatcher)
        for check in checks:
            check.cancel()
        await asyncio.gather(*(port.stop(_seconds_to_close(dispatcher)) for port in ports))
    finally:
        dispatcher.pool.close()
        dispatcher.telemetry.close()
    # An orderly exit would have grpcio cancel the calls that `GrpcPort.stop` leaves for their callers to retry.
    os._exit(0)


def _on_signals(dispatcher: Dispatcher, drain_seconds: float) -> asyncio.Event:
    """The first signal begins the drain, and a second one ends it."""
    loop, signalled = asyncio.get_running_loop(), asyncio.Event()

    def close() -> None:
        dispatcher.close(0 if signalled.is_set() else drain_seconds)
        signalled.set()

    for number in STOP_SIGNALS:
        signal.signal(number, lambda received, frame: loop.is_closed() or loop.call_soon_threadsafe(close))
    return signalled


async def _keep_inspecting(dispatcher: Dispatcher, health: Health) -> None:
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        health.note("workers", dispatcher.pool.inspect())


async def _drain(dispatcher: Dispatcher) -> None:
    """Waits for the calls that are in now."""
    jobs = dispatcher.jobs.copy()
    while not jobs.isdisjoint(dispatcher.jobs) and _seconds_to_close(dispatcher) > 0:
        await asyncio.sleep(POLL_SECONDS)


def _seconds_to_close(dispatcher: Dispatcher) -> float:
    searching = dispatcher.searches.load.closing_at - time.monotonic()
    return max(0, REPLY_GRACE_SECONDS + (searching if dispatcher.jobs else 0))


def _ready_line(settings: Settings, grpc: GrpcPort, http: HttpPort | None) -> str:
    ready = f"damask-ai is ready: gRPC on {address(settings.host, grpc.port)}{' (TLS)' if settings.tls_cert else ''}"
    scheme = "https" if settings.tls_cert else "http"
    if http:
        ready += f", HTTP on {scheme}://{address(settings.host, http.port)}"
    if http and settings.results:
        ready += f"\nThe results are at {scheme}://{address(settings.host, http.port)}/results"
    if http and settings.lan and settings.token:
        hosts = lan_hosts() if settings.host == "0.0.0.0" else [settings.host]
        ready += "\n" + invitation(hosts, scheme, http.port, settings.token)
    return ready


def _tls_context(settings: Settings) -> ssl.SSLContext | None:
    if settings.tls_cert is None and settings.tls_key is None:
        return None
    if settings.tls_cert is None or settings.tls_key is None:
        raise ValueError("--tls-cert and --tls-key go together")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
    except ssl.SSLError:
        raise ValueError(
            f"--tls-cert {settings.tls_cert} and --tls-key {settings.tls_key} are not a PEM certificate "
            "and its unencrypted key"
        ) from None
    return context
