"""Small positions whose scores were worked out from the rules. Scores are as if the game ended there."""

import pytest

import damask_ai
from damask_ai.fastcore.carcassonne import rules
from damask_ai.games.loading import read_history
from tests.games.asking import legal
from tests.games.carcassonne.playing import INNS, TRADERS, game_file, played

SMALL_CITY = "tile E, place 0 -1 r2, follower cN"
LOOP = (
    "tile W, place 0 1 r0, follower rE, tile V, place 1 1 r0, pass, tile V, place 1 2 r1, pass, "
    "tile V, place 0 2 r2, pass"
)
SHARED = "tile N, place 0 -1 r2, follower cNW, tile D, place 1 0 r0, follower cN, tile M, place 1 -1 r3"
CLOISTER = "tile B, place 0 1 r0, follower m, tile U, place 1 0 r0, pass, tile U, place -1 0 r0, pass"
AROUND_IT = (
    "tile B, place 1 1 r0, pass, tile B, place -1 1 r0, pass, tile B, place 0 2 r0, pass, "
    "tile E, place 1 2 r2, pass, tile E, place -1 2 r2, pass"
)
LAST_FOLLOWER = "tile U, place 1 0 r0, follower rEW, tile W, place 2 0 r0, pass, tile A, place -1 0 r3"
FIELDS = "tile E, place 0 -1 r2, follower f234567, tile U, place 1 0 r0, follower f0127"
CATHEDRAL = "tile IC2, place 0 -1 r0, follower cNESW"
WALLED = "tile E, place 0 -2 r2, pass, tile E, place 1 -1 r3, pass, tile E, place -1 -1 r1, pass"
INN = "tile IC15, place 1 0 r0, follower rEW, tile W, place 2 0 r0, pass"
BUILDER = "tile G, place 0 -1 r1, follower cEW, tile U, place 1 0 r0, pass, tile TB15, place 0 -2 r1, builder cEW"
CLOSED = "tile E, place 0 -3 r2, pass"
WAITED = "tile U, place -1 0 r0, pass"


@pytest.mark.parametrize(
    ("moves", "options", "paid", "at_the_end"),
    [
        (SMALL_CITY, [], [2, 0], [2, 0]),
        (SMALL_CITY, ["small-city-points: 4"], [4, 0], [4, 0]),
        (LOOP, [], [4, 0], [4, 0]),
        (f"{SHARED}, pass", [], [10, 10], [10, 10]),
        (f"{SHARED}, pass".replace("follower cN,", "big cN,"), [INNS], [0, 10], [0, 10]),
        (CLOISTER, [], [0, 0], [4, 0]),
        (f"{CLOISTER}, {AROUND_IT}", [], [9, 0], [9, 0]),
        (f"{LAST_FOLLOWER}, pass", ["followers: 1"], [4, 0], [4, 0]),
        (FIELDS, [], [0, 0], [3, 3]),
        (f"{FIELDS}, tile B, place 1 -1 r0, pig f01234567", [TRADERS], [0, 0], [4, 3]),
        (CATHEDRAL, [INNS], [0, 0], [0, 0]),
        (f"{CATHEDRAL}, {WALLED}", [INNS], [15, 0], [15, 0]),
        (INN, [INNS], [0, 0], [0, 0]),
        (f"{INN}, tile A, place -1 0 r3, pass", [INNS], [8, 0], [8, 0]),
        (f"{BUILDER}, {CLOSED}", [TRADERS], [8, 0], [8, 10]),
        (f"{BUILDER}, {WAITED}, {CLOSED}", [TRADERS], [8, 0], [18, 0]),
    ],
)
def test_scores(moves, options, paid, at_the_end):
    state = read_history(game_file(moves, *options)).state
    assert [seat.points for seat in rules.unpack(state.data).seats] == paid
    assert state.standing()[0] == at_the_end


@pytest.mark.parametrize(("kind", "count"), [("C", 1), ("B", 1), ("U", 3), ("E", 4), ("V", 6)])
def test_first_placements(kind, count):
    assert len(legal(played(f"tile {kind}"))) == count


def test_a_tile_that_fits_nowhere_is_discarded_and_the_same_seat_draws_again():
    game = played("tile E, place 0 -1 r2, pass, tile C")
    assert game.to_move == damask_ai.CHANCE
    assert "tile C" not in legal(game)
    game.push("tile U")
    assert game.to_move == 2


def test_a_completed_feature_that_is_held_takes_no_follower():
    assert "follower cNW" not in legal(played(SHARED))


def test_a_follower_comes_home_too_late_for_the_tile_that_frees_it():
    assert legal(played(LAST_FOLLOWER, "followers: 1")) == ["pass"]
    again = played(f"{SMALL_CITY}, tile U, place 1 0 r0, pass, tile U, place 2 0 r0", "followers: 1")
    assert "follower rEW" in legal(again)


def test_without_farmers_no_piece_goes_on_a_field():
    assert legal(played("tile U, place 1 0 r0", "farmers: off")) == ["follower rEW", "pass"]


def test_a_builder_earns_a_second_tile_even_as_it_goes_home():
    assert played(f"{BUILDER}, tile U", TRADERS).to_move == 2
    history = read_history(game_file(f"{BUILDER}, {WAITED}, {CLOSED}, tile V", TRADERS))
    assert history.state.mover == 0
    assert not rules.unpack(history.state.data).pieces


def test_a_second_tile_never_earns_a_third():
    twice = "tile F, place 0 -3 r1, pass, tile F, place 0 -4 r1, pass"
    assert played(f"{BUILDER}, {WAITED}, {twice}, tile V", TRADERS).to_move == 2
