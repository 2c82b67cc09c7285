"""The next step is on the screen, and is put in a player's words."""

import itertools
import re

import pytest
from playwright.sync_api import expect

import damask_ai
from tests.command import ROOT
from tests.games_so_far import LAST_TURN, WHOLE_MIDGAME
from tests.web.browser import DESKTOP, PHONE, session
from tests.web.looks import check_access

TAX = (ROOT / "examples/positions/tax.txt").read_text().replace("favours: ?, ?", "")
SOLO = (ROOT / "examples/positions/solo-last-turn.txt").read_text()
FIVE_FAVOURS = WHOLE_MIDGAME.replace("overstock: R", "overstock: R\nfavours: K, Y, D, fleur, concave")
# Whether each part is wholly on the screen, with nothing over its middle or its foot.
IN_VIEW = """selector => {
    const parts = [...document.querySelectorAll(selector)];
    return parts.length && parts.every(part => {
        const box = part.getBoundingClientRect(), x = box.left + box.width / 2;
        const isBare = y => part.contains(document.elementFromPoint(x, y));
        return box.top >= 0 && isBare(box.top + box.height / 2) && isBare(box.bottom - 2);
    });
}"""


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def play(request, visit):
    def play(text, *bots, **keywords):
        return visit(session(text, *bots, **keywords), viewport=request.param, reduced_motion="reduce")

    return play


def expect_in_view(player, selector):
    player.page.wait_for_function(IN_VIEW, arg=selector, timeout=10_000)


def test_the_result_is_in_view_and_a_tie_is_explained(play):
    player = play(LAST_TURN.replace("coins: 12", "coins: 10\nfavours: R"), "", "club", names=["Ann", "Bob"])
    player.take(1, "cw")
    player.page.evaluate("scrollTo(0, 9999)")
    player.press("End the turn")
    expect_in_view(player, "#prompt, .ruling, #controls tfoot td")
    expect(player(".ruling")).to_contain_text("Ann and Bob tie on 10 points. The tie goes to Bob, for the most favours")


def test_the_solo_target_is_told_before_and_after(play):
    player = play(SOLO, "")
    expect(player(".target")).to_have_text("You win with 36 points or more.")
    player.take(1, "cw")
    player.press("End the turn")
    expect(player(".ruling")).to_contain_text(f"won with 36 points, so {player.game.scores[0]} is")


def test_the_supply_is_in_view_when_a_damask_is_asked_for_and_its_columns_stand_upright(play):
    player = play(damask_ai.new_game(seed=1).record(), "novice", "")
    expect(player("#prompt")).to_contain_text("pick a damask")
    expect_in_view(player, ".supply button")
    for number in (1, 2):
        column = player(f'[data-key="column {number}"]')
        expect(column).to_contain_text(f"Column {number}")
        assert len({card.bounding_box()["x"] for card in column.locator(".card").all()}) == 1
    expect(player(".supply .pattern")).to_have_text([re.compile("concave|fleur|shield|square")] * 6)
    player.press("How to play")
    expect(player("dialog .patterns .things")).to_have_text(["concave", "fleur", "shield", "square"])


def test_on_a_phone_cubes_are_40_px_targets_that_do_not_overlap(visit):
    full_wheel = TAX.replace("phase: tax", "")
    player = visit(session(full_wheel, "club", "club", ""), viewport=PHONE, reduced_motion="reduce")
    boxes = player(".wheel > .piece, .holding .piece").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    assert len(boxes) == 26 + 2
    assert min(min(box["width"], box["height"]) for box in boxes) >= 40
    assert all(max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) >= 40 for a, b in itertools.combinations(boxes, 2))
    for label, part in (("damasks", ".supply button"), ("cubes", ".wheel > .piece")):
        player.press(f"Show the {label}")
        expect_in_view(player, part)


def test_hints_leave_their_pieces_in_view_and_each_says_what_sets_it_apart(play):
    player = play(WHOLE_MIDGAME, "", "club")
    player.page.evaluate("scrollTo(0, 9999)")
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    expect(player("#lead")).to_contain_text("ahead of the best rival")
    for row in player("#hints li").all():
        row.locator("button").focus()
        row.evaluate("row => row.scrollIntoView({block: 'nearest', inline: 'center'})")
        expect(row).to_have_class("active")
        is_take = row.locator(".plan").inner_text().startswith("Take")
        expect_in_view(player, ".wheel .marked" if is_take else ".market .marked, .seat .marked")
    apart = [tuple(row.locator("strong").all_inner_texts()) for row in player("#hints li").all()]
    assert all(apart)
    assert len(set(apart)) == 3


