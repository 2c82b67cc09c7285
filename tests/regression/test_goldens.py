import pytest

from damask_ai.games.registry import BUILT_IN
from tests.regression.goldens import KINDS, golden_path, text


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game", BUILT_IN)
def test_the_golden_is_unchanged(game, kind):
    """If the change was meant, run `python -m tests.regression.goldens`."""
    assert text(game, kind).splitlines() == golden_path(game, kind).read_text(encoding="utf-8").splitlines()
