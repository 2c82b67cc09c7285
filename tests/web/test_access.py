import pytest
from playwright.sync_api import expect

from tests.games_so_far import LAST_TURN, WHOLE_MIDGAME
from tests.web.browser import DESKTOP, PHONE, session
from tests.web.looks import check_access


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious_and_nothing_is_too_wide(visit, viewport, scheme):
    player = visit(session(WHOLE_MIDGAME, "", "club", at_table=True), viewport=viewport, color_scheme=scheme)
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    check_access(player)
    for name in ("Real table", "How to play", "More", "Correct the position"):
        player.press(name)
        player("dialog").wait_for()
        check_access(player)
        player.press("Close")
    over = session(LAST_TURN + "moves:\ntake 1 cw, end\ncube " + "LY" * 11, "", "club")
    player = visit(over, viewport=viewport, color_scheme=scheme)
    player.press("Review")
    expect(player(".verdict")).to_be_visible()
    check_access(player)
