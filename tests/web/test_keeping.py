from playwright.sync_api import expect

import damask_ai
from tests.games_so_far import WHOLE_MIDGAME
from tests.server.running import running
from tests.web.browser import session

KEPT = session(WHOLE_MIDGAME, "", "club")


def test_a_game_survives_a_reload_and_a_server_that_goes_away(visit):
    with running() as first:
        player = visit(KEPT, port=first.http_port)
        player.take(1, "cw")
        board = player("#board").inner_html()
        player.page.reload()
        assert player.settle()("#board").inner_html() == board
    player.button("End the turn").click()
    expect(player("#notice")).to_contain_text("The server is not answering")
    with running("--http-port", first.http_port):
        expect(player("#moves")).to_contain_text("Club bot ends the turn")
        expect(player("#notice")).to_be_empty()


def test_a_file_is_saved_and_opened_and_a_damaged_one_changes_nothing(visit):
    player = visit(KEPT)
    player.take(1, "cw")
    text = player.kept["text"]
    player.press("More")
    with player.page.expect_download() as download:
        player.press("Save as a file")
    assert download.value.path().read_text().partition("\n")[2] == text

    def open_file(data):
        player("[type=file]").set_input_files({"name": "<b>.txt", "mimeType": "text/plain", "buffer": data})

    for data, reason in ((b"<i>x</i>", "line 1: '<i>x</i>'"), (b"", "empty"), (b"#" * 2**21, "1 MiB")):
        open_file(data)
        expect(player("dialog .complaint")).to_contain_text(reason)
        expect(player("dialog .complaint")).to_contain_text("<b>.txt")
        assert player.kept["text"] == text
    for encoding in ("utf-16", "utf-8-sig", "cp1252"):
        open_file(f"# Zoë's game\n{WHOLE_MIDGAME}".replace("\n", "\r\n").encode(encoding))
        expect(player("dialog")).to_have_count(0)
        assert player.settle().kept["text"] == KEPT["text"]
        player.press("More")


def test_a_link_holds_the_sharers_view_only(visit):
    sharer = visit(KEPT)
    sharer.press("More")
    sharer.press("Share a link")
    expect(sharer("dialog [readonly]")).to_be_visible()
    path = sharer("dialog [readonly]").input_value().removeprefix(sharer.url)
    other = session(damask_ai.new_game(seed=1).position(), "", "")
    friend = visit(other, path=path[: path.rindex("seat")])
    expect(friend("#notice")).to_contain_text("cut short")
    assert friend.kept == other
    friend.page.goto(friend.url + path)
    expect(friend("#correct")).to_be_visible()
    assert friend.kept["text"] == damask_ai.read(WHOLE_MIDGAME).view(1).position()


def test_the_link_for_a_phone_carries_the_token(visit):
    with running("--lan") as server:
        fragment = server.process.stdout.readline().strip().rpartition("/")[2]
        assert server.post("ListGames", {})[0] == 401
        player = visit(port=server.http_port, path=fragment)
        assert player.page.url == player.url
        player.page.reload()
        expect(player("#prompt")).to_have_text("Player 1: pick a damask")
