import re
from xml.etree import ElementTree

import pytest

from damask_ai.fastcore.carcassonne.tiles import KINDS, Terrain
from damask_ai.games.carcassonne import GAME, layout
from damask_ai.games.carcassonne.svg import tile_sheet
from damask_ai.games.carcassonne.words import spot_words
from damask_ai.games.loading import read_history
from tests.command import ROOT
from tests.games.carcassonne.playing import INNS, TRADERS, game_file
from tests.games.carcassonne.test_worked_cases import BUILDER, CLOSED, SHARED, WAITED


def history_of(moves, *options):
    return read_history(game_file(moves, *options))


def test_events_tell_what_follows_by_itself():
    assert history_of(f"{BUILDER}, {WAITED}, {CLOSED}", TRADERS).events(since=12) == [
        "Seat 1 draws tile E",
        "Seat 1 places tile E at 0 -3, turned around",
        "Seat 1 puts no piece on the tile",
        "A city of 4 tiles is completed: seat 1 scores 8 points",
        "Seat 1 takes 1 wine",
        "Seat 1's builder earns it a second tile",
    ]
    assert history_of("tile E, place 0 -1 r2, pass, tile C").events(since=3) == [
        "Seat 2 draws tile C, which fits nowhere and is discarded"
    ]


def test_a_plan_has_words_and_reasons():
    history = history_of(f"{SHARED}, follower f2345")
    states, moves = history.states[-3:-1], history.moves[-2:]
    assert GAME.plan_words(states, moves) == "Place tile M at 1 -1, turned left, and put a follower on the field"
    assert GAME.reasons(states, moves) == ["completes a city of 4 tiles: 10 for you and 10 for seat 2"]


# Seat 1's city is open at 0 -2, which has a field to its east and a road to its north. Only the three of J or K fit.
NARROWED = (
    "tile G, place 0 -1 r1, follower cEW, tile B, place 1 -1 r0, pass, tile B, place 1 -2 r0, pass, "
    "tile B, place 1 -3 r0, pass, tile U, place 0 -3 r1, pass"
)
# No tile of the base game has a city opposite a road, with fields on the other two sides.
BLOCKED = f"{NARROWED}, tile A, place -1 -3 r1, pass, tile U, place 1 0 r0, pass, tile B, place -1 -2 r0, pass"


@pytest.mark.parametrize(
    ("moves", "reasons"),
    [
        (NARROWED, ["leaves your city a gap that only 3 tiles can fill"]),
        (BLOCKED, ["leaves seat 1's city a gap that no tile can fill"]),
        ("tile U, place 1 0 r0, follower rEW, tile U, place 2 0 r0, pass", ["adds to seat 1's road"]),
        ("tile B, place 0 1 r0, follower m, tile U, place 1 0 r0, pass", ["adds to seat 1's cloister"]),
        (SHARED.replace("tile M, place 1 -1 r3", "tile C, place 1 -1 r0, pass"), ["wins a share of seat 2's city"]),
    ],
)
def test_reasons_say_what_a_tile_does_to_held_features(moves, reasons):
    history = history_of(moves)
    assert GAME.reasons(history.states[-3:-1], history.moves[-2:]) == reasons


@pytest.mark.parametrize("rotation", range(4))
def test_a_tiles_spots_differ_in_words_and_in_place(rotation):
    for kind in KINDS:
        indexes = range(len(kind.segments))
        assert len({spot_words(kind, rotation, index) for index in indexes}) == len(indexes), kind.name
        assert len({layout.anchor(kind, index, rotation) for index in indexes}) == len(indexes), kind.name


def test_directions_are_those_on_the_table():
    kind = next(kind for kind in KINDS if kind.name == "S")
    assert kind.edge(3, rotation=1) == Terrain.ROAD
    assert [spot_words(kind, 1, index) for index in (2, 3)] == [
        "the field south of the west road",
        "the field north of the west road",
    ]


def test_text_picture():
    state = history_of("tile O, place 0 -1 r2, follower cNW, tile B").state
    table = [
        "Seat 2 is to place tile B. The bag has 69 tiles.",
        "",
        "       0",
        "     ..|..",
        "  -1 --'.#",
        "     .#s1#",
        "",
        "     .###.",
        "   0 -----",
        "     .....",
        "",
        "",
        "   1   ?",
    ]
    assert GAME.picture(state).splitlines()[: len(table)] == table
    assert "\nIn the bag: 2 A, 3 B, 1 C, 3 D, 5 E," in GAME.picture(state)
    plain = re.sub(r"\x1b\[[0-9;]*m", "", GAME.coloured_picture(state))
    assert plain == GAME.picture(state) != GAME.coloured_picture(state)


@pytest.mark.parametrize("moves", ["tile V", "tile IC5, place 1 0 r0", f"{BUILDER}, tile TB7, place -1 0 r0"])
def test_each_legal_action_can_be_clicked_in_the_svg(moves):
    state = history_of(moves, INNS, TRADERS).state
    parts = list(ElementTree.fromstring(GAME.svg(state)).iter())
    legal = set(map(GAME.notation, state.legal_moves()))
    cells = {action.rpartition(" ")[0] for action in legal if action.startswith("place")}
    assert {part.get("data-actions") for part in parts} - {None} == legal | cells
    assert {part.get("href") for part in parts} - {None} == {f"#{part.get('id')}" for part in parts if part.get("id")}


def test_the_manual_shows_the_tiles_as_they_are_drawn():
    shown = (ROOT / "docs/games/carcassonne-tiles.svg").read_text(encoding="utf-8")
    assert shown == tile_sheet(), "write `tile_sheet()` to that file again"
