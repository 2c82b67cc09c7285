"""The server under Kubernetes, in a container with a CPU quota, and under systemd."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from damask_ai.cgroups import quota_in_cores
from damask_ai.client import Client
from damask_ai.limits import CORES
from tests.command import COMMAND, ROOT, complaint
from tests.server.running import free_port, running

UNIT = (ROOT / "deploy/damask-ai.service").read_text()
V2 = "cgroup2 cgroup2 rw"
V1 = "cgroup cgroup rw,cpu,cpuacct"


def process_in(tmp_path, groups, file_system, top, files):
    """A folder like /proc/self, whose control groups are mounted in `tmp_path`."""
    for name, text in files.items():
        file = tmp_path / "control groups" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{text}\n")
    (tmp_path / "cgroup").write_text(f"{groups}\n")
    (tmp_path / "mountinfo").write_text(
        "27 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
        f"36 27 0:32 {top} {tmp_path}/control\\040groups rw shared:9 - {file_system}\n"
    )
    return tmp_path


def v1_files(quota, folder="."):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100_000}


@pytest.mark.parametrize(
    ("groups", "file_system", "top", "files", "expected"),
    [
        ("0::/", V2, "/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", V2, "/", {"cpu.max": "100000 50000"}, 2),
        ("0::/", V2, "/", {"cpu.max": "1000 100000"}, 1),
        ("0::/", V2, "/", {"cpu.max": "max 100000"}, None),
        ("0::/a/b/c", V2, "/", {"a/cpu.max": "400000 100000", "a/b/c/cpu.max": "max 100000"}, 4),
        ("0::/a/b", V2, "/", {"a/cpu.max": "400000 100000", "a/b/cpu.max": "800000 100000"}, 4),
        ("0::/a/b", V2, "/", {"a/cpu.max": "400000 100000", "a/b/cpu.max": "200000 100000"}, 2),
        ("0::/a", V2, "/", {"b/cpu.max": "100000 100000"}, None),
        ("0::/../a", V2, "/", {"cpu.max": "100000 100000"}, None),
        ("3:cpuset:/b\n2:cpu,cpuacct:/a/c\n0::/", V1, "/", v1_files(150_000, "a") | v1_files(1000, "b"), 2),
        ("2:cpu,cpuacct:/docker/a", V1, "/docker/a", v1_files(300_000), 3),
        ("2:cpu,cpuacct:/", V1, "/", v1_files(-1), None),
        ("nonsense", V2, "/", {}, None),
    ],
)
def test_the_quota_is_the_tightest_above_the_process(tmp_path, groups, file_system, top, files, expected):
    assert quota_in_cores(process_in(tmp_path, groups, file_system, top, files)) == expected


def test_a_system_without_control_groups_has_no_quota(tmp_path):
    assert quota_in_cores(tmp_path) is None


@pytest.mark.parametrize(
    ("quota", "flags", "expected"), [(50_000, (), 1), (10**9, (), CORES), (50_000, ("--cores", 2), 2)]
)
def test_the_quota_sets_the_default_of_cores(tmp_path, monkeypatch, quota, flags, expected):
    process = process_in(tmp_path, "0::/", V2, "/", {"cpu.max": f"{quota} 100000"})
    move = f"from damask_ai import cgroups; cgroups.PROCESS = cgroups.Path({str(process)!r})"
    command = [sys.executable, "-c", f"{move}; from damask_ai.cli.main import main; main()"]
    monkeypatch.setattr("tests.server.running.COMMAND", command)
    with running(*flags) as server:
        assert server.metric("damask_ai_cores") == expected


@pytest.mark.parametrize(("link", "port"), [("PORT", "HTTP_PORT"), ("HTTP_PORT", "PORT")])
def test_a_link_from_kubernetes_is_ignored(monkeypatch, link, port):
    """The default port may be taken here, so the command is stopped by a later check than that of its ports."""
    monkeypatch.setenv(f"DAMASK_AI_{link}", "tcp://10.0.0.1:50051")
    assert "--lan shares the web page" in complaint("serve", "--lan", "--no-http")
    monkeypatch.setenv(f"DAMASK_AI_{port}", "http")
    assert "Invalid value" in complaint("serve", "--lan", "--no-http")


def test_the_server_starts_with_a_link_beside_a_real_port():
    port = free_port()
    settings = {"DAMASK_AI_PORT": str(port), "DAMASK_AI_HTTP_PORT": "tcp://10.0.0.1:8080"}
    command = [*COMMAND, "serve", "--no-http", "--cores", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | settings) as process:
        try:
            assert f"gRPC on 127.0.0.1:{port}" in process.stdout.readline()
        finally:
            process.terminate()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_systemd_unit_is_well_formed(tmp_path):
    unit = tmp_path / "damask-ai.service"
    unit.write_text(UNIT.replace("=/opt/damask-ai", f"={sys.prefix}"))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert unit.name not in result.stderr


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_the_server_uses_the_credentials_that_the_unit_loads(tmp_path):
    token, cert, key = (tmp_path / name for name in re.findall("^LoadCredential=(.*)", UNIT, re.MULTILINE))
    token.write_text("s3cret\n")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    with running("--no-http", env={"CREDENTIALS_DIRECTORY": str(tmp_path)}) as server:
        with Client(server.address, token="s3cret", tls=cert) as client:
            assert client.bot_names()
        with Client(server.address, tls=cert) as client, pytest.raises(PermissionError):
            client.bot_names()


def test_the_server_starts_without_credentials(tmp_path):
    with running(env={"CREDENTIALS_DIRECTORY": str(tmp_path)}) as server, Client(server.address) as client:
        assert client.bot_names()


def test_a_setting_wins_over_a_credential(tmp_path):
    (tmp_path / "damask-ai.token").write_text("stored")
    settings = {"CREDENTIALS_DIRECTORY": str(tmp_path), "DAMASK_AI_TOKEN": "set"}
    with running(env=settings) as server, Client(server.address, token="set") as client:
        assert client.bot_names()
