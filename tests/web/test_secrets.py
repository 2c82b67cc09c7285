"""The page shows a seat nothing that its view does not hold."""

import functools
import re

import pytest
from playwright.sync_api import expect

import damask_ai
from damask_ai.bots.budget import Stopwatch
from damask_ai.game import history_of
from tests.games.asara import games as asara
from tests.games.lookalikes import SHAMASH
from tests.games.shamash import games as shamash
from tests.games_so_far import MIDGAME, WHOLE_MIDGAME
from tests.web import shamash_board
from tests.web.browser import session

# Seat 1 is the viewer. Each case has two deals, its turn, and a move that the bot's answer must have in its view.
LOOKALIKES = {
    "damask": (
        [MIDGAME.replace("favours: ?", f"favours: {favour}") for favour in ("square", "concave")],
        ["take 7 cw", "end"],
        "2: take",
    ),
    "shamash": (
        [
            shamash.game_file(deal, "flip 2 4, take 1, peek 0, take 2, peek 10, take 3, peek 0, take 4, take 6")
            for deal in (shamash.IN_ORDER, "deal 9 1 2 3 4 7 6 5 8 0 10")
        ],
        ["peek 10"],
        "give ?, down",
    ),
    "asara": (
        [asara.game_file(f"AABBCDEEE {hand}") for hand in ("AACCDDEEE", "BBBCCDDDD")],
        ["send bank A", "cash 12"],
        " ?",
    ),
}
ASARA_TAPS = {"send bank A": ["hand 1 A"], "cash 12": ["space bank 0", "confirm"]}
RECORDER = """() => {
    window.steps = [];
    const record = () => {
        const html = document.body.outerHTML;
        if (html !== steps.at(-1)) steps.push(html);
    };
    new MutationObserver(record).observe(document.body, {subtree: true, childList: true, attributes: true});
    record();
}"""


def play(player, move):
    if take := re.fullmatch(r"take (\d+) (c?cw)", move):
        player.take(int(take[1]), take[2])
    elif keys := ASARA_TAPS.get(move):
        for key in keys:
            player.click(f'main [data-key="{key}"]')
    elif move.startswith("peek "):
        shamash_board.make(player, move)
    else:
        player.click(f'#controls [data-key="{move}"]')


def after_the_bots_answer(start, turn, seed):
    """The game, with the draws and the bot's choices that the server would make."""
    history = start.copy()

    def push(move):
        history.append(move)
        history.deal(streams)

    for text in turn:
        streams = history.streams(seed)
        for move in history.parse(text):
            push(move)
    while history.state.mover == 1:
        streams = history.streams(seed)
        damask_ai.Bot("random", seed)._player.play_turn(history, Stopwatch(), push)
    return history


@functools.cache
def seeds_that_look_alike(name):
    """A bot and the draws follow the seed and the true deal, so each deal needs its own seed to look like the other."""
    texts, turn, wanted = LOOKALIKES[name]
    starts, found = [history_of(damask_ai.read(text)) for text in texts], [{}, {}]
    for seed in range(1, 2000):
        for own, other, start in zip(found, reversed(found), starts, strict=True):
            history = after_the_bots_answer(start, turn, seed)
            view, played = history.view(0).record(), history.moves[len(start.moves) :]
            if wanted in view.rsplit("\n1: ", 1)[1]:
                own[view] = seed, played
                # Where the answer hides something, it must hide another thing in each deal.
                if view in other and ("?" not in wanted or other[view][1] != played):
                    return [each[view][0] for each in found]
    raise AssertionError("no two seeds give turns that look alike")


@pytest.mark.parametrize("name", LOOKALIKES)
def test_two_deals_that_look_alike_give_the_same_dom_at_every_step(visit, screen, name):
    texts, turn, _ = LOOKALIKES[name]
    films, games = [], []
    for text, seed in zip(texts, seeds_that_look_alike(name), strict=True):
        kept = session(text, "", "random") | {"seed": seed}
        player = visit(kept, preferences={"pace": 1, "obvious": False}, **screen)
        player.page.evaluate(RECORDER)
        for move in turn:
            play(player, move)
        expect(player("#complaint")).to_be_empty()
        films.append(player.page.evaluate("steps"))
        games.append(player.game.record())
    assert games[0] != games[1]
    assert any("Random bot is playing" in step and "marked" in step for step in films[0])
    assert films[0] == films[1]


def test_the_screen_is_the_same_for_lookalikes_through_a_hand_over(visit, screen):
    def film(text):
        player = visit(session(text, "", "", names=["Ann", "Bob"]), **screen)
        covered = player("#board").inner_html()
        player.press("I am Bob")
        return covered, player("main").inner_html()

    first, second, unlike = (film(text) for text in (*SHAMASH.alike, SHAMASH.unlike))
    assert first == second
    assert (first[0] == unlike[0], first[1] == unlike[1]) == (True, False)


