"""The search's actions are legal ones in a row, and leave out only what docs/architecture.md says."""

import pytest

from damask_ai.fastcore.damask.rules import Kind, unpack
from damask_ai.games.damask.moves import decode
from damask_ai.games.loading import read_history, start_history
from damask_ai.search.evaluation.random_games import play_random_games
from tests.games.damask.random_games import random_positions
from tests.shared import scaled
from tests.twins import damask as twin

pytestmark = pytest.mark.random_games

TABLE = """fashion: K shield, Y fleur, R square
wheel: DPRYP
supply: KP-shield, YR-fleur, DL-square, LK-concave, RP-square, PD-fleur
"""


@pytest.fixture(scope="module")
def decisions():
    states = [read_history(text).state.determinize(1) for text in random_positions()]
    return [state for state in states if state.mover >= 0]


def of_kind(actions, *kinds):
    return [action for action in actions if decode(action & 0x0FFFFFFF).kind in kinds]


def placings(state):
    """Every state that placing cubes can reach."""
    found, fresh = {state}, [state]
    while fresh:
        state = fresh.pop()
        for following in {state.after(move) for move in of_kind(state.legal_moves(), Kind.PLACE)} - found:
            found.add(following)
            fresh.append(following)
    return found


@pytest.mark.parametrize("narrow", [False, True])
def test_a_search_action_equals_its_legal_steps(decisions, narrow):
    for state in decisions:
        actions = state.search_actions(narrow)
        assert len(set(actions)) == len(actions) > 0
        for action in actions:
            stepwise = state
            for step in state.unfold(action):
                stepwise = stepwise.after(step)
            assert stepwise == state.play(action)


def test_every_result_of_a_take_is_kept(decisions):
    for state in decisions:
        legal = {state.after(move) for move in of_kind(state.legal_moves(), Kind.TAKE)}
        assert {state.play(action) for action in of_kind(state.search_actions(), Kind.TAKE)} == legal


def test_every_way_to_place_and_mount_or_end_is_kept(decisions):
    """In the seasons before the last, and with other seats, where no placing is known to be best."""
    checked = 0
    for state in decisions:
        actions = state.search_actions()
        if state.seat_count == 1 or unpack(state.data).season > 1 or not of_kind(actions, Kind.END):
            continue
        kept = {
            reached
            for action in of_kind(actions, Kind.END, Kind.MOUNT)
            for result in [state.play(action)]
            for reached in ([result] if result.turn_ended or result.mover != state.mover else placings(result))
        }
        for placed in placings(state):
            for move in of_kind(placed.legal_moves(), Kind.END, Kind.MOUNT):
                result = placed.after(move)
                assert result in kept or (not result.turn_ended and result.mover != state.mover)
                checked += 1
    assert checked > 100


def test_the_longest_lists_fit():
    ends = read_history(
        f"{TABLE}phase: second\nseat: 1\noverstock: {'K' * 9}{'L' * 6}\nlooms: KL-shield, KL-fleur, KL-square"
    )
    assert len(of_kind(ends.state.search_actions(), Kind.END)) == 12**3
    mix = "K R D L Y P concave fleur shield square " * 3
    seat = "seat: 1\noverstock: KRDLYP\nfavours: ?????\nlooms: KL-shield K, RY-fleur R, DP-square D"
    text = f"{TABLE}phase: extra\nfavour-mix: {mix}\n{seat}"
    state = read_history(text).state
    assert len(state.legal_moves()) == len(twin.legal_moves(twin.read(read_history(text).position()))) > 480


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_playouts_end_under_any_options(players):
    """On the checked build, each step is also tested against the legal list and the invariants."""
    for seed in range(10):
        start = start_history("damask", twin.odd_options(seed, players).keywords()).state
        assert 0 < play_random_games(start, scaled(200), seed) < 200


def test_a_state_is_small():
    assert len(start_history("damask", {"players": 4}).state.data) <= 512
