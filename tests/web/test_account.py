"""The account of every move since the reader's last, and the names in the server's words."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import damask_ai
from damask_ai.game import history_of
from tests.games.playing import random_game
from tests.games.shamash import games as shamash
from tests.games_so_far import WHOLE_MIDGAME, finished
from tests.web.browser import session


def told(player):
    """Without the points that follow a sentence."""
    words = "span => [...span.childNodes].filter(node => node.nodeName !== 'B').map(node => node.textContent).join('')"
    return [each.strip()[:-1] for each in player("#latest p > span").evaluate_all(f"spans => spans.map({words})")]


def listed(player):
    return [words.removesuffix(".") for words in player("#moves li").all_text_contents()]


def cut(record, is_wanted):
    """The shortest beginning of a game with seat 1 to move and a wanted event since its last move."""
    whole = history_of(damask_ai.read(record))
    own = [index for index, state in enumerate(whole.states) if state.mover == 0]
    for last, following in pairwise(own):
        history = whole.copy()
        history.truncate(following)
        if any(is_wanted(event) for event in history.typed_events(last)[1:]):
            return history.record()
    raise AssertionError("the game has no such event")


def test_a_bot_that_moves_first_at_a_table_is_told_in_full_in_every_game(visit, screen):
    kept = session(WHOLE_MIDGAME + "moves:\n", "club", "", at_table=True)
    player = visit(kept, **screen)
    first = told(player)
    assert first == listed(player)
    assert any(words.startswith("Club bot takes") and "cube" in words for words in first)
    player.page.reload()
    assert told(player.settle()) == first
    player.press("Correct the position")
    player.press("Use this position")
    expect(player("dialog")).to_have_count(0)
    assert told(player.settle()) == listed(player)


def test_two_bots_and_their_tax_are_told_by_seat(visit, screen):
    text = cut(finished("novice", "novice", "novice"), lambda event: event.kind == "tax_paid" and event.seat == 2)
    player = visit(session(text, "", "novice", "novice", at_table=True), **screen)
    news = told(player)
    assert news == listed(player)[-len(news) :]
    assert listed(player)[-len(news) - 1].startswith("Player 1 ")
    expect(player('#latest [data-seat="3"] [data-kind="tax_paid"]')).to_contain_text("Novice bot 3 pays")
    seats = player("#latest p").evaluate_all("groups => groups.map(group => group.dataset.seat)")
    assert all(seat != following for seat, following in pairwise(seats))


def test_the_guilds_turn_is_whole_and_stays_under_hints_until_you_act(visit, screen):
    text = cut(finished("novice"), lambda event: event.kind == "guild_took")
    player = visit(session(text, ""), **screen)
    guild = player('#latest [data-kind="guild_took"]')
    expect(guild).to_be_in_viewport(ratio=1)
    player.press("Hint")
    expect(player("#hints li").first).to_be_visible()
    expect(guild).to_be_visible()
    assert player("#latest").evaluate("account => account.scrollHeight <= account.clientHeight")
    player.press("Hint")
    player.take(1, "cw")
    expect(guild).to_have_count(0)


def test_what_the_bots_scored_is_told(visit, screen):
    text = cut(
        random_game("carcassonne", 3, seed=5).record(), lambda event: event.kind == "feature_scored" and event.seat
    )
    player = visit(session(text, "", "random", "random"), **screen)
    news = told(player)
    assert news == listed(player)[-len(news) :]
    assert {"2", "3"} <= set(player("#latest p").evaluate_all("groups => groups.map(group => group.dataset.seat)"))
    expect(player('#latest [data-kind="feature_scored"] b')).not_to_have_count(0)


@pytest.mark.parametrize("name", ["Ann", "Seat 2 $& <b>"])
def test_pictures_and_moves_name_the_players(visit, screen, name):
    player = visit(session(shamash.game_file(shamash.IN_ORDER, "take 1"), "", "random", names=[name, "Bob"]), **screen)
    expect(player(".cover")).to_have_text([f"{name}'s Handle", "Shamash", "Bob's Handle"])
    expect(player(".seat h2")).to_have_text([name, "Bob"])
    expect(player("#moves")).to_contain_text(f"{name} takes")
    assert "seat 1" not in player("main").inner_html().lower()
    assert player("main b").count() == 0


def test_several_seats_are_named_in_one_pass(visit):
    named = """async words => (await import("./web/words.js")).named(words, [{name: "seat 2"}, {name: "$1"}])"""
    page = visit(session(WHOLE_MIDGAME, "", "club")).page
    assert page.evaluate(named, "Seats 1 and 2 share; no seat 7") == "seat 2 and $1 share; no seat 7"
