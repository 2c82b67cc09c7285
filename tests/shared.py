"""What the tests take from outside the repository: the check cases and the scale."""

import json
import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Multiplies the number of random games.
SCALE = float(os.environ.get("DAMASK_AI_TEST_SCALE", "1"))

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def scaled(count):
    return max(1, round(count * SCALE))


def outside_cases(path, label="name", only=lambda case: True):
    """The cases of a JSON file under `checks/`, as test parameters."""
    if not SHARED.is_dir():
        return _skipped()
    cases = json.loads((SHARED / "checks" / path).read_text(encoding="utf-8"))
    return [pytest.param(case, id=case[label]) for case in cases if only(case)]


def outside_files(pattern):
    """The paths under `checks/` that match a glob, as test parameters."""
    if not SHARED.is_dir():
        return _skipped()
    paths = sorted((SHARED / "checks").glob(pattern))
    assert paths, f"no outside file matches {pattern}"
    return [pytest.param(path, id=path.stem) for path in paths]


def stated_result(text):
    """The scores and the winners in the two comments that open an outside game."""
    return tuple([int(word) for word in line.partition(":")[2].split()] for line in text.splitlines()[:2])


def _skipped():
    # An empty parameter list would skip too, but without giving the reason.
    return [pytest.param(None, id="absent", marks=needs_shared)]