def test_hints_with_the_same_reasons_name_the_steps_that_differ(visit):
    plans = [{"words": f"Take 2 cubes, {step}", "reasons": ["adds no tax"]} for step in ("end the turn", "steal 1 red")]
    script = "async plans => (await import('./web/contrast.js')).contrasted(plans[1], plans)"
    assert visit().page.evaluate(script, plans) == [
        {"words": "adds no tax", "isOwn": False},
        {"words": "unlike plan 1: steal 1 red", "isOwn": True},
    ]


@pytest.mark.parametrize(
    ("coins", "label", "relieves"),
    [
        (10, "Pay 2 coins", True),
        (1, "Pay 1 coin, all that you have", False),
        (0, "Pay nothing: you have no coins", False),
    ],
)
def test_the_tax_says_what_is_due_and_sells_only_a_relief_that_helps(play, coins, label, relieves):
    player = play(TAX.replace("coins: 10", f"coins: {coins}"), "club", "club", "")
    expect(player("#prompt")).to_have_text("Player 3: the tax is 2 coins")
    expect(player('[data-key="pay"]')).to_have_text(label)
    player.press("Spend favours…")
    player.press("yellow favour")
    player.press("pink favour")
    expect(player('[data-key^="relief"]')).to_have_count(int(relieves))


def test_favours_are_spent_by_picking_the_tokens(play):
    player = play(FIVE_FAVOURS, "", "club")
    player.press("Spend favours…")
    player.press("Back")
    player.press("Spend favours…")
    offers = player(".spending [data-key]")
    expect(offers).to_have_count(0)
    player.press("black favour")
    expect(offers).to_have_text([re.compile(f"Refresh column {number} .* black favour") for number in (1, 2)])
    expect_in_view(player, ".supply .card")
    player.press("yellow favour")
    player.press("fleur favour")
    expect(player.button("concave favour")).to_be_disabled()
    expect_in_view(player, ".spending button")
    check_access(player)
    player.click(".spending [data-key]")
    assert "swap K Y fleur" in player.kept["text"]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("damask", "6 fashion tiles"),
        ("shamash", "11 dealt cards"),
        ("asara", "tower sections"),
        ("silk", "1 den position"),
        ("carcassonne", "1 tile"),
    ],
)
def test_a_draw_is_asked_for_in_plain_words(play, game, words):
    player = play(f"game: {game}\nplayers: 2".replace("shamash\nplayers: 2", "shamash"), "", "", at_table=True)
    expect(player("#prompt")).to_contain_text(words)


def test_a_refused_draw_is_told_in_plain_words(play):
    player = play(WHOLE_MIDGAME + "\nmoves:\ndraw KP-shield\n", "", "", at_table=True)
    player.pick(player("#controls"), "KP-shield")
    expect(player("#complaint")).to_have_text("That damask is not in the bag")


def test_the_editor_refuses_in_plain_words(play):
    player = play(LAST_TURN, "", "", at_table=True)
    player.press("Correct the position")
    player('[data-field="/to-spoke"] input').fill("40")
    player.button("Use this position").click()
    expect(player("dialog .complaint")).to_have_text("got 40, but it must be 1 to 13 before the take")


def test_impossible_positions_are_told_without_notation(visit):
    page, script = visit().page, "async words => (await import('./web/damask/plain.js')).plainly(words)"
    for old, new, words in (
        ("RY-shield", "KP-shield", "only one black and pink shield"),
        ("PPPKK", "PPRR", "2 pink and 2 red does not fit the pink and black fleur, which takes"),
        ("Y fleur", "K fleur", "only one black tile"),
        ("coins: 12", "favours: R, R, R", "of the favour red"),
        ("season: 3", "season: 3\nphase: draft", "while first damasks are picked"),
    ):
        with pytest.raises(damask_ai.PositionError) as refusal:
            damask_ai.read(LAST_TURN.replace(old, new))
        plain = page.evaluate(script, str(refusal.value))
        assert words in plain
        assert not re.search(r"the phase|\b[KRDLYP]+\b", plain)


def test_a_long_account_leaves_the_controls_in_view(play):
    game = damask_ai.new_game(players=4, seed=3)
    bot = damask_ai.Bot("club", 3)
    for _ in range(4 + 4 * 4):
        bot.play_turn(game)
    player = play(game.record(), "", "club", "club", "club")
    expect(player("#latest p").nth(2)).to_be_attached()
    expect_in_view(player, "#prompt, #hint, .wheel > .piece")
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    expect_in_view(player, "#prompt, #hints li:first-child button")
