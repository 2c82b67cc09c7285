"""Carcassonne's board, played by touch."""

import math
import random
import time

import pytest
from playwright.sync_api import expect

import damask_ai
from tests.games.carcassonne.test_bga import OPENING, log
from tests.games.playing import random_game
from tests.web.browser import session
from tests.web.looks import check_access, check_sizes

DESKTOP = {"reduced_motion": "reduce"}
PHONE = {**DESKTOP, "viewport": {"width": 390, "height": 844}, "has_touch": True}
BOTH = "game: carcassonne\ninns-cathedrals: on\ntraders-builders: on\n"
FIRST_TILE = "game: carcassonne\nmoves: tile E"
# Seat 1 holds the first city, which is open to the north. Seat 2 has drawn a city's end with a road across it.
HELD_CITY = BOTH + "moves: tile F, place 0 -1 r1, follower cEW, tile D"
NAMES = ["Ann", "<b>Bob</b>"]
# The page drops a second tap that comes this soon and this near, if the first put another button under it.
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.45, 30
WITHIN_REACH = """selector => [...document.querySelectorAll(selector)].flatMap((part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  return part.contains(document.elementFromPoint(...point)) ? [{ key: part.dataset.key, point, width }] : [];
})"""


class Finger:
    """Touches only what is in view and uncovered, and never scrolls."""

    def __init__(self, player, is_touch):
        self.player, self.is_touch, self.last = player, is_touch, ((0, 0), 0)

    def reachable(self, selector):
        return self.player.page.evaluate(WITHIN_REACH, selector)

    def tap_at(self, point):
        page, (before, when) = self.player.page, self.last
        if self.is_touch and math.dist(point, before) < DOUBLE_TAP_PIXELS:
            time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        (page.touchscreen.tap if self.is_touch else page.mouse.click)(*point)
        self.last = (point, time.monotonic())
        self.player.settle()

    def tap(self, key):
        (target,) = self.reachable(f'#board [data-key="{key}"]')
        self.tap_at(target["point"])


def point_of(player, x, y):
    """Where a point of the table is on the screen. A tile is 1 by 1."""
    box = player("#board .zoom-plane").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["width"]


def scale_of(player):
    return player("#board .zoom-plane").bounding_box()["width"]


def lit(player):
    parts = "parts => parts.map((part) => `${part.closest('[data-cell]').dataset.cell} ${part.dataset.spot}`)"
    return sorted(player(".lit").evaluate_all(parts))


def check_looks(player):
    check_sizes(player)
    for scheme in ("light", "dark"):
        player.page.emulate_media(color_scheme=scheme)
        check_access(player)


@pytest.mark.parametrize(
    ("start", "screen", "tile_count"),
    [("game: carcassonne\nplayers: 4", DESKTOP, 72), (BOTH + "players: 6", PHONE, 114)],
    ids=["desktop", "phone with both expansions"],
)
def test_a_whole_game_by_touching_the_board(visit, start, screen, tile_count):
    player = visit(session(start, "", *["random"] * (damask_ai.read(start).players - 1)), **screen)
    finger, rng, pieces = Finger(player, screen is PHONE), random.Random(1), 0
    while not player("#controls table").count():
        if cells := finger.reachable("#board button.cell"):
            cell = rng.choice(cells)
            assert cell["width"] >= (39.5 if screen is PHONE else 25.5)
            finger.tap_at(cell["point"])
            if rng.random() < 0.3 and finger.reachable('[data-key="turn"]'):
                finger.tap(cell["key"])
        if finger.reachable('[data-key="lay"]'):
            finger.tap("lay")
        spots = finger.reachable(".spot")
        assert len(spots) == player(".spot").count()
        if spots and rng.random() < 0.5:
            finger.tap_at(rng.choice(spots)["point"])
            pieces += 1
        finger.tap("confirm")
    game = player.game
    table = game.to_dict()
    assert game.is_over
    assert player(".sheet [data-cell]").count() == len(table["tiles"]) == tile_count - len(table["discards"])
    assert player(".seat .score").all_inner_texts() == [str(score) for score in game.scores]
    own = [line for line in game.record().splitlines() if line.startswith("1: ")]
    assert sum(not line.endswith("pass") for line in own) == pieces > 3


