"""Two servers behind real nginx, with the configuration in deploy/."""

import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

import damask_ai
from damask_ai.client import Client
from tests.command import ROOT
from tests.server.running import PATIENCE, free_port, running, wait_until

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
