import pytest

from tests.released.surface import facts, released

pytest.importorskip("pyspiel")
pytest.importorskip("pettingzoo")


def test_all_that_was_released_is_still_there():
    assert sorted(released() - facts()) == []


def test_nothing_becomes_public_unnoticed():
    assert sorted(facts() - released()) == [], (
        "if they are meant to stay for good, run python -m tests.released.surface"
    )