def test_a_move_is_tried_taken_back_and_confirmed(visit):
    player = visit(session(BOTH + "moves: tile E", "", "", names=NAMES), **PHONE)
    finger, before = Finger(player, True), player.kept["text"]
    assert player("button.cell").count() == 2
    turns = []
    for _ in range(4):
        finger.tap("cell 0 1")
        turns.append(player(".cell.picked").get_attribute("aria-label").split(".")[0].split()[-1])
    assert turns == ["east", "south", "west", "east"]
    finger.tap("cell 0 -1")
    expect(player("#controls")).to_contain_text("Completes a city of 2 tiles: nobody scores")
    check_sizes(player)
    finger.tap("lay")
    finger.tap("spot cN")
    expect(player("#controls")).to_contain_text("Completes a city of 2 tiles: 2 for Ann")
    assert lit(player) == ["0 -1 cN", "0 0 cN"]
    check_looks(player)
    for left in (".spot[aria-pressed=true]", ".spot", ".cell.picked"):
        assert player(left).count()
        finger.tap("back")
        expect(player(left)).to_have_count(0)
    assert player.kept["text"] == before
    for key in ("cell 0 -1", "lay", "spot f234567", "big", "confirm"):
        finger.tap(key)
    assert "1: place 0 -1 r2, big f234567\n" in player.kept["text"]
    expect(player('.fresh[data-seat="1"]')).to_have_count(1)
    assert player("main b").filter(has_text="Bob").count() == 0


@pytest.mark.parametrize(
    ("moves", "cell", "piece"),
    [
        ("tile G, place 0 -1 r1, follower cEW, tile U, place 1 0 r0, pass, tile F", "0 -2", "builder cEW"),
        ("tile E, place 0 -1 r2, follower f234567, tile U, place -1 0 r0, pass, tile B", "0 -2", "pig f01234567"),
    ],
)
def test_the_builder_and_the_pig_are_placed_by_a_tap(visit, moves, cell, piece):
    player = visit(session(f"{BOTH}moves: {moves}", "", ""), **PHONE)
    finger = Finger(player, True)
    for key in (f"cell {cell}", "lay", f"spot {piece.split()[1]}", "confirm"):
        finger.tap(key)
    assert f", {piece}\n" in player.kept["text"]


def test_the_table_explains_itself_and_its_refusals(visit):
    player = visit(session(HELD_CITY, "", "", names=NAMES), **DESKTOP)
    finger = Finger(player, False)
    player.page.mouse.move(*point_of(player, 0.5, 0.1))
    assert lit(player) == ["0 -1 cEW", "0 0 cN"]
    expect(player(".caption")).to_have_text(
        "City of 2 tiles with 1 shield, 1 open end. Ann holds it. If the game ended now, it would pay 3 points."
    )
    finger.tap_at(point_of(player, 0.5, 0.8))
    expect(player("#tip")).to_contain_text("Field beside 0 completed cities. Nobody holds it.")
    assert lit(player) == ["0 0 f3456"]
    finger.tap_at(point_of(player, 1.5, 1.5))
    expect(player("#tip")).to_contain_text("must share a side")
    for key in ("cell 0 -2", "lay"):
        finger.tap(key)
    finger.tap_at(point_of(player, 0.5, -1.12))
    expect(player("#tip")).to_have_text("That city is already held by Ann")
    finger.tap("confirm")
    expect(player('.payment[data-seat="1"]')).to_have_text("+8")


def test_a_gap_shows_the_tiles_that_fit_it(visit):
    player = visit(session(FIRST_TILE, "", ""), **PHONE)
    finger, table = Finger(player, True), player.game.to_dict()
    (space,) = [space for space in table["spaces"] if (space["x"], space["y"]) == (1, 0)]
    count = sum(copies["count"] for copies in table["bag"] if copies["kind"] in space["fittingKinds"])
    finger.tap_at(point_of(player, 1.2, 0.8))
    expect(player("#tip")).to_contain_text("does not fit here")
    expect(player("#tip")).to_contain_text(f"needs road to the west. {count} of the 70 tiles left fit it.")
    finger.tap("bag")
    shown = player("dialog .carcassonne-set").first.locator("[data-kind]")
    assert sorted(shown.evaluate_all("all => all.map((each) => each.dataset.kind)")) == space["fittingKinds"]
    assert player("dialog [data-kind]").count() == len(table["bag"])
    check_looks(player)


