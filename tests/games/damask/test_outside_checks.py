"""The engine against the cases in ../shared/checks/damask, which another implementation made."""

import pytest

import damask_ai
from tests.shared import SHARED, outside_cases, outside_files, stated_result
from tests.twins import damask as twin

TYPED = SHARED / "checks" / "damask" / "typed"


def perft(game, depth):
    actions = game.legal_actions()
    if depth == 1:
        return len(actions)
    count = 0
    for action in actions:
        game.push(action)
        count += perft(game, depth - 1)
        game.pop()
    return count


@pytest.mark.parametrize("path", outside_files("damask/games/*.txt"))
def test_whole_game(path):
    text = path.read_text(encoding="utf-8")
    game = damask_ai.load(path)
    assert game.is_over
    assert (game.scores, game.winners) == stated_result(text)
    assert twin.read(game.position()) == twin.read(text)
    assert damask_ai.read(game.record()).position() == game.position()


@pytest.mark.parametrize("path", outside_files("damask/games/*-view.txt"))
def test_viewing_a_view_changes_nothing(path):
    game = damask_ai.load(path)
    assert game.view(1).position() == game.position()


@pytest.mark.parametrize("case", outside_cases("damask/legal.json"))
def test_mover_and_legal_actions(case):
    game = damask_ai.read(case["position"])
    assert game.to_move == case["mover"]
    assert sorted(map(str, game.legal_actions())) == case["legal"]


@pytest.mark.parametrize("case", outside_cases("damask/steps.json"))
def test_steps(case):
    game = damask_ai.read(case["position"])
    for action in case["actions"]:
        game.push(action)
    assert game.position() == damask_ai.read(case["after"]).position()
    # The comparison above would miss a field that the engine never writes.
    assert twin.read(game.position()) == twin.read(case["after"])
    assert (game.scores, game.winners) == (case["scores"], case["winners"])


@pytest.mark.parametrize("case", outside_cases("damask/perft.json"))
def test_perft(case):
    game = damask_ai.read(case["position"])
    before = game.position()
    assert perft(game, case["depth"]) == case["count"]
    assert game.position() == before


@pytest.mark.parametrize("case", outside_cases("damask/bad.json"))
def test_bad_file_is_refused(case):
    with pytest.raises(ValueError, match=r"\w"):
        damask_ai.read(case["text"])


@pytest.mark.parametrize("case", outside_cases("damask/typed/index.json", label="file"))
def test_typed_file_reads_like_its_clean_twin(case):
    clean = damask_ai.load(TYPED / case["clean"]).position()
    assert damask_ai.load(TYPED / case["file"]).position() == clean
    assert twin.read(clean) == twin.read((TYPED / case["clean"]).read_text(encoding="utf-8"))
