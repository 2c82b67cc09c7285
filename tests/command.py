"""Runs the real `damask-ai` command."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "damask_ai"]


def damask_ai(*arguments, stdin="", cwd=ROOT, timeout=120):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        cwd=cwd,
        timeout=timeout,
    )


def output(*arguments, **keywords):
    result = damask_ai(*arguments, **keywords)
    assert result.returncode == 0, result.stderr
    return result.stdout


def complaint(*arguments, **keywords):
    """The message of a command that must refuse its input."""
    result = damask_ai(*arguments, **keywords)
    assert result.returncode == 2, result.stderr
    assert "Traceback" not in result.stderr
    assert not result.stdout
    return result.stderr
