"""The rulebook's worked examples, each set in a position of our own."""

import pytest

import damask_ai
from tests.twins import damask as twin

# A pink and black shield is doubly in fashion in season 1, singly in season 2 and not at all in season 3.
TABLE = """
fashion: P shield, K concave, Y square
wheel: LKDPRYPKL RYDLK
supply: KL-fleur, RY-square, DY-concave, LD-shield, YK-fleur, PR-concave
"""


def table(*lines):
    return damask_ai.read(TABLE + "\n".join(lines))


def seat_one(game):
    return twin.read(game.position()).seats[1]


def legal(game, verb):
    return {str(action) for action in game.legal_actions() if str(action).startswith(verb)}


def test_run_from_dark_blue_ends_with_the_second_pink():
    game = table()
    game.push("take 3 cw")
    state = twin.read(game.position())
    assert sorted(state.seats[1].overstock) == sorted("DPRYP")
    assert "".join(state.wheel) == "LKKLRYDLK"
    assert state.to_spoke == 13 - 5


def test_mount_is_compared_with_the_latest_damask_only():
    # Black and the shield match the latest damask. Pink matches only the one before it.
    game = table("phase: second", "seat: 1", "looms: PK-shield PPPKK", "mounted: DP-fleur, KY-shield")
    game.push("mount PK-shield")
    assert seat_one(game).coins == 3 + 3


def test_first_mount_pays_one_coin():
    game = table("phase: second", "seat: 1", "looms: PK-shield PPPKK")
    game.push("mount PK-shield")
    assert seat_one(game).coins == 3 + 1


@pytest.mark.parametrize(("season", "favour_count"), [(1, 2), (2, 1), (3, 0)])
def test_fashion_earns_favours(season, favour_count):
    game = table("phase: second", f"season: {season}", "seat: 1", "looms: PK-shield PPPKK")
    game.push("mount PK-shield")
    while game.to_move == damask_ai.CHANCE:
        game.push(game.legal_actions()[0])
    assert len(seat_one(game).favours) == favour_count


def test_red_favour_replaces_a_red_cube_and_no_other():
    game = table("phase: second", "seat: 1", "looms: RL-square RRLL, RP-fleur RRRP", "favours: R")
    assert legal(game, "mount") == {"mount RL-square with R"}
    game.push("mount RL-square with R")
    seat = seat_one(game)
    assert (seat.mounted, seat.favours, seat.overstock) == (("RL-square",), (), ())


def test_shield_favour_replaces_either_colour_but_only_on_a_shield():
    looms = "looms: RL-shield RRLL, KY-shield KKKY, RP-fleur RRRP"
    game = table("phase: second", "seat: 1", looms, "favours: shield")
    assert legal(game, "mount") == {"mount RL-shield with shield", "mount KY-shield with shield"}


@pytest.mark.parametrize(
    ("actions", "coins_paid", "favours_left"),
    [(["pay"], 2, 4), (["relief K D", "pay"], 1, 2), (["relief K D", "relief Y fleur"], 0, 0)],
)
def test_two_favours_replace_each_coin_of_tax(actions, coins_paid, favours_left):
    game = table("phase: tax", "seat: 1", "overstock: RRL", "favours: K, D, Y, fleur")
    for action in actions:
        game.push(action)
    state = twin.read(game.position())
    assert (state.seats[1].coins, len(state.seats[1].favours)) == (3 - coins_paid, favours_left)
    assert state.season == 2
