"""The twin is fit to judge the engine only if it passes the outside cases itself."""

import pytest

from tests.shared import outside_cases, outside_files, stated_result
from tests.twins import damask as twin

QUICK_PERFT_COUNT = 22_000


@pytest.mark.parametrize("case", outside_cases("damask/legal.json"))
def test_mover_and_legal_moves(case):
    state = twin.read(case["position"])
    assert twin.mover(state) == case["mover"]
    assert twin.legal_moves(state) == case["legal"]
    assert twin.read(twin.write(state)) == state


@pytest.mark.parametrize("case", outside_cases("damask/steps.json"))
def test_steps(case):
    state = twin.read(case["position"])
    for move in case["actions"]:
        state = twin.apply(state, move)
    assert state == twin.read(case["after"])
    assert (twin.scores(state), twin.winners(state)) == (case["scores"], case["winners"])


@pytest.mark.parametrize(
    "case", outside_cases("damask/perft.json", only=lambda case: case["count"] <= QUICK_PERFT_COUNT)
)
def test_perft(case):
    assert twin.perft(twin.read(case["position"]), case["depth"]) == case["count"]


@pytest.mark.parametrize("path", outside_files("damask/games/*.txt"))
def test_whole_game(path):
    text = path.read_text(encoding="utf-8")
    state = twin.read(text)
    assert twin.mover(state) is None
    assert (twin.scores(state), twin.winners(state)) == stated_result(text)
    assert twin.conservation_faults(state) == []


@pytest.mark.parametrize(
    ("bag", "kind"), [("cube_bag", "cubes"), ("damask_bag", "damasks"), ("unseen_favours", "favours")]
)
def test_conservation_check_notices_a_lost_piece(bag, kind):
    state = twin.new_state(twin.Options())
    setattr(state, bag, tuple(getattr(state, bag))[1:])
    assert twin.conservation_faults(state) == [kind]


def test_draws_are_weighted_by_the_pieces_left():
    state = twin.read("moves:\nfashion K, fashion R, fashion D, fashion fleur, fashion shield, fashion square")
    state = twin.apply(twin.apply(state, "cube R"), "cube R")
    assert twin.chance_weights(state) == {f"cube {colour}": 15 for colour in "KDLYP"} | {"cube R": 13}