def test_a_person_with_no_favours_is_handed_the_screen_too(visit, screen):
    player = visit(session(MIDGAME.replace("favours: ?", ""), "", "", names=["Ann", "Bob"]), **screen)
    player.press("I am Ann")
    player.take(1, "cw")
    player.press("End the turn")
    expect(player("#prompt")).to_have_text("Pass the screen to Bob")


def double_tap(player, screen, first, second):
    """The second half lands on whatever `second` is, wherever the layout has put it."""
    where = {"bubbles": True, "clientX": 50, "clientY": 50}
    player.page.evaluate(
        """async ([selectors, where, pointerType]) => {
            const start = performance.now();
            for (const [index, selector] of selectors.entries()) {
                const control = document.querySelector(selector);
                const click = new MouseEvent("click", {...where, detail: pointerType === "mouse" ? index + 1 : 1});
                Object.defineProperty(click, "timeStamp", {value: start + 200 * index});
                control.dispatchEvent(new PointerEvent("pointerdown", {...where, pointerType}));
                control.dispatchEvent(click);
                while (board.ariaBusy === "true") await new Promise(requestAnimationFrame);
            }
        }""",
        [[first, second], where, "touch" if screen.get("has_touch") else "mouse"],
    )


def test_a_double_tap_neither_ends_the_turn_nor_uncovers_the_next_person(visit, screen):
    player = visit(session(WHOLE_MIDGAME, "", "", names=["Ann", "Bob"]), **screen)
    player.press("I am Ann")
    player.take(1, "cw")
    double_tap(player, screen, '#controls [data-key="mount PK-shield"]', '#controls [data-key="end"]')
    assert "mount PK-shield" in player.kept["text"]
    assert player.game.to_move == 1
    player.button("End the turn").press("Enter")
    player.settle().press("Undo")
    player.press("I am Ann")
    double_tap(player, screen, '#controls [data-key="end"]', "#controls .primary")
    expect(player("#prompt")).to_have_text("Pass the screen to Bob")
    assert {each.get_attribute("aria-label") for each in player(".seat .token").all()} == {"unseen"}


def test_a_peek_that_ends_a_turn_is_seen_before_the_hand_over(visit, screen):
    player = visit(session(shamash.game_file(shamash.IN_ORDER, "take 1"), "", "", names=["Ann", "Bob"]), **screen)
    player.press("I am Ann")
    play(player, "peek 7")
    expect(player("#latest")).to_contain_text("Ann sees card 7")
    expect(player('[data-key="slot 7"]')).to_contain_text("#7")
    expect(player("#controls button")).to_have_text(["Hide my secrets"])
    player.press("Hide my secrets")
    expect(player("#prompt")).to_have_text("Pass the screen to Bob")
    assert not re.search(r"card 7|#7", player("main").inner_html())


def test_a_preview_or_a_tip_shows_no_card_that_the_mover_has_not_seen(visit):
    def film(deal):
        player = visit(session(shamash.game_file(deal, "take 1, peek 0, take 2, peek 0"), "", "random"))
        before = player.kept["text"]
        player.page.evaluate(RECORDER)
        for move in ("peek 7", "take 7", "flip 7 5", "swap-table 7 0", "swap-hand 7 1"):
            shamash_board.preview(player, move)
            expect(player('[data-key="confirm"]')).to_be_visible()
            assert set(player("#board .shamash-card .number").all_inner_texts()) == {"#0", "#1"}
            for key, words in {"slot 7": "Slot 7", "unseen 2 0": "any of 9 cards"}.items():
                shamash_board.tap(player, key)
                expect(player("#tip")).to_contain_text(words)
            player.press("Back")
            player.press("Back")
        player.press("All the cards")
        assert player.kept["text"] == before
        return player.page.evaluate("steps")

    assert film(shamash.IN_ORDER) == film("deal 0 1 10 9 8 7 6 5 4 3 2")


def test_undo_asks_before_it_takes_back_a_peek(visit, screen):
    player = visit(session(shamash.game_file(shamash.IN_ORDER), "", "random", names=["Ann", ""]), **screen)
    shamash_board.make(player, "swap-table 2 3")
    assert "swap-table" in player.kept["text"]
    player.press("Undo")
    assert "swap-table" not in player.kept["text"]
    play(player, "peek 7")
    player.button("Undo").click()
    expect(player("dialog")).to_contain_text("Ann has seen a card")
    player.press("Keep the move")
    assert "slot 7" in player.kept["text"]
    player.button("Undo").click()
    player.press("Undo anyway")
    assert "slot 7" not in player.kept["text"]
