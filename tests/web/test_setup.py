import pytest
from playwright.sync_api import expect

from tests.games_so_far import LAST_TURN, WHOLE_MIDGAME
from tests.server.running import running
from tests.web.browser import session


def test_new_game_offers_the_dial_and_remembers_its_settings(visit, screen):
    player = visit(**screen)
    assert [seat["bot"] for seat in player.kept["seats"]] == ["", "beginner"]
    player.press("New game")
    settings = {"[name=players]": "3", "[name=seasons]": "2", '[aria-label="Seat 3"]': "skill"}
    typed = {'[aria-label="Skill in seat 3"]': "3", '[aria-label="Name in seat 1"]': "Ann", "[name=spokes]": "11"}
    for selector, value in settings.items():
        player(selector).select_option(value)
    player("dialog summary").click()
    for selector, value in typed.items():
        player(selector).fill(value)
    player.press("Start")
    expect(player("#moves")).to_contain_text("Skill 3 bot")
    assert [seat["bot"] for seat in player.settle().kept["seats"]] == ["", "beginner", "skill:level=3"]
    player.page.reload()
    player.settle().press("New game")
    for selector, value in (settings | typed).items():
        expect(player(selector)).to_have_value(value)


@pytest.mark.parametrize(
    ("coins", "bot", "label", "next_bot"),
    [(40, "beginner", "Play Novice bot", "novice"), (0, "skill:level=7", "Play Skill 5 bot", "skill:level=5")],
    ids=["won", "lost"],
)
def test_the_next_level_is_suggested(visit, screen, coins, bot, label, next_bot):
    text = (
        "spokes: 11" + LAST_TURN.replace("coins: 10", f"coins: {coins}") + "moves:\ntake 1 cw, end\ncube " + "LY" * 11
    )
    player = visit(session(text, "", bot), **screen)
    player.press(label)
    expect(player("#rematch")).to_have_count(0)
    assert [seat["bot"] for seat in player.settle().kept["seats"]] == ["", next_bot]
    assert "spokes: 11" in player.kept["text"]
    assert len(player.library) == 2


@pytest.fixture(scope="module")
def guarded():
    with running(env={"DAMASK_AI_TOKEN": "open-sesame-open-sesame"}) as server:
        yield server


def test_the_token_notice_goes_and_a_shared_link_warns(visit, screen, guarded):
    player = visit(session(WHOLE_MIDGAME, "", "beginner"), port=guarded.http_port, settle=False, **screen)
    expect(player("#notice")).to_contain_text("needs its token")
    player.page.goto(player.url + "#token=wrong")
    expect(player("#notice")).to_contain_text("needs its token")
    player.page.goto(player.url + "#token=open-sesame-open-sesame")
    expect(player.settle()("#notice")).to_be_empty()
    player.press("More")
    player.press("Share a link")
    expect(player("dialog").get_by_text("needs its token")).to_be_visible()
    assert "sesame" not in player("dialog [readonly]").input_value()
