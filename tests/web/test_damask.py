"""Damask's board explains itself, shows the others' turns, and fits a phone."""

import pytest
from playwright.sync_api import expect

from tests.command import ROOT
from tests.games_so_far import WHOLE_MIDGAME
from tests.web.browser import session
from tests.web.looks import check_access, check_sizes

SOLO = (ROOT / "examples/positions/solo-last-turn.txt").read_text()
RIVALS_TURN = WHOLE_MIDGAME + "moves:\ntake 1 cw, end, take 1 cw, steal R from 1\nfavour K\nend"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_can_read_and_reach_everything(visit, scheme):
    player = visit(session(RIVALS_TURN, "", "club", at_table=True), color_scheme=scheme, **PHONE)
    check_sizes(player)
    check_access(player)
    player('[data-key="cube 0"]').tap()
    check_sizes(player)
    for name in ("How to play", "Correct the position"):
        player.press(name)
        player("dialog").wait_for()
        check_sizes(player)
        player.press("Close")


def test_the_solo_game_fits_a_phone(visit):
    check_sizes(visit(session(SOLO, ""), **PHONE))


def test_whatever_cannot_be_moved_explains_itself_and_says_why(visit):
    player = visit(session(WHOLE_MIDGAME + "moves:\ntake 1 cw" + ", place R RL-fleur" * 2, "", "club"), **PHONE)
    before = player.kept["text"]
    for key, words in {
        "arm": "Each cube taken moves the arm",
        "season 2": "earns a favour if it has yellow, and one if it is a fleur",
        "coins 2": "Each coin is a point",
        "favours 2": "Favours: unseen.",
        "mounted 1": "dark blue and pink shield",
        "YD-square": "The yellow and dark blue square damask still needs 1 yellow and 2 dark blue.",
        "stock 1 Y": "1 yellow cube in the overstock",
    }.items():
        player(f'[data-key="{key}"]').tap()
        expect(player("#tip")).to_contain_text(words)
    over = "has had its take or draw"
    for key, reason in {"cube 0": over, "KP-shield": over, "RL-fleur": "takes 1 red and 2 light blue more"}.items():
        player(f'[data-key="{key}"]').tap()
        expect(player("#tip strong")).to_contain_text(reason)
    assert player.kept["text"] == before


def test_what_a_rival_just_did_is_on_the_board_until_the_next_move(visit):
    player = visit(session(RIVALS_TURN, "", "club"))
    gains = player('.seat[data-seat="2"] .gains')
    expect(gains.locator(".things .things")).to_have_text(["tookKLL", "stoleRR from Player 1"])
    player.take(1, "cw")
    expect(gains).to_have_count(0)
    drawn = WHOLE_MIDGAME + "moves:\ntake 1 cw, end, draw KP-shield\ndamask RY-square\nend"
    player = visit(session(drawn, "", "club"))
    assert [each.get_attribute("data-key") for each in player(".fresh").all()] == ["RY-square", "KP-shield"]


def test_how_to_play_pictures_the_turn_and_the_scoring(visit):
    player = visit(session(WHOLE_MIDGAME, "", "club"))
    player.press("How to play")
    for title in ("Start your turn", "Weave", "Scoring"):
        expect(player(f'.lesson:has(h3:text-is("{title}")) [role="img"]').first).to_be_visible()
