import pytest
from playwright.sync_api import expect

from tests.command import ROOT
from tests.games_so_far import LAST_TURN, WHOLE_MIDGAME
from tests.web.browser import DESKTOP, PHONE, session

AXE = ROOT / "node_modules/axe-core/axe.min.js"
pytestmark = pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run npm install")


def check(player):
    page = player.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
    serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
    assert [(rule["id"], node["html"], node["failureSummary"]) for rule in serious for node in rule["nodes"]] == []
    wide = "[document.documentElement, ...document.querySelectorAll('dialog')].some(e => e.scrollWidth > e.clientWidth)"
    assert not page.evaluate(wide)


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious_and_nothing_is_too_wide(visit, viewport, scheme):
    player = visit(session(WHOLE_MIDGAME, "", "club", at_table=True), viewport=viewport, color_scheme=scheme)
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    check(player)
    for name in ("Real table", "How to play", "More", "Correct the position"):
        player.press(name)
        player("dialog").wait_for()
        check(player)
        player.press("Close")
    over = session(LAST_TURN + "moves:\ntake 1 cw, end\ncube " + "LY" * 11, "", "club")
    player = visit(over, viewport=viewport, color_scheme=scheme)
    player.press("Review")
    expect(player(".verdict")).to_be_visible()
    check(player)
