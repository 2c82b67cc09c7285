import pytest

from tests.web.browser import CHROMIUM, PHONE, Player, chromium


# Playwright keeps an event loop in this thread, which would break other packages' asyncio tests.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Opens the page. A script error, a breach of the security policy or a call to another host fails the test."""
    players = []

    def visit(kept=None, port=server.http_port, settle=True, **keywords):
        players.append(Player(browser, port, kept, **keywords))
        return players[-1].settle() if settle else players[-1]

    yield visit
    for player in players:
        player.context.close()
        assert player.faults == []


@pytest.fixture(params=["phone", "desktop"])
def screen(request):
    """Keywords for `visit`."""
    return {"viewport": PHONE, "has_touch": True} if request.param == "phone" else {}
