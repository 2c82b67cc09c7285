import os
import signal

import pytest
from hypothesis import settings

from damask_ai.games.loading import start_history
from damask_ai.search.evaluation.network import layout
from damask_ai.search.evaluation.weights import save_weights
from damask_ai.training.learner import random_weights
from tests.shared import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A job in the background starts with Ctrl-C ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def untrained_weights(tmp_path_factory):
    """A file of random weights for Damask."""
    path, state = tmp_path_factory.mktemp("weights") / "untrained.npz", start_history("damask", {}).state
    save_weights(path, random_weights(layout(state), 1), "damask", state)
    return path


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


def _refuse_skip(report):
    """CI installs every program that the tests need, so there a skip is a failure, unless no install could help."""
    reason = str(report.longrepr)
    excused = "this processor has no" in reason or (not SHARED.is_dir() and "../shared is absent" in reason)
    if report.skipped and os.environ.get("DAMASK_AI_NO_SKIPS") and not excused:
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def server():
    """A real `damask-ai serve` with its default settings."""
    from tests.server.running import running

    with running() as started:
        yield started


@pytest.fixture(scope="session")
def engine(server):
    return server.engine
