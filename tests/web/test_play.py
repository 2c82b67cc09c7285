import re

import pytest
from playwright.sync_api import expect

import damask_ai
from damask_ai.games.registry import BUILT_IN, game_names
from tests.games_so_far import LAST_TURN, WHOLE_MIDGAME, finished
from tests.web.browser import PHONE, session

# What a simple player clicks, by preference.
CLICKS = ['#controls [data-key^="mount"]', "#controls .primary", "#controls [data-key]"]


def play_to_the_end(player):
    while not (game := player.game).is_over:
        verbs = {str(action).split()[0] for action in game.legal_actions()}
        if "take" in verbs and player(".seat.to-move .gap").count() < 2:
            player.take(1, "cw")
        elif verbs & {"draw", "give"} and "keep" not in verbs:
            player.click(".supply button")
        elif "keep" in verbs:
            player.click('#controls [data-key^="give"]')
        else:
            player.click(next(selector for selector in CLICKS if player(selector).count()))
        assert player.kept["text"] != game.record(), player("#complaint").inner_text()
    return game


@pytest.mark.parametrize("players", [2, 1])
def test_a_whole_game_is_played_by_clicks(visit, players):
    player = visit(viewport=PHONE) if players == 1 else visit()
    player.press("New game")
    player("[name=players]").select_option(str(players))
    player("[name=seasons]").select_option("2")
    player.button("Start").click()
    expect(player("dialog")).to_have_count(0)
    game = play_to_the_end(player.settle())
    assert "seasons: 2" in game.position()
    assert len(game.scores) == players
    expect(player("#controls tfoot td")).to_have_text([str(score) for score in game.scores])
    expect(player("#controls tbody th")).to_have_text(["Coins", "Colours", "Patterns", "Looms", "Favours"])


def test_a_first_visit_is_already_a_game(visit):
    player = visit()
    expect(player("#prompt")).to_have_text("Player 1: pick a damask")
    expect(player("#latest")).to_contain_text("Beginner bot draws")


def test_pointing_at_a_cube_shows_both_runs_and_obvious_cubes_are_placed(visit):
    player = visit(session(WHOLE_MIDGAME, "", "club"))
    player('[data-key="cube 0"]').hover()
    expect(player(".way .things")).to_have_text(["DPRYP", "DPKD"])
    player.take(1, "cw")
    assert "looms: PK-shield KKPPP, RL-fleur RR" in player.game.position()
    player.press("Undo")
    assert "overstock: RRDYPP" in player.game.position()
    player.click('[data-key="stock 1 P"]')
    assert "PK-shield KKPP," in player.game.position()
    player.press("Undo")
    player.press("Undo")
    assert player.game.position() == damask_ai.read(WHOLE_MIDGAME).position()


def test_a_turn_is_played_from_the_keyboard(visit):
    player = visit(session(WHOLE_MIDGAME, "", "club"))
    player.button("More").focus()
    for key in ("Tab", "ArrowLeft", "Enter", "Tab", "Enter"):
        player.page.keyboard.press(key)
    assert "take 19 ccw" in player.settle().kept["text"]
    expect(player("#prompt")).to_be_focused()


def test_a_bots_turn_is_shown_step_by_step(visit):
    player = visit(session(WHOLE_MIDGAME, "", "club"), preferences={"pace": 100})
    player.take(1, "cw")
    player.page.evaluate("""() => {
        window.told = new Set();
        new MutationObserver(() => told.add(latest.textContent)).observe(latest, {childList: true});
    }""")
    player.press("End the turn")
    told = player.page.evaluate("[...told]")
    assert any(re.match("Club bot", words) and "ends" not in words for words in told[:-1]), told
    assert "Club bot ends the turn" in told[-1]
    assert "gets a square" not in player("#moves").inner_text()


def test_hints_are_marked_explained_and_playable(visit):
    player = visit(session(WHOLE_MIDGAME, "", "club"))
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    expect(player("#hints .figures")).to_have_text([re.compile(r"\d+% to win · lead \S\d")] * 3)
    assert all(player("#hints .reasons").all_inner_texts())
    ranks = ", ".join(each.get_attribute("data-rank") for each in player("[data-rank]").all())
    assert sorted(ranks.split(", ")) == [*"123"]
    assert player("#board .marked").count()
    first_words = player("#hints .plan").nth(1).inner_text().split(", ")[0].split(" ", 1)[1]
    player.press("Play plan 2")
    expect(player("#moves li").first).to_contain_text(first_words)


def test_the_tutor_warns_only_before_a_costly_move(visit):
    player = visit(session(LAST_TURN, "", "club"), preferences={"tutor": True})
    player.take(1, "cw")
    before = player.kept["text"]
    assert "take 1 cw" in before
    player.button("End the turn").click()
    player.press("Think again")
    assert player.kept["text"] == before
    player.button("End the turn").click()
    player.press("Play it anyway")
    expect(player("#prompt")).to_have_text("Club bot wins")


def test_favours_stay_covered_between_two_people(visit):
    text = WHOLE_MIDGAME.replace("overstock: R", "favours: concave")
    player = visit(session(text, "", "", names=["Ann", "<img src=x>"]))

    def faces():
        return [each.get_attribute("aria-label") for each in player(".seat .token").all()]

    assert faces() == ["unseen", "unseen"]
    player.press("I am Ann")
    assert faces() == ["concave", "unseen"]
    player.take(1, "cw")
    player.click('#controls [data-key="mount PK-shield"]')
    expect(player("#moves")).to_contain_text(re.compile(r"Ann gets a \w+( blue)? favour"))
    player.press("End the turn")
    assert set(faces()) == {"unseen"}
    assert not re.search(r"gets a \w+( blue)? favour", player("body").inner_text())
    player.press("I am <img src=x>")
    assert faces() == ["unseen"] * 3 + ["square"]
    assert player("main img").count() == 0


def test_a_review_ends_in_a_graph_and_replays_a_turn(visit):
    player = visit(session(finished("novice", "club"), "", "club"))
    player.press("Review")
    expect(player("#review progress")).to_be_hidden()
    expect(player(".chart .line")).to_have_count(2)
    assert player(".turns .verdict").count()
    player.click('.turns [data-seat="1"] >> nth=3')
    player.button("Play on from here").click()
    expect(player("dialog")).to_have_count(0)
    player.settle()
    assert not player.game.is_over
    assert player.game.to_move == 1
    assert finished("novice", "club").startswith(player.game.record())
    player.press("More")
    player.click("dialog .variation")
    assert player.game.is_over


@pytest.mark.parametrize("name", [name for name in game_names() if name not in BUILT_IN])
def test_a_plug_in_is_played_on_the_generic_board(visit, name):
    player = visit()
    player.press("New game")
    player("dialog select").first.select_option(name)
    player.button("Start").click()
    expect(player(".picture > svg")).to_be_visible()
    start = player.settle().kept["text"]
    player('.picture [role="button"], #controls [data-key]').first.press("Enter")
    if player.settle().kept["text"] == start:
        player.click("#controls [data-key]")
    assert player.kept["text"] != start
    player.press("Undo")
    assert player.game.record() == start
    player.press("Hint")
    player.press("Play plan 1")
    assert player.kept["text"] != start
    expect(player("#complaint")).to_be_empty()
