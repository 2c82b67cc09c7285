from playwright.sync_api import expect

from tests.games.asara.games import game_file
from tests.web.browser import session

OPENING = "send bases A, buy red-base, send coffer C"


def test_a_tower_is_bought_and_built_by_clicking_the_picture(visit):
    player = visit(session(game_file("AAAAAAAAA CCCCCCCCC", OPENING), "", "random"))

    def click(*prefixes):
        for prefix in prefixes:
            player(f'.picture [data-actions="{prefix}"]').first.click(position={"x": 12, "y": 15})
            player.settle()

    expect(player(".picture").get_by_text("?", exact=True)).to_have_count(8 + 1)  # The other hand, and the coffer.
    expect(player(".picture").get_by_text("C", exact=True)).to_have_count(0)
    click("send spies", "bribe 3 red-turret-gold", "send circle", "build 2", "found red-base")
    assert "1: send spies A, bribe 3 red-turret-gold\n" in player.kept["text"]
    assert "1: send circle A, build 2, found red-base red-turret-gold\n" in player.kept["text"]


def test_a_new_game_offers_the_one_being_played(visit):
    player = visit(session(game_file("AAAAAAAAA CCCCCCCCC"), "", "random"))
    player.press("New game")
    expect(player.page.get_by_role("combobox", name="Game")).to_have_value("asara")
