"""Options, typing and refusals."""

import re

import pytest

import damask_ai
from tests.games.carcassonne.playing import INNS, TRADERS, game_file, played

CLEAN = "tile IC13, place 0 -1 r2, big cNW, tile U, place 1 0 r0, follower f0127, tile V, place -1 0 r2, pass"
HELD = "tile G, place 0 -1 r1, follower cEW, tile U, place 1 0 r0, pass"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("tile IC13", "Tile ic 13"),
        ("place 0 -1 r2", "PLACE  0 \N{MINUS SIGN}1 R2"),
        ("place 0 -1 r2", "place 0 \N{EN DASH} 1 r 2"),
        ("place 1 0 r0", "place +1 0 0"),
        ("big cNW", "big follower on cwn"),
        ("big cNW", "big cW"),
        ("big cNW", "big c"),
        ("follower f0127", "follower 7"),
        ("r0, follower f0127", "r2, follower f3456"),
        ("r0, follower f0127", "r2\nfollower f4"),
        ("follower f0127", "meeple f 7012"),
        (", tile U, ", ",\r\n*: tile U  # a straight road\r\n"),
    ],
)
def test_typing_is_forgiven(clean, typed):
    assert played(CLEAN.replace(clean, typed), "Inns_Cathedrals: Yes").record() == played(CLEAN, INNS).record()


def test_options_are_written_unless_they_are_the_default():
    game = damask_ai.new_game(
        "carcassonne", seed=1, players=6, inns_cathedrals=True, farmers=False, small_city_points=4, followers=7
    )
    head = "format: 1\ngame: carcassonne\nplayers: 6\ninns-cathedrals: on\nsmall-city-points: 4\nfarmers: off\n"
    assert game.position() == game.record()
    assert game.record().startswith(head)


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("players: 6", "players: a sixth seat needs inns-cathedrals: on"),
        ("players: 1", "players: got 1, but it must be 2 to 6"),
        ("followers: 8", "followers: got 8, but it must be 1 to 7"),
        ("small-city-points: 3", "small-city-points: got '3', but it must be 2 or 4"),
        ("small-city-points: 1", "small-city-points: got '1', but it must be 2 or 4"),
        ("farmers: maybe", "farmers: got 'maybe', but it must be off or on"),
        ("farmer: on", "farmer: unknown key 'farmer' (did you mean farmers?)"),
    ],
)
def test_bad_options(option, reason):
    with pytest.raises(ValueError, match=re.escape(f"line 2: {reason}")):
        played("", option)


@pytest.mark.parametrize(
    ("before", "options", "move", "reason"),
    [
        ("", [], "tile Z", "there is no tile 'Z'"),
        ("", [], "tile TB1", "tile TB1 needs traders-builders: on"),
        ("", [], "tile IC1", "tile IC1 needs inns-cathedrals: on"),
        ("", [], "place 1 0 r0", "a tile must first be drawn for seat 1"),
        (HELD, [], "tile G", "no tile G is left"),
        ("tile U", [], "plaec 1 0 r0", "did you mean place?"),
        ("tile U", [], "place 1 0", "write it like `place 0 -1 r2`"),
        ("tile U", [], "place 1 0 r90", "a rotation is r0, r1, r2 or r3"),
        ("tile U", [], "place 257 0 r0", "no tile is beside 257 0"),
        ("tile U", [], "place 1 1 r0", "no tile is beside 1 1"),
        ("tile U", [], "place 0 0 r0", "there is already a tile at 0 0"),
        ("tile U", [], "place 0 -1 r0", "its south side would be field, but the tile at 0 0 shows city there"),
        ("tile U", [], "pass", "seat 1 must first place tile U"),
        ("tile U, place 1 0 r0", [], "tile V", "must put a piece on it or pass"),
        ("tile U, place 1 0 r0", [], "follower", "it needs a spot"),
        ("tile U, place 1 0 r0", [], "follower f", "on tile U, 'f' could be f0127 or f3456"),
        ("tile U, place 1 0 r0", [], "follower rN", "tile U has no spot rN"),
        ("tile U", [], "follower r", "seat 1 must first place tile U"),
        ("tile U, place 1 0 r0", [], "follower road", "no tile has a spot 'road'"),
        ("tile E, place 0 -1 r2", [], "follower cS", "whichever way it is turned, it has cN and f234567"),
        ("tile U, place 1 0 r0", [], "big rEW", "the big follower needs inns-cathedrals: on"),
        ("tile U, place 1 0 r0", [], "pig f0127", "the pig needs traders-builders: on"),
        ("tile U, place 1 0 r0", ["farmers: off"], "follower f0127", "farmers are off"),
        ("tile U, place 1 0 r0", [TRADERS], "builder rEW", "seat 1 has no follower on that road"),
        ("tile U, place 1 0 r0", [TRADERS], "builder f0127", "a builder stands only on a city or a road"),
        ("tile U, place 1 0 r0", [TRADERS], "pig rEW", "a pig stands only on a field"),
        (f"{HELD}, tile F, place 0 -2 r1", [], "follower cEW", "that city is already held by seat 1"),
        (f"{HELD}, tile E, place 0 -2 r2", [TRADERS], "builder cN", "that city is complete"),
        (f"{HELD}, tile U, place 2 0 r0", ["followers: 1"], "follower rEW", "seat 1 has no follower in its supply"),
    ],
)
def test_refusals_name_the_rule_and_change_nothing(before, options, move, reason):
    game = played(before, *options)
    record = game.record()
    with pytest.raises(ValueError, match=re.escape(reason)):
        game.push(move)
    assert game.record() == record
    with pytest.raises(ValueError, match=rf"line {4 + len(options)}: moves: .*{re.escape(reason)}"):
        damask_ai.read(game_file(f"{before}\n{move}", *options))
