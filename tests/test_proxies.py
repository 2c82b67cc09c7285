"""Calls to this machine never go to the proxy that the environment names."""

import asyncio
import select
import socket

import grpc
import pytest

import damask_ai
from damask_ai.bots.connection import is_this_machine
from damask_ai.client import AsyncClient, Client
from tests.command import output
from tests.server.running import MIDGAME, PATIENCE, running

VARIABLES = ("http_proxy", "https_proxy", "grpc_proxy")


@pytest.fixture(params=VARIABLES)
def proxy(request, monkeypatch):
    """A socket that listens, and never answers."""
    for name in (*VARIABLES, "no_proxy", "no_grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        monkeypatch.setenv(request.param, f"http://127.0.0.1:{listener.getsockname()[1]}")
        yield listener


def has_address(host, family):
    try:
        socket.create_server((host, 0), family=family).close()
    except OSError:
        return False
    return True


HOSTS = {"127.0.0.1": "127.0.0.1", "localhost": "127.0.0.1"}
"""Where the server listens, by the name that is called."""
if has_address("127.0.0.2", socket.AF_INET):
    HOSTS["127.0.0.2"] = "127.0.0.2"
if has_address("::1", socket.AF_INET6):
    HOSTS["[::1]"] = "::1"


@pytest.fixture(scope="module", params=HOSTS)
def address(request):
    with running("--no-http", "--cores", 1, "--host", HOSTS[request.param]) as server:
        yield f"{request.param}:{server.port}"


def test_no_path_takes_a_loopback_call_to_the_proxy(address, proxy):
    async def names():
        async with AsyncClient(address, timeout=PATIENCE) as client:
            return await client.bot_names()

    with Client(address, timeout=PATIENCE) as client:
        assert "greedy" in client.bot_names()
    assert "greedy" in asyncio.run(names())
    assert damask_ai.Bot(f"remote:address={address},bot=greedy").suggest(damask_ai.read(MIDGAME))
    assert output("suggest", "examples/positions/midgame.txt", "--bot", "greedy", "--server", address)
    assert not select.select([proxy], [], [], 0)[0]


def test_a_plain_channel_does_go_to_the_proxy(server, proxy):
    with grpc.insecure_channel(server.address) as channel:
        call = channel.unary_unary("/grpc.health.v1.Health/Check").future(b"")
        with proxy.accept()[0] as caller:
            assert caller.recv(100).startswith(f"CONNECT {server.address} ".encode())
        call.cancel()


@pytest.mark.parametrize(
    "host",
    ["LocalHost", "localhost.", "bots.localhost", "0.0.0.0", "[::ffff:127.0.0.1]", "dns:///localhost", "ipv6:[::1]"],
)
def test_other_names_of_this_machine(host):
    assert is_this_machine(f"{host}:50051")


@pytest.mark.parametrize(
    "host",
    ["dns", "192.0.2.1", "[2001:db8::1]", "localhost.example", "127.0.0.1.example", "ipv4:127.0.0.1:1,192.0.2.1"],
)
def test_other_machines_are_left_to_the_proxy(host):
    assert not is_this_machine(f"{host}:50051")
