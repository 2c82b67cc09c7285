"""Builds any git revision outside the checkout and serves it, to measure it beside the working tree.

python -m bench.release REVISION [flags of `damask-ai serve`...]
"""

import argparse
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Final

FIRST_RELEASE: Final = "8a3226f"
CHECKOUT: Final = Path(__file__).resolve().parent.parent


class BuildError(Exception):
    """A revision is unknown, or cannot be built."""


def build(revision: str) -> Path:
    """The Python of an environment that holds `revision`, which is built at the first call and then kept.

    Run it with `-I` or under `isolated_environment()`, or it may import the checkout's sources in place of its own.
    """
    commit = _resolve(revision)
    folder = _cache() / f"{commit}-{sys.implementation.cache_tag}"
    python, finished = folder / "bin/python", folder / "finished"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # A virtual environment cannot be renamed into place, so a mark that is written last says that it is whole.
        if not (finished.exists() and python.exists()):
            print(f"building {revision} in {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            _install(commit, folder)
            finished.touch()
    return python


def isolated_environment() -> dict[str, str]:
    """Keeps the checkout off the import path. Unlike `-I`, it also holds for the processes that a server starts."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PYTHONSAFEPATH": "1"}


def _cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "damask-ai/releases"


def _resolve(revision: str) -> str:
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"]
    found = subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True)
    if found.returncode:
        raise BuildError(f"{revision!r} is not a commit of the repository in {CHECKOUT}")
    return found.stdout.strip()


def _install(commit: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "damask-ai.tar.gz")
        _run("git", "archive", "--prefix=damask-ai/", "--output", archive, commit)
        _run("uv", "venv", "--quiet", "--no-project", "--python", sys.executable, folder)
        _run("uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", folder, archive)


def _run(program: str, *arguments: str | Path) -> None:
    if not shutil.which(program):
        raise BuildError(f"building a revision needs {program} on the PATH")
    environment = isolated_environment() | {"DAMASK_AI_BUILD": "release"}
    if status := subprocess.run([program, *arguments], cwd=CHECKOUT, env=environment).returncode:
        raise BuildError(f"`{program} {' '.join(map(str, arguments))}` failed with status {status}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.release", description="Build a git revision and serve it.")
    parser.add_argument("revision", help=f"a commit, a branch or a tag; the first release is {FIRST_RELEASE}")
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="passed to `damask-ai serve`")
    arguments = parser.parse_args()
    try:
        python = build(arguments.revision)
    except BuildError as error:
        parser.error(str(error))
    # The server takes over this process, so that a caller's signals and measurements reach it.
    os.execve(python, [str(python), "-I", "-m", "damask_ai", "serve", *arguments.flags], isolated_environment())


if __name__ == "__main__":
    main()
