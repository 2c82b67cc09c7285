"""Whole games as the first release wrote them. Never edit one: each later release must read it as it is."""

import re
from pathlib import Path

import pytest

import damask_ai
from damask_ai.games.registry import BUILT_IN

FILES = sorted(Path(__file__).with_name("games").glob("*.txt"))


def test_every_game_has_one():
    assert {path.stem.partition("-")[0] for path in FILES} == set(BUILT_IN)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_replays_to_its_scores(path):
    game = damask_ai.load(path)
    (scores,) = re.findall(r"^# scores: (.*)$", path.read_text(), re.MULTILINE)
    assert game.is_over
    assert game.scores == [int(score) for score in scores.split()]
