"""Uses the damask-ai that is installed beside this Python as its users would, from an empty folder."""

import json
import re
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
from importlib.metadata import distribution
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1]
COMMAND = str(Path(sysconfig.get_path("scripts"), "damask-ai"))
SOURCE_ONLY = (".pyx", ".h", ".so", ".pyd", ".pyc")
SLOW_IMPORTS = {"numpy", "grpc", "google", "starlette", "uvicorn", "matplotlib", "distributed", "pyspiel"}


def run(*arguments: str, stdin: str = "") -> str:
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.check_output([COMMAND, *arguments], input=stdin, text=True, cwd=folder, timeout=300)


def check_files() -> None:
    """Every source that is of use without a compiler is installed: weights, pages, protos, headers and types."""
    wanted = {
        path.relative_to(SOURCES / root).as_posix()
        for root, package in ((".", "damask_ai"), ("server", "damask_server"), ("protos", "damask_ai"))
        for path in (SOURCES / root / package).rglob("*")
        if path.is_file() and path.suffix not in SOURCE_ONLY
    }
    assert {"damask_ai/py.typed", "damask_ai/fastcore/game.pxd", "damask_ai/v1/engine.proto"} <= wanted
    missing = wanted - {path.as_posix() for path in distribution("damask-ai").files or ()}
    assert not missing, f"not installed: {sorted(missing)}"


def check_help() -> None:
    command = [sys.executable, "-I", "-X", "importtime", "-m", "damask_ai", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    slow = SLOW_IMPORTS & set(re.findall(r"\| +(\w+)$", imports, re.MULTILINE))
    assert not slow, f"--help imports {sorted(slow)}"


def check_service(position: str) -> None:
    command = [COMMAND, "serve", "--port=0", "--http-port=0", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            ports = re.findall(r"127\.0\.0\.1:\d+", server.stdout.readline())
            assert len(ports) == 2, "the server did not say that it was ready"
            hint = run("suggest", "-", "--server", ports[0], "--bot", "club", "--json", stdin=position)
            assert json.loads(hint)["suggestions"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"http://{ports[1]}/", timeout=60) as page:
                assert page.headers.get_content_type() == "text/html"
        finally:
            server.terminate()


def main() -> None:
    check_files()
    check_help()
    position = run("new", "--seed", "1")
    assert json.loads(run("suggest", "-", "--bot", "club", "--json", stdin=position))["suggestions"]
    check_service(position)
    print(f"{COMMAND} works")


if __name__ == "__main__":
    main()
