import random
import re

import pytest
from playwright.sync_api import expect

import damask_ai
from tests.games.silk.playing import CAMP
from tests.web.browser import session
from tests.web.looks import check_access, check_sizes

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}
MINUS = "\N{MINUS SIGN}"
TABLE = """game: silk
row 1: d n l n d
row 2: n l d n n
row 3: d n den l d
row 4: n d l d n
ookami: c2
walls: b1 s, c1 s
round: 3
dice: {dice}
seat: 1
points: {points}
worms: b2 b2 a1
shepherd: a4
mastiff: b4
nurseries: +b2
seat: 2
worms: b2 a2 a2 a2 e3
captured: 1
shepherd: e4
mastiff: d4
nurseries: +e2
"""
# The middle of one of the lit pieces, once the page is idle. A locator's own waits would double a whole game's time.
NEXT_POINT = """async (luck) => {
  while (document.getElementById("board").ariaBusy === "true") await new Promise((go) => setTimeout(go, 10));
  const lit = [...document.querySelectorAll('#board .inviting, [data-key="confirm"]')];
  const shown = lit.filter((part) => part.checkVisibility());
  const part = shown[Math.floor(luck * shown.length)];
  if (!part) return null;
  const { x, y, width, height } = part.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  if (!part.contains(document.elementFromPoint(...point))) throw new Error(`${part.dataset.key} is out of reach`);
  return point;
}"""


def table(dice="5 3", points=2, **keywords):
    return session(TABLE.format(dice=dice, points=points), "", "", names=["Ada", "Ben"], **keywords)


def piece(player, key):
    return player(f'main [data-key="{key}"]')


def tap(player, keys):
    for key in keys.split(", "):
        piece(player, key).first.click()
        player.settle()


def keys_of(player, selector):
    return set(player(selector).evaluate_all("parts => parts.map(part => part.dataset.key)"))


def moves_of(player):
    return player.kept["text"].partition("moves:\n")[2]


def check_looks(player, *schemes):
    check_sizes(player)
    for scheme in schemes:
        player.page.emulate_media(color_scheme=scheme)
        check_access(player)


@pytest.mark.parametrize(("screen", "players"), [({}, 2), (PHONE, 4)], ids=["desktop", "phone"])
def test_a_whole_game_is_played_by_touching_the_board(visit, screen, players):
    # Rich pasture brings the target within a few rounds.
    start = damask_ai.new_game("silk", players=players, pasture_values=[3, 4, 5], seed=1).record()
    player, rng = visit(session(start, "", *["greedy"] * (players - 1)), **screen), random.Random(1)
    for _ in range(1000):
        if not (point := player.page.evaluate(NEXT_POINT, rng.random())):
            break
        player.page.mouse.click(*point)
    assert player.game.is_over
    assert player.game.record().count("\n1: use") >= 3
    expect(player(".silk-score b")).to_have_text([str(score).replace("-", MINUS) for score in player.game.scores])
    expect(player("#complaint")).to_be_empty()


def test_a_graze_and_its_pushes_are_previewed_and_count_only_when_confirmed(visit):
    player = visit(table(), **PHONE)
    tap(player, "die 5")
    assert keys_of(player, "#board .inviting") == {"a1", "b2"}
    expect(piece(player, "b2").locator(".silk-note")).to_have_text("+9")
    tap(player, "b2")
    assert keys_of(player, "#board .inviting") == {"c2", "b3"}
    expect(piece(player, "c2")).to_contain_text("caught")
    expect(piece(player, "b2").locator(".silk-leaving .silk-worm")).to_have_count(3)
    expect(player(".seat .score")).to_have_text(["11 points", "0 points"])
    check_looks(player, "dark", "light")
    tap(player, "b1")
    expect(player("#tip")).to_have_text("A wall is north of b2, and only a shepherd crosses walls")
    tap(player, "back, a1")
    assert keys_of(player, "#board .inviting") == {"b1", "rim n", "rim w"}
    check_sizes(player)
    tap(player, "back, b2, worm of 2, c2, b3, b3")
    assert moves_of(player) == ""
    player.press("Confirm this die")
    assert moves_of(player) == "1: use 5, graze b2, push 2 e, push 1 s, push 1 s\n"


def test_a_wall_is_built_on_a_phone_by_its_tile_and_then_its_side(visit):
    player = visit(table("3 3"), **PHONE)
    tap(player, "die 3")
    expect(player(".silk-edge:visible")).to_have_count(0)
    tap(player, "d2")
    assert keys_of(player, ".silk-side.inviting") == {"side n", "side w"}
    check_looks(player, "dark")
    tap(player, "side s")
    expect(player("#tip")).to_have_text("Neither end has a nursery of Ada, or is joined to one by walls")
    expect(player(".silk-note")).to_have_text(["+3"])
    piece(player, "side n").tap()
    expect(player(".silk-wall")).to_have_count(3)
    tap(player, "die 3, a2, side e, confirm")
    assert moves_of(player).startswith("1: use 3, wall d1 s, use 3, wall a2 e\n")
    expect(player('.fresh[data-seat="1"]')).to_have_count(2)
    tap(player, "e3, confirm")
    expect(player("#prompt")).to_have_text("Ben: pick a die")
    expect(player('.fresh[data-seat="1"]')).to_have_count(2)


