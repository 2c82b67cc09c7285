"""A small form of each of the service's benches still runs."""

import shutil
import subprocess
import sys

import pytest

from tests.command import ROOT


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("overhead --games 1 --bot greedy", "ratio"),
        ("load --tables 20 --seconds 0.3 --bot ismcts:iterations=30", "errors: none"),
        ("overload --seconds 0.1", "from a cancel"),
        ("health --seconds 0.1 --against none", "the slowest health check"),
        ("throughput --seconds 1 --rounds 1 --against none", "kept-alive"),
        ("memory --calls 100", "after 100 calls"),
    ],
)
def test_a_bench_runs(command, expected):
    if command.startswith("throughput") and not shutil.which("h2load"):
        pytest.skip("needs h2load")
    arguments = [sys.executable, "-m", *f"bench.service_{command}".split()]
    assert expected in subprocess.run(arguments, capture_output=True, text=True, cwd=ROOT, check=True).stdout