def test_the_table_is_dragged_pinched_and_zoomed(visit):
    player = visit(session(FIRST_TILE, "", ""), **PHONE)
    page, (x, y), scale = player.page, point_of(player, 0.5, 1.5), scale_of(player)
    screen = player.context.new_cdp_session(page)

    def swipe(*moments):
        for kind, fingers in zip(("touchStart", "touchMove", "touchMove"), moments, strict=True):
            points = [{"x": x + right, "y": y + down, "id": at} for at, (right, down) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.evaluate("new Promise(requestAnimationFrame)")

    swipe([(0, 0)], [(20, -20)], [(40, -60)])
    assert point_of(player, 0.5, 1.5) == pytest.approx((x + 40, y - 60), abs=2)
    swipe([(-80, -60), (80, -60)], [(-60, -60), (60, -60)], [(-40, -60), (40, -60)])
    assert scale_of(player) == pytest.approx(scale / 2, abs=2)
    x, y = point_of(player, 0.5, 1.5)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -400)
    page.wait_for_function("least => document.querySelector('.zoom-plane').offsetWidth > least", arg=scale * 0.9)
    assert point_of(player, 0.5, 1.5) == pytest.approx((x, y), abs=3)
    page.mouse.down()
    page.mouse.move(x - 30, y, steps=2)
    page.mouse.up()
    expect(player(".cell.picked")).to_have_count(0)
    finger = Finger(player, True)
    for _ in range(4):
        finger.tap("Zoom out")
    assert scale_of(player) < 40
    check_sizes(player)
    finger.tap_at(point_of(player, 0.5, 1.5))
    expect(player(".cell.picked")).to_be_visible()
    assert scale_of(player) >= 40
    finger.tap("Show the whole table")
    assert scale_of(player) == scale


def test_hints_are_numbered_on_the_table_with_their_tiles_and_pieces(visit):
    player = visit(session(HELD_CITY, "", ""), **PHONE)
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    ranks = player("#board [data-rank]").evaluate_all("parts => parts.flatMap((part) => part.dataset.rank.split(', '))")
    assert sorted(ranks) == ["1", "2", "3"]
    for frame in player("#board [data-rank]").all():
        expect(frame).to_be_in_viewport()
    plan = player("#hints .plan").first.inner_text()
    assert f" at {player('.outline.marked').get_attribute('data-cell')}," in plan
    assert player(".marked > .carcassonne-tile").count() == 1
    assert player(".marked > .carcassonne-figure").count() == ("no piece" not in plan)


def test_at_a_real_table_a_draw_is_picked_by_picture_and_the_table_corrected(visit):
    start = BOTH + "moves: tile F, place 0 -1 r1, follower cEW"
    player = visit(session(start, "", "", names=NAMES, at_table=True), **PHONE)
    assert player("#controls button .carcassonne-tile").count() == 65
    check_looks(player)
    player.press("4", player("#controls"))
    expect(player('[data-key="tile D"]')).to_be_hidden()
    player.click('[data-key="tile TB6"]')
    assert player.kept["text"].endswith("tile TB6\n")
    player.press("Correct the position")
    for key in ("cell 0 -1", "piece", "cell 1 0", "tile V", "turn", "turn"):
        player.click(f'dialog [data-key="{key}"]')
    player.button("Use this position").click()
    expect(player("dialog .complaint")).to_contain_text("its west side would be field")
    for key in ("turn", "turn", "piece"):
        player.click(f'dialog [data-key="{key}"]')
    player('[data-key="Whose"]').select_option("2")
    check_looks(player)
    player.click('dialog [data-key="spot rSW"]')
    player.page.get_by_label("Points", exact=True).first.fill("7")
    player.button("Use this position").click()
    expect(player("dialog")).to_have_count(0)
    table = player.settle().game.to_dict()
    assert table["tiles"][-1] == {"kind": "V", "x": 1, "y": 0, "rotation": 0}
    assert [(piece["seat"], piece["x"], piece["spot"]) for piece in table["pieces"]] == [(2, 1, "rSW")]
    assert (table["drawn"], table["turn"], table["seats"][0]["points"]) == ("TB6", 2, 7)