def test_a_die_is_turned_at_a_price_and_figures_step_bump_and_wrap(visit):
    player = visit(table("5 2"))
    tap(player, "die 5")
    expect(player(".silk-face b")).to_have_text([f"{MINUS}2", "", f"{MINUS}2", f"{MINUS}1", "free", f"{MINUS}1"])
    tap(player, "face 2")
    expect(player("#tip")).to_have_text("Turning a 5 into a 2 costs 3 points, and Ada has 2")
    tap(player, "face 3, face 4")
    assert "nursery +b4" in keys_of(player, ".silk-corner.inviting")
    tap(player, "die 2, a4, e4")
    expect(player("#tip")).to_have_text("Ben's shepherd is on e4, and Ada's shepherd cannot bump it")
    tap(player, "b4, b1, face 3, wall d1 s, confirm")
    assert moves_of(player).startswith("1: use 2, move shepherd e, bump s, use 5 as 3, wall d1 s\n")


def test_the_camp_is_set_up_and_a_piece_moves_until_it_is_confirmed(visit):
    player = visit(session(f"game: silk\nmoves: {CAMP}", "", ""), **PHONE)
    tap(player, "piece mastiff, b4, d4, confirm, piece nursery")
    check_looks(player, "light")
    tap(player, "nursery +c5")
    expect(player("#tip")).to_have_text("That corner touches no tile with a worm of Player 1")
    tap(player, "nursery +b2, confirm")
    assert moves_of(player).endswith("2: mastiff d4\n1: nursery +b2\n")


def test_the_board_explains_itself(visit):
    player = visit(table(), **PHONE)
    for selector, words in (
        ('[data-key="b2"]', "leafy pasture, worth 3 a worm. 2 worms of Ada. 1 worm of Ben."),
        ('[data-key="c2"]', "The Ookami captures worms"),
        ('[data-seat="2"] .silk-score', "Score 9 = 0 points + 10 for worms on pasture + 0 for enclosures"),
        (".silk-marker", "pays 10 points, once: be the first to empty your supply"),
    ):
        player.click(selector)
        expect(player("#tip")).to_contain_text(words)
    player.press("How to play")
    expect(player("dialog h3")).to_contain_text(["A turn", "Markers", "Points and score"])
    check_looks(player, "dark")


def test_hints_are_numbered_and_every_step_of_a_plan_is_marked(visit):
    player = visit(table())
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    ranks = player(".silk-grid [data-rank]").evaluate_all("parts => parts.map(part => part.dataset.rank)")
    assert sorted(", ".join(ranks).split(", ")) == ["1", "2", "3"]
    assert {"die 5", "die 3"} <= keys_of(player, ".marked")
    check_access(player)
    plan = "use 5 as 2, move shepherd e, bump s, use 3 as 5, graze b2, push 1 s, push 2 e"
    traced = player.page.evaluate(
        """async plan => (await import('./web/silk/board.js')).silkBoard
             .targets(document.body, plan.map(text => ({text}))).map(part => part.dataset.key).join(', ')""",
        plan.split(", "),
    )
    assert traced.startswith("b4, plan a4 e, b1, plan b4 s, b2, b3, plan b2 s, c2, plan b2 e, die 5, face 2, die 3")


def test_draws_are_entered_by_picture(visit):
    player = visit(session("game: silk", "", "", at_table=True), **PHONE)
    tap(player, "b1")
    player.press("leafy")
    player.press("dry")
    assert keys_of(player, ".silk-tile.picked") == {"d1"}
    assert re.findall(r"b1|leafy|dry", moves_of(player)) == ["b1", "leafy", "dry"]
    check_looks(player, "light")
    player = visit(session(TABLE.replace("dice: {dice}", "").format(points=0), "", "", at_table=True), **PHONE)
    tap(player, "a1, confirm")
    check_sizes(player)
    player.press("Rolled 2")
    player.press("Rolled 6")
    assert keys_of(player, ".silk-dice .inviting") == {"die 2", "die 6"}


def test_a_position_is_corrected_by_tapping(visit):
    player = visit(table(at_table=True), **PHONE)
    player.press("Correct the position")

    def edit(keys):
        for key in keys.split(", "):
            player(f'dialog [data-key="{key}"]').click()

    edit("Seat 2, d1, Barren, a3, Wall, b2, side w, Nursery, nursery +d4, Mastiff, d4, Wall, c3")
    check_looks(player, "dark")
    player("dialog").get_by_label("Points").first.fill("7")
    player("dialog").get_by_label("Second die").select_option("6")
    player.button("Use this position").click()
    expect(player("dialog .complaint")).to_contain_text("seat 2's mastiff is placed")
    edit("Mastiff, c4")
    player.button("Use this position").click()
    expect(player("dialog")).to_have_count(0)
    text = player.settle().kept["text"]
    for line in (
        "barren: a3",
        "walls: .*a2 e",
        "worms: d1 ",
        r"nurseries: .*\+d4",
        "mastiff: c4",
        "points: 7",
        "dice: 6 5",
    ):
        assert re.search(f"^{line}", text, re.MULTILINE)


def test_a_game_under_way_is_entered_on_a_bare_board(visit):
    player = visit()
    player.press("Real table")
    player("dialog select").first.select_option("silk")
    player.button("Enter a game under way").click()
    player(".silk-editing").wait_for()
    keys = "c3 Dry a1 b1 c1 d1 e1 a2 Leafy b2 c2 d2 e2 a3 b3 Normal d3 e3 a4 b4 c4 d4 e4 Worm a1 Shepherd a4 Mastiff b4"
    rest = ["Nursery", "nursery +b2", "Seat 2", "nursery +e2", "Shepherd", "e4", "Mastiff", "d4"]
    player.page.evaluate(
        """keys => keys.forEach(key => document.querySelector(`.editor [data-key="${key}"]`).click())""",
        [*keys.split(), *rest],
    )
    player.button("Use this position").click()
    expect(player("#prompt")).to_contain_text("place a worm")
    assert keys_of(player, "#board .inviting") == {"a1", "b1", "a2", "b2"}
