"""The tutor, Replay, and the puzzles that follow a review."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import damask_ai
from damask_ai.game import history_of
from damask_ai.games.registry import game_names
from damask_ai.review.turns import split_turns
from tests.games_so_far import LAST_TURN, WHOLE_MIDGAME
from tests.web.browser import DESKTOP, PHONE, session
from tests.web.looks import check_access

BLUNDERED = LAST_TURN + "moves:\ntake 1 cw, end\ncube " + "LY" * 11
on_both_screens = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
# The real server judges, but with few iterations and no time limit, so that a verdict is quick and repeatable.
SMALL_JUDGE = """() => {
    const send = fetch;
    window.fetch = async (url, options) => {
        if (!url.endsWith("ReviewGame")) return send(url, options);
        const request = JSON.parse(await options.body.slice(5).text());
        const bot = `${/game: (damask|silk)/.test(request.position.text) ? "master" : "ismcts"}:iterations=400`;
        const [json, head] = [new Blob([JSON.stringify({...request, bot})]), new DataView(new ArrayBuffer(5))];
        head.setUint32(1, json.size);
        return send(url, {...options, body: new Blob([head, json])});
    };
}"""


@pytest.fixture
def visit(visit):
    def with_a_small_judge(*arguments, **keywords):
        player = visit(*arguments, **keywords)
        player.page.evaluate(SMALL_JUDGE)
        return player

    return with_a_small_judge


def opening(name, turns, seed=1):
    """A short game in which seat 1 is to move."""
    game, bot = damask_ai.new_game(name, seed=seed), damask_ai.Bot("random", seed)
    while turns > 0 or game.to_move != 1:
        bot.play_turn(game)
        turns -= 1
    return game


def on_stage(player, name=None, key=None):
    """Presses a button or a key in Replay or a puzzle, and waits for what it starts."""
    if name:
        player.button(name, player(".stage")).click()
    if key:
        player.page.keyboard.press(key)
    player('.stage-board[aria-busy="false"]').wait_for()
    expect(player(".stage .complaint")).to_be_empty()
    return player(".stage-board").inner_html()


@on_both_screens
def test_the_tutor_shows_that_it_thinks_and_warns_again_after_undo(visit, viewport):
    player = visit(session(LAST_TURN + "moves:\ntake 1 cw", "", ""), viewport=viewport, preferences={"tutor": True})
    player.press("I am Player 1")
    held = []
    player.page.route("**/ReviewGame", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/ReviewGame"):
        player.button("End the turn").click()
    expect(player("#thinking")).to_be_in_viewport()
    held[0].continue_()
    player("dialog summary").click()
    expect(player("dialog details p")).to_have_text(re.compile("^Mount"))
    expect(player("#thinking")).to_have_count(0)
    player.press("Play it anyway")
    assert player.game.is_over
    player.press("Undo")
    player.press("I am Player 1")
    player.button("End the turn").click()
    expect(player("dialog")).to_contain_text("Are you sure?")


@pytest.mark.parametrize("name", game_names())
def test_replay_steps_through_any_game_and_changes_nothing(visit, name):
    viewport = [DESKTOP, PHONE][game_names().index(name) % 2]
    game = opening(name, 2)
    player = visit(session(game.record(), "", *["random"] * (len(game.scores) - 1)), viewport=viewport)
    library = player.library
    player.press("Replay")
    start = on_stage(player)
    expect(player(".told")).to_have_text("The start.")
    second = on_stage(player, "Step forward")
    expect(player(".told")).to_contain_text(re.compile("Player 1|Random bot"))
    end = on_stage(player, key="End")
    assert end != start
    expect(player(".place")).to_have_text(re.compile(r"^(\d+) of \1$"))
    assert on_stage(player, "To the start") == start
    assert on_stage(player, key="ArrowRight") == second
    assert on_stage(player, key="ArrowLeft") == start
    expect(player(".stage .chart")).to_be_visible()
    player.press("Close", player(".stage"))
    assert player.library == library


@on_both_screens
def test_a_finished_game_from_a_link_plays_itself_through(visit, viewport):
    text, player = damask_ai.read(BLUNDERED).record(), visit(viewport=viewport)
    digest = player.page.evaluate("async text => (await import('./web/files.js')).checkOf(text)", text)
    player.page.goto(f"{player.url}#{urlencode({'check': digest, 'position': text})}")
    expect(player.button("Replay the game")).to_be_in_viewport()
    player.press("Replay the game")
    expect(player(".place")).to_have_text("0 of 2")
    player.press("Play", player(".stage"))
    expect(player(".place")).to_have_text("2 of 2")
    expect(player.button("Play", player(".stage"))).to_be_visible()
    expect(player(".stage .key span")).to_have_text([re.compile(" 0%"), re.compile(" 100%")])
    check_access(player)


def test_replay_is_the_same_for_two_games_that_look_alike(visit):
    def frames(favour):
        text = WHOLE_MIDGAME.replace("favours: square", f"favours: {favour}") + "moves:\ntake 1 cw"
        player = visit(session(text, "", "random"))
        player.press("Replay")
        return [on_stage(player), on_stage(player, key="End")]

    assert frames("square") == frames("fleur")


@on_both_screens
def test_a_turn_of_a_view_is_shown_and_played_on_from_in_the_true_game(visit, viewport):
    game = opening("shamash", 5)
    player = visit(session(game.record(), "", "random"), viewport=viewport)
    player.press("Review")
    expect(player("#review progress")).to_be_hidden()
    player.click('.turns [data-seat="1"] >> nth=-1')
    shown = on_stage(player)
    expect(player(".stage-board svg").first).to_be_in_viewport(ratio=0.9)
    player.button("Play on from here").click()
    player.button("Undo anyway").click()
    expect(player("dialog")).to_have_count(0)
    whole = history_of(game)
    start = [turn for turn in split_turns(whole) if turn.seat == 0][-1].indexes[0]
    assert whole.aligned_view(0)[1][start] > start
    assert history_of(player.settle().game).moves == whole.moves[:start]
    assert re.sub("<[^>]*>", "", shown) == player("#board").text_content()
    assert game.record() in [each["text"] for each in player.library]


@on_both_screens
def test_a_mistake_comes_back_as_a_puzzle(visit, viewport):
    player = visit(session(BLUNDERED, "", "club"), viewport=viewport)
    library, stage, outcome = player.library, player(".stage"), player(".outcome")

    def take(way):
        stage.locator('[data-key="cube 0"]').click()
        stage.locator(f'[data-key="take 1 {way}"]').click()
        on_stage(player)

    player.press("Review")
    player.press("Learn from your mistakes")
    expect(outcome).to_contain_text("Find a better plan")
    check_access(player)
    take("cw")
    on_stage(player, "End the turn")
    expect(outcome).to_have_text("That is what was played.")
    on_stage(player, "Try again")
    stage.locator('[data-key="cube 1"]').click()
    stage.locator('[data-key="take 2 cw"]').click()
    on_stage(player, "End the turn")
    expect(outcome).to_contain_text("Not yet: that gives up")
    on_stage(player, "Try again")
    take("cw")
    stage.locator('.stage-panel [data-key="mount PK-fleur"]').click()
    on_stage(player)
    on_stage(player, "End the turn")
    expect(outcome).to_contain_text("Solved")
    on_stage(player, "Show the solution")
    expect(outcome).to_contain_text(re.compile("The best plan: Take.*mount"))
    assert stage.locator(".marked").count()
    on_stage(player, "Next")
    expect(stage).to_contain_text("You solved 1 of 1 puzzle.")
    player.press("Back to the review")
    assert player.library == library


@pytest.mark.parametrize("name", ["asara", "carcassonne", "shamash", "silk"])
def test_a_puzzle_is_played_by_keyboard_from_the_folded_list(visit, name):
    player = visit(session(opening(name, 6 if name == "shamash" else 12, seed=2).record(), "", "beginner"))
    stage, outcome = player(".stage"), player(".outcome")
    player.press("Review")
    player.press("Learn from your mistakes")
    expect(outcome).to_contain_text("Find a better plan")
    stage.get_by_text("All actions as a list").press("Enter")
    while outcome.inner_text().startswith("Find a better plan"):
        stage.locator(".folded button").last.press("Enter")
        on_stage(player)
    expect(outcome).to_contain_text(re.compile("Solved|Not yet|That is what was played"))
    on_stage(player, "Show the solution")
    assert stage.locator(".marked").count()