def test_new_game_names_the_scorings_and_the_help_follows_them(visit):
    player = visit(session(FIRST_TILE, "", "random"), **PHONE)
    player.press("New game")
    player("[name=small-city-points]").select_option(label="Today's: 4 for a small city")
    player("[name=traders-builders]").select_option("on")
    player.button("Start").click()
    expect(player("dialog")).to_have_count(0)
    assert "small-city-points: 4" in player.settle().kept["text"]
    player.press("How to play")
    expect(player("dialog")).to_contain_text("one of only two tiles pays 4")
    expect(player("dialog")).to_contain_text("Traders & Builders")
    expect(player("dialog")).not_to_contain_text("Cathedrals")
    check_looks(player)


def open_file(player, text, opener="Open a file"):
    player.press("More")
    with player.page.expect_file_chooser() as chooser:
        player.button(opener).click()
    chooser.value.set_files({"name": "table.json", "mimeType": "text/plain", "buffer": text.encode()})
    expect(player("dialog")).to_have_count(0)
    return player.settle()


def test_a_saved_log_is_reviewed_and_replayed_with_its_players_names(visit):
    player = open_file(visit(session(FIRST_TILE, "", "")), log(*OPENING), "Review a Carcassonne log")
    assert [(seat["name"], seat["bot"]) for seat in player.kept["seats"]] == [("Ann, #1", ""), ("Böb", "")]
    expect(player("#moves")).to_contain_text("Böb draws tile U")
    player("#review .turns button").filter(has_text="2. Böb").click()
    expect(player(".stage-board .sheet [data-cell]")).to_have_count(2)
    player.button("Step forward").click()
    expect(player(".stage-board .sheet [data-cell]")).to_have_count(3)
    assert player(".stage-board :is(.cell, .spot, .steps button)").count() == 0


def test_a_finished_game_with_a_result_is_shown(visit):
    game = random_game("carcassonne", 2, seed=1)
    text = f"names: <b>Ann</b>, <b>Bob</b>\nresult: winners {game.winners[0]}\n{game.record()}"
    player = open_file(visit(session(FIRST_TILE, "", "")), text)
    expect(player("#prompt")).to_contain_text(["<b>Ann</b>", "<b>Bob</b>"][game.winners[0] - 1])
    assert player.game.result.winners == tuple(game.winners)


def test_a_tap_counts_straight_after_a_flick(visit):
    player = visit(session(FIRST_TILE, "", ""), **PHONE)
    screen, finger = player.context.new_cdp_session(player.page), Finger(player, True)
    (x, y), scale, started = point_of(player, 0.5, 1.5), scale_of(player), time.time()
    for step, kind in enumerate(("touchStart", *["touchMove"] * 4, "touchEnd")):
        points = [] if kind == "touchEnd" else [{"x": x, "y": y - 30 * step}]
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": started + step / 100}
        )
    finger.tap("Zoom out")
    player.page.wait_for_function("old => document.querySelector('.zoom-plane').offsetWidth < old", arg=scale)


def test_the_account_and_the_hints_show_tiles_as_pictures(visit):
    player = visit(session(HELD_CITY, "", "", names=["tile A", "Bob"]), **DESKTOP)
    placed = player('#latest [data-kind="tile_placed"]')
    expect(placed).to_have_text("tile A places tile F at 0 -1, turned right.")
    expect(placed.locator(".spoken")).to_have_text("tile F at 0 -1, turned right")
    expect(placed.locator("svg > g").first).to_have_attribute("transform", "rotate(90 50 50)")
    player.click("#hint")
    expect(player("#hints .plan .carcassonne-tile")).to_have_count(3)


def test_the_review_and_the_replay_show_tiles_as_pictures(visit):
    player = visit(session(HELD_CITY, "", ""), **DESKTOP)
    player.click("#start-review")
    expect(player("#review progress")).to_be_hidden()
    last = player(".turns li").last
    expect(last.locator(".spoken").first).to_have_text("tile F at 0 -1, turned right")
    last.locator("button").click()
    player('.stage [aria-label="To the end"]').click()
    expect(player(".stage .told .carcassonne-tile").first).to_be_visible()
