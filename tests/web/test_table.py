from playwright.sync_api import expect

import damask_ai
from tests.games_so_far import MIDGAME
from tests.web.browser import PHONE, session

SUPPLY = ["KP-shield", "YR-fleur", "DL-square", "LK-concave", "RP-square", "PD-fleur"]


def test_a_position_is_entered_corrected_and_continued(visit):
    player = visit(viewport=PHONE, has_touch=True)
    player.press("Real table")
    player.press("Enter a game under way")

    def enter(field, *names, nth=0):
        place = player(f'[data-field="{field}"] .list').nth(nth)
        place.locator("summary").tap()
        player.pick(place, *names)
        return place

    enter("/fashion", *"KYR")
    enter("/fashion", "shield", "fleur", "square", nth=1)
    enter("/wheel", *"DPRYPKLLRYDKPYRLDKP")
    enter("/supply", *SUPPLY)
    player.page.get_by_label("Spokes to the next ornate one").fill("6")
    player('[data-field="1/coins"] input').fill("4")
    looms = enter("1/looms", "PK-shield")
    for colour in ("black", "black", "pink"):
        player.button(f"Put on a {colour} cube", looms).first.tap()
    player.pick(looms, "RL-fleur")
    enter("1/overstock", "R")
    enter("1/mounted", "DP-shield")
    enter("2/favours", "?")
    looms = enter("2/looms", "KP-shield")
    player.press("Use this position")
    expect(player('[data-field="2/looms"] .complaint')).to_contain_text("there is only one black and pink shield")
    player.press("Remove", looms)
    player.pick(looms, "YD-square")
    for _ in range(2):
        player.button("Put on a yellow cube", looms).first.tap()
    player.button("Use this position").tap()
    expect(player("dialog")).to_have_count(0)
    assert player.settle().game.position() == damask_ai.read(MIDGAME).position()

    player.take(1, "cw")
    player.click('#controls [data-key="mount PK-shield"]')
    expect(player("#prompt")).to_have_text("Enter the draw for Player 1: 2 favours")
    player.pick(player("#controls"), "R", "fleur")
    player.settle().click('#controls [data-key="end"]')
    player.click('[data-key="YR-fleur"]')
    player.pick(player("#controls"), "RL-fleur")
    expect(player("#complaint")).to_contain_text("not in the bag")
    assert "deck" not in player.kept["text"]
    player.pick(player("#controls"), "KR-fleur")
    expect(player("#notice")).to_contain_text("deck: all")
    player.settle().click('[data-key="stock 1 D"]')
    player.pick(player("#controls"), "K")
    player.press("End the turn")
    position = player.game.position()
    assert all(part in position for part in ("deck: all", "KR-fleur", "favours: K, R, fleur\n"))

    player.press("Correct the position")
    player('[data-field="2/coins"] input').fill("9")
    player.press("Use this position")
    expect(player('.seat[data-seat="2"] .coins')).to_have_text("9 coins")
    assert player.game.position() == position.replace("coins: 3", "coins: 9")


def test_the_set_up_is_entered_and_a_bot_takes_a_seat(visit):
    player = visit()
    player.press("Real table")
    player.page.get_by_label("Seat 2", exact=True).select_option("club")
    player("dialog summary").click()
    player("[name=spokes]").fill("99")
    player.press("Start from the set-up")
    expect(player('[data-field="spokes"] .complaint')).to_contain_text("7 to 26")
    player("[name=spokes]").fill("11")
    player.press("Start from the set-up")
    player.pick(player("#controls"), *"KYR", "shield", "fleur", "square")
    expect(player("#prompt")).to_have_text("Enter the draw: 26 cubes")
    # As fast as a finger could never be: no tap may be lost.
    player("#controls .palette").evaluate("row => { for (let n = 0; n < 26; n++) row.children[n % 6].click(); }")
    expect(player("#prompt")).to_have_text("Enter the draw: 6 damasks")
    player.pick(player("#controls"), *SUPPLY)
    expect(player("#latest")).to_contain_text("Club bot draws")
    assert "spokes: 11" in player.settle().kept["text"]
    assert "wheel: KRDLY PKRDL YPKRD LYPKR DLYPK R" in player.game.position()


def test_a_rivals_favour_is_drawn_unseen(visit):
    kept = session(MIDGAME + "overstock: L\n", "", "", at_table=True)
    kept["seats"][1]["hidden"] = True
    player = visit(kept)
    player.take(1, "cw")
    player.click('[data-key="stock 2 L"]')
    assert "favours: ?, ?" in player.game.position()
