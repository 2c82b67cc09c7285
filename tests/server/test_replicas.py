"""Two servers behind real nginx, with the configuration in deploy/."""

import os
import shutil
import socket
import subprocess
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import pytest

import damask_ai
from damask_ai.client import Client
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1.engine_pb2_grpc import EngineServiceStub
from tests.command import ROOT
from tests.server.running import PATIENCE, POSITION, free_port, running, wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
BOT = "ismcts:iterations=400"
GAMES = 6


@contextmanager
def balancing(folder, first, second):
    address = f"127.0.0.1:{free_port()}"
    site = (ROOT / "deploy/nginx.conf").read_text()
    for theirs, ours in (("50061", first), ("50062", second), ("50051", address)):
        site = site.replace(f"127.0.0.1:{theirs}", ours)
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log calls.log; {folders}\n{site} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            with grpc.insecure_channel(address) as channel:
                grpc.channel_ready_future(channel).result(PATIENCE)
            yield address
        finally:
            nginx.terminate()


def play(bot, seed):
    game = damask_ai.new_game(seed=seed)
    while not game.is_over:
        bot.play_turn(game)
    return game.record()


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_every_game_finishes_as_it_would_have_when_a_replica_is_killed(tmp_path):
    with (
        running() as doomed,
        running() as survivor,
        balancing(tmp_path, doomed.address, survivor.address) as address,
        Client(address) as client,
        ThreadPoolExecutor(GAMES) as pool,
    ):
        games = [pool.submit(play, client.bot(BOT, seed), seed) for seed in range(GAMES)]
        wait_until(lambda: doomed.metric("damask_ai_calls_total") > 15 and doomed.metric("damask_ai_cores_busy"))
        doomed.process.kill()
        assert not all(game.done() for game in games)
        records = [game.result(10 * PATIENCE) for game in games]
    assert records == [play(damask_ai.Bot(BOT, seed), seed) for seed in range(GAMES)]


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_a_call_that_no_replica_answers_is_retried(tmp_path):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{unserved.getsockname()[1]}"
        with (
            balancing(tmp_path, nowhere, nowhere) as address,
            Client(address) as client,
            pytest.raises(ConnectionError, match="no replica answered"),
        ):
            client.bot_names()
    assert (tmp_path / "calls.log").read_text().count("ListBots") == 5


@pytest.mark.skipif(not (NGINX and shutil.which("grpcurl")), reason="needs nginx and grpcurl")
def test_a_go_client_is_told_that_no_replica_answered(tmp_path):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{unserved.getsockname()[1]}"
        with balancing(tmp_path, nowhere, nowhere) as address:
            proto = ["-import-path", ROOT / "protos", "-proto", "damask_ai/v1/engine.proto"]
            command = ["grpcurl", "-plaintext", *proto, address, "damask_ai.v1.EngineService/ListBots"]
            assert "Code: Unavailable" in subprocess.run(command, capture_output=True, text=True).stderr


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_a_rolling_restart_fails_no_call_of_a_client_that_never_retries(tmp_path):
    ports, is_over = [free_port(), free_port()], threading.Event()

    def keep_calling(engine):
        while not is_over.is_set():
            assert engine.PlayTurn(pb.PlayTurnRequest(position=POSITION, bot="ismcts:time=0.05"), PATIENCE).actions

    with ExitStack() as stack:
        replicas = [stack.enter_context(running("--port", port)) for port in ports]
        address = stack.enter_context(balancing(tmp_path, *(each.address for each in replicas)))
        engine = EngineServiceStub(stack.enter_context(grpc.insecure_channel(address, [("grpc.enable_retries", 0)])))
        pool = stack.enter_context(ThreadPoolExecutor(3))
        callers = [pool.submit(keep_calling, engine) for _ in range(3)]
        try:
            for replica in replicas:
                wait_until(lambda each=replica: each.metric("damask_ai_cores_busy") or any(map(Future.done, callers)))
                replica.process.terminate()
                assert replica.process.wait(PATIENCE) == 0
                stack.enter_context(running("--port", replica.port))
        finally:
            is_over.set()
        for caller in callers:
            caller.result()
