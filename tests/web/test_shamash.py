import re

import pytest
from playwright.sync_api import expect

from tests.games.shamash.games import IN_ORDER, PLAIN_DRAFT, game, game_file
from tests.web.browser import DESKTOP, session
from tests.web.looks import check_access, check_sizes
from tests.web.shamash_board import make, preview, tap

ROUND_TWO = game_file(IN_ORDER, "take 1, peek 0, take 2, flip 3 10")
UNSEEN_DEAL = "deal" + " ?" * 11
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}


def keys(player, selector):
    """The numbers in the keys of some pieces."""
    return player(selector).evaluate_all("all => all.map(piece => piece.dataset.key.split(' ')[1])")


def moves(player):
    return re.sub(r"\n?[\d*]: ", ", ", player.kept["text"].split("moves:\n")[1]).strip()


@pytest.mark.parametrize("screen", [{"viewport": DESKTOP}, PHONE], ids=["desktop", "phone"])
def test_a_whole_game_is_played_by_touch(visit, screen):
    player = visit(session(game_file(IN_ORDER), "", "random"), **screen)

    def free():
        return keys(player, ".open .piece:not(:has(.vacant))")

    def hand():
        return keys(player, '.own [data-key^="card"]')

    make(player, "peek 0", f"take {free()[0]}")
    make(player, "flip 10 5", f"take {free()[0]}")
    make(player, f"take {free()[0]}")
    make(player, f"swap-hand 5 {hand()[0]}")
    make(player, "swap-table 5 0", f"take {free()[0]}")
    while not player.game.is_over:
        make(player, f"play {hand()[0]}")
    own = ", ".join(re.findall("^1: (.*)", player.kept["text"], re.MULTILINE))
    assert re.match(r"peek, slot 0, take 1, flip, slot 10, slot 5, .*swap-hand, slot 5, .*swap-table, .*play", own)
    expect(player(".score")).to_have_text([re.compile(f"^{score} point") for score in player.game.scores])
    expect(player("#board :is(.back, .down)")).to_have_count(0)
    check_access(player)


def test_an_action_counts_only_once_it_is_confirmed(visit):
    player = visit(session(ROUND_TWO, "", "random"))
    before = moves(player)
    preview(player, "take 3")
    expect(player('.own [data-key^="card"], .own [data-key^="unseen"]')).to_have_count(2)
    player.press("Back")
    expect(player('[data-key="slot 3"]')).to_contain_text("#3")
    player.press("Back")
    for key in ("card 1", "do swap", "slot 5"):
        tap(player, key)
    expect(player('[data-key="slot 5"] .down')).to_contain_text("+3 if you light fewer candles than your rival")
    player.press("Lay it face up")
    expect(player('[data-key="slot 5"] .up')).to_contain_text("#1")
    assert moves(player) == before
    player.press("Confirm")
    assert moves(player) == f"{before}, swap-hand, slot 5, give 1, up"


def test_a_choice_that_is_not_allowed_says_why(visit):
    player = visit(session(ROUND_TWO, "", "random", names=["Ann", "Bob"]))
    for action, reason in {
        "take 5": "Slot 5 is covered, so its card cannot be taken",
        "swap-table 4 10": "Slot 10 is under the opponent's Handle, which no swap may reach",
    }.items():
        preview(player, action)
        expect(player("#tip")).to_have_text(reason)
        player.press("Back")
    make(player, "take 4")
    preview(player, "take 6")
    expect(player("#tip")).to_have_text("Ann has taken this turn's card, and must peek, flip or swap")


def test_the_rivals_turn_and_the_hints_are_marked(visit):
    player = visit(session(ROUND_TWO, "", "random"))
    assert sorted(keys(player, '.fresh[data-seat="2"]')) == ["10", "2", "3"]
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    ranks = ", ".join(each.get_attribute("data-rank") for each in player("[data-rank]").all())
    assert sorted(ranks.split(", ")) == [*"123"]
    for row in player("#hints li").all():
        row.hover()
        named = set(re.findall(r"slot (\d+)", row.locator(".plan").inner_text()))
        assert set(keys(player, '.marked[data-key^="slot"]')) == named
        assert player(".ghost:visible").count() >= len(named)


def test_an_action_that_was_begun_from_the_list_is_finished_on_the_board(visit):
    player = visit(session(game_file(IN_ORDER, "take 1", keys="swap-facing: keep"), "", "random"))
    player.click(".folded summary")
    tap(player, "flip")
    for key in ("slot 9", "slot 2", "confirm"):
        tap(player, key)
    assert "flip, slot 9, slot 2" in moves(player)
    make(player, "swap-hand 5 1")
    assert moves(player).endswith("swap-hand, slot 5, give 1")


def test_the_last_card_plays_itself(visit):
    played = "play 9, play 4, play 2, play 5, play 3, play 6"
    player = visit(session(game_file("deal 7 9 2 3 0 10 4 5 6 1 8", PLAIN_DRAFT, played), "", "random"))
    assert player.game.is_over


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_can_read_and_reach_everything(visit, scheme):
    player = visit(session(ROUND_TWO, "", "random"), color_scheme=scheme, **PHONE)
    tap(player, "slot 10")
    expect(player("#controls")).to_contain_text("it scores 4 if you light as many candles as your rival")
    for name in (None, "How to play", "All the cards"):
        if name:
            player.press(name)
        check_access(player)
        check_sizes(player)
        player.page.keyboard.press("Escape")


def test_a_real_table_enters_cards_by_picture_and_is_corrected(visit):
    kept = session(game_file(UNSEEN_DEAL, keys="viewer: 1"), "", "", at_table=True)
    kept["seats"][1]["hidden"] = True
    player = visit(kept, **PHONE)
    make(player, "flip 8 3")
    for slot in (3, 8):
        expect(player("#controls")).to_contain_text(f"Which card is in slot {slot}?")
        tap(player, "pick 6")
    expect(player("#complaint")).to_contain_text("does not fit what was seen before")
    check_access(player)
    check_sizes(player)
    tap(player, "pick 9")
    # The card is known, so it is not asked for.
    make(player, "take 3", "take 1")
    for key in ("slot 5", "do swap", "unseen 2 0", "confirm"):
        tap(player, key)
    assert moves(player).endswith("see 6, see 9, take 3, see 6, take 1, swap-hand, slot 5, give ?, down")
    player.press("Correct the position")
    check_access(player)
    check_sizes(player)
    player.page.get_by_label("Step 3: card").select_option("6")
    player.button("Use this position").click()
    expect(player("dialog .complaint")).to_contain_text("Step 3: that does not fit")
    player.page.get_by_label("Step 3: card").select_option("10")
    player.press("Remove step 7")
    player.button("Use this position").click()
    expect(player('[data-key="slot 8"]')).to_contain_text("#10")
    assert moves(player).endswith("see 6, see 10, take 3, see 6, take 1")


def test_a_rivals_play_at_a_real_table_is_picked_from_the_cards_that_it_may_hold(visit):
    view = game(IN_ORDER, PLAIN_DRAFT, "play 1").view(1)
    player = visit(session(view.record(), "", "", at_table=True))
    assert keys(player, ".shamash-picker .barred") == [*"01234"]
    tap(player, "pick 7")
    tap(player, "confirm")
    expect(player(".lamp")).to_have_text("2 of 8 candles lit")
