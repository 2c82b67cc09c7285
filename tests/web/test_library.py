"""Nothing is lost: not to another tab, a saved file, a replay or a new release."""

import json

import pytest
from playwright.sync_api import expect

import damask_ai
from tests.command import ROOT
from tests.games_so_far import MIDGAME, WHOLE_MIDGAME
from tests.web.browser import STORE, session

KEPT = session(WHOLE_MIDGAME, "", "beginner")
RELEASED = json.loads((ROOT / "tests/released/page/stored.json").read_text())


def save(player):
    player.press("More")
    with player.page.expect_download() as download:
        player.press("Save as a file")
    return download.value.path().read_text()


def offer(player, text):
    player("[type=file]").set_input_files({"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode()})


def reopen(player, text):
    player.press("More")
    offer(player, text)
    expect(player("dialog")).to_have_count(0)
    return player.settle()


def test_an_older_tab_catches_up(visit, screen):
    first = visit(KEPT, **screen)
    second = first.new_tab()
    second.take(1, "cw")
    second.press("End the turn")
    expect(first("#moves")).to_have_text(second("#moves").text_content())
    played = second.kept["text"]
    first.settle().take(1, "cw")
    first.page.reload()
    assert first.settle().kept["text"].startswith(played)
    assert first.kept["text"] != played
    assert len(first.library) == 1


def test_a_tab_that_heard_nothing_makes_a_variation(visit, screen):
    player = visit(KEPT, **screen)
    # A tab hears nothing of its own writes, just as one that is frozen hears nothing of another's.
    ahead = {**session(WHOLE_MIDGAME + "moves: take 3 ccw", "", "beginner"), "revision": 2}
    player.page.evaluate("([key, text]) => localStorage[key] = text", [STORE + "2/session/kept", json.dumps(ahead)])
    player.take(1, "cw")
    expect(player("#notice")).to_contain_text("another tab")
    assert ahead in player.library
    assert "take 1 cw" in player.kept["text"]
    assert player.kept["game"] == ahead["game"]


def test_two_tabs_keep_their_own_games(visit, screen):
    first = visit(KEPT, **screen)
    second = reopen(first.new_tab(), MIDGAME)
    first.page.reload()
    assert first.settle().kept == KEPT
    assert second.kept["atTable"]


@pytest.mark.parametrize("at_table", [True, False], ids=["table", "dealt"])
def test_a_file_keeps_seats_levels_names_and_kind(visit, screen, at_table):
    names = ['Zoë, "#1"', "-"]
    kept = session(WHOLE_MIDGAME + "moves: take 1 cw, end", "", "", names=names, at_table=at_table)
    kept["seats"][1]["hidden"] = at_table
    if not at_table:
        kept["seats"][0]["bot"] = "skill:level=3"
    text = save(visit(kept, **screen))
    assert damask_ai.read(text).names == names
    opened = reopen(visit(KEPT, **screen), text.replace("\n", "\r\n")).kept
    assert (opened["seats"], opened["atTable"]) == (kept["seats"], at_table)
    assert opened["text"].endswith(kept["text"].partition("moves:")[2])


def test_a_file_saved_in_a_bots_turn_does_not_seat_you_as_the_bot(visit, screen):
    player = visit(KEPT, preferences={"pace": 60_000}, **screen)
    player.take(1, "cw")
    player.button("End the turn").click()
    expect(player("#prompt")).to_contain_text("is playing")
    player.button("More").click()
    with player.page.expect_download() as download:
        player.button("Save as a file").click()
    text = download.value.path().read_text()
    assert damask_ai.read(text).to_move == 2
    friend = reopen(visit(KEPT, **screen), text)
    assert friend.kept["seats"] == KEPT["seats"]
    friend.press("More")
    for old, new, reason in (("page 1", "page 2", "version 2"), ("{", "", "damaged"), ("false", "0", "does not fit")):
        offer(friend, text.replace(old, new, 1))
        expect(friend("dialog .complaint")).to_contain_text(reason)


def test_a_game_can_become_a_real_table_but_a_view_cannot_be_dealt(visit, screen):
    player = visit(KEPT, **screen)

    def change_kind():
        player.press("More")
        player.press("Change seats")
        player.page.get_by_label("At a real table").click()
        player.press("Apply")

    change_kind()
    expect(player("#correct")).to_be_visible()
    reopen(player, MIDGAME)
    change_kind()
    expect(player("dialog .complaint")).to_contain_text("only a real table")


def test_a_dozen_replays_stay_under_their_named_game(visit, screen):
    kept = session(WHOLE_MIDGAME + "moves: take 1 cw, end, take 1 cw", "", "")
    player = visit(kept, **screen)
    replay = """async (kept) => {
        const { branch, keep } = await import("./web/store.js");
        for (let count = 0; count < 12; count++) keep(branch(kept, count % 3));
    }"""
    player.page.evaluate(replay, kept)
    player.page.reload()
    player.settle().press("More")
    player.page.get_by_label("Name of the game").fill("<b>Friday</b>")
    player.page.reload()
    player.settle().press("More")
    expect(player.page.get_by_label("Name of the game")).to_have_value("<b>Friday</b>")
    expect(player(".kept-game summary")).to_have_text("12 variations")
    expect(player('.variation[aria-current="true"]')).to_contain_text("Replay from move 3")
    player.page.once("dialog", lambda question: question.accept())
    player.button("Delete Replay from move 1").first.click()
    expect(player(".kept-game summary")).to_have_text("11 variations")
    player.click(".variation")
    assert player.kept == kept


def test_what_the_first_release_stored_opens_whole(visit, screen):
    stored = {key.removeprefix(STORE): value for key, value in RELEASED["storage"].items()}
    old = [stored["1/game"], *stored["1/shelf"]]
    player = visit(stored=stored, **screen)
    assert stored["1/game"].items() <= player.kept.items()
    player.page.reload()
    player.settle().press("More")
    expect(player("dialog select")).to_have_value("0")
    expect(player(".kept-game summary")).to_have_text("1 variation")
    assert len(player.library) == len(old)
    opened = []
    for index in range(len(old)):
        player("dialog details").evaluate("list => list.open = true")
        player.click(f".variation >> nth={index}")
        expect(player("#complaint")).to_be_empty()
        opened.append({key: player.kept[key] for key in old[0]})
        player.press("More")
    assert sorted(opened, key=lambda each: each["text"]) == sorted(old, key=lambda each: each["text"])
    friend = player.new_tab(RELEASED["link"])
    longest = max((each["text"] for each in old if "PK-shield KKP," in each["text"]), key=len)
    assert friend.game.position() == damask_ai.read(longest).view(1).position()


def test_a_link_from_a_table_with_no_me_holds_no_favours(visit, screen):
    kept = session(WHOLE_MIDGAME, "", "beginner", at_table=True)
    kept["seats"][0]["hidden"] = True
    player = visit(kept, **screen)
    player.press("More")
    player.press("Share a link")
    expect(player("dialog [readonly]")).to_be_visible()
    expect(player("dialog")).not_to_contain_text("token")
    friend = player.new_tab(player("dialog [readonly]").input_value().removeprefix(player.url))
    assert friend.game.position() == damask_ai.read(MIDGAME).position()
