from playwright.sync_api import expect

from tests.games_so_far import MIDGAME
from tests.web.browser import session

TABLE = session(MIDGAME, "", "", at_table=True)


def field(player, name):
    place = player(f'[data-field="{name}"] .list')
    place.locator("summary").click()
    return place


def use(player):
    player.press("Use this position")
    expect(player("dialog")).to_have_count(0)
    return player.settle().game.position()


def test_entries_outlast_closing_and_reloading(visit, screen):
    player = visit(TABLE, **screen)
    coins = player('[data-field="2/coins"] input')
    player.press("Correct the position")
    coins.fill("9")
    player.pick(field(player, "2/overstock"), "L")
    player.page.keyboard.press("Escape")
    expect(player("#notice")).to_contain_text("entries are kept")
    player.press("Correct the position")
    expect(coins).to_have_value("9")
    player.page.reload()
    assert "coins: 9\noverstock: L" in use(player.settle())
    assert TABLE in player.library
    assert player.kept["game"] == TABLE["game"]
    player.press("Correct the position")
    coins.fill("1")
    player.page.reload()
    player.page.once("dialog", lambda question: question.accept())
    player.press("Start again")
    expect(coins).to_have_value("9")


def test_a_piece_goes_in_where_one_was_removed(visit, screen):
    player = visit(TABLE, **screen)
    player.press("Correct the position")
    for name, index, piece in (("/wheel", 0, "Y"), ("/supply", 1, "KP-shield")):
        place = field(player, name)
        for each in {0, index}:
            place.locator("> .things > button").nth(each).click()
            player.press("Remove", place)
        player.pick(place, piece)
    player.pick(place, "YR-fleur")
    position = use(player)
    assert "wheel: YPRYP" in position
    assert "supply: YR-fleur, KP-shield, DL-square" in position


def test_a_correction_while_a_draw_is_awaited(visit, screen):
    text = MIDGAME.replace("YR-fleur", "-").replace("coins: 4", "coins: 4\ndue: 2")
    player = visit(session(text, "", "", at_table=True), **screen)
    player.press("Correct the position")
    player.pick(field(player, "1/favours"), "R")
    supply = field(player, "/supply")
    supply.locator("> .things > button").last.click()
    player.press("Remove", supply)
    position = use(player)
    assert "due: 1" in position
    assert "favours: R\n" in position
    assert "supply: KP-shield, -, DL-square, LK-concave, RP-square, -" in position


def test_a_mistapped_damask_does_not_widen_the_deck_for_good(visit, screen):
    kept = session(MIDGAME.replace("YR-fleur", "-"), "", "", at_table=True)
    player = visit(kept, **screen)
    player.pick(player("#controls"), "KR-fleur")
    expect(player("#notice")).to_contain_text("deck: all")
    player.page.reload()
    player.settle().press("Undo")
    assert player.kept["text"] == kept["text"]
    player.press("Correct the position")
    player.pick(field(player, "/supply"), "KR-fleur")
    assert "deck: all" in use(player)
    player.press("Correct the position")
    supply = field(player, "/supply")
    supply.locator("> .things > button").nth(1).click()
    player.pick(supply, "YR-fleur")
    player('[data-field="/deck"] select').select_option("")
    assert "deck" not in use(player)
