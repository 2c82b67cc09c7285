"""Asara's board."""

import re

import pytest
from playwright.sync_api import expect

from tests.command import ROOT
from tests.games.asara.games import game_file
from tests.web.browser import session
from tests.web.looks import check_access, check_sizes

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}
TABLE = (ROOT / "examples/positions/asara-table.txt").read_text()
# Seat 1 has two red towers, and a choice of turrets for its white base.
BUILDER = """game: asara
players: 2
circle: A, 2 on 3
seat: 1
hand: A A A B B B C C C
stock: white-base, white-turret, white-turret-gold, red-trunk, green-trunk
towers: red base trunk turret, red base turret
"""
# Scrolls to the piece that a keen builder would tap next, and gives its centre if nothing covers it.
NEXT_TAP = """async () => {
    while (board.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve, 10));
    if (document.querySelector("#controls table")) return null;
    const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const turn = document.querySelectorAll("#moves li").length;
    const area = ["bases", "turrets", "trunks", "bases", "turrets", "windows", "spies"][turn % 7];
    const wishes = ['[data-key="confirm"]', "#controls .inviting", '[data-area="circle"] .inviting',
        `[data-area="${area}"] .berth.inviting`, '.inviting[data-key*="green"]',
        '[data-area="bank"] .inviting', ".inviting"];
    const parts = wishes.map(all).find((found) => found.length);
    const part = parts[0].matches(".asara-held") ? parts[turn % parts.length] : parts.at(-1);
    if (board.contains(part)) part.scrollIntoView({ block: "center" });
    const { x, y, width, height } = part.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    if (!part.contains(document.elementFromPoint(...centre))) throw new Error(`${part.dataset.key} is covered`);
    return centre;
}"""


def against_a_rival(text):
    """At a real table, where the page is not told seat 2's hand."""
    kept = session(text, "", "", at_table=True)
    kept["seats"][1]["hidden"] = True
    return kept


def piece(player, key):
    return player(f'main [data-key="{key}"]')


def tap(player, *keys):
    for key in keys:
        player.click(f'main [data-key="{key}"]')


def keys_of(player, selector):
    return player(selector).evaluate_all("parts => parts.map((part) => part.dataset.key)")


@pytest.mark.parametrize("screen", [{"reduced_motion": "reduce"}, PHONE], ids=["desktop", "phone"])
def test_a_whole_game_is_played_by_touch(visit, screen):
    player = visit(session(game_file("AABBCCDDE ABBCCDDEE"), "", "random"), **screen)
    touch = player.page.touchscreen.tap if screen is PHONE else player.page.mouse.click
    for _ in range(400):
        if not (centre := player.page.evaluate(NEXT_TAP)):
            break
        touch(*centre)
    assert player.game.is_over
    own = " ".join(re.findall("^1: .*", player.kept["text"], re.MULTILINE))
    assert {"buy", "cash", "bribe", "build", "found", "add"} <= set(own.split())
    expect(player(".seat .score")).to_have_text([f"{score} pts" for score in player.game.scores])
    expect(player('.seat[data-seat="1"] .spire')).to_have_count(own.count("found"))
    if screen is PHONE:
        check_sizes(player)


def test_a_purchase_is_previewed_and_taken_back_and_what_is_not_allowed_says_why(visit):
    player = visit(against_a_rival(TABLE))
    start = player.kept["text"]
    tap(player, "shown white-base")
    expect(player("#tip")).to_contain_text(re.compile("White base, 8 coins.*Pick a buyer"))
    tap(player, "prize red")
    expect(player("#tip")).to_contain_text("Player 1 wins 8 (height 4); Player 2 wins 4 (height 2)")
    tap(player, "hand 1 A", "space bases 1")
    expect(player("#tip")).to_contain_text("The base market has colour D: it takes a D. A player who has none may")
    tap(player, "hand 1 D", "space bases 1", "shown white-base")
    expect(piece(player, "coins 1")).to_have_accessible_name("19 coins")
    tap(player, "shown red-base")
    expect(player(".foreseen")).to_have_text("Player 1 sends a D to the base market. Player 1 buys a red base for 5.")
    expect(piece(player, "stock 1 red-base")).to_be_visible()
    tap(player, "back")
    expect(piece(player, "coins 1")).to_have_accessible_name("27 coins")
    assert player.kept["text"] == start
    tap(player, "shown green-base-gold", "confirm")
    assert player.kept["text"].endswith("1: send bases D, buy green-base-gold\n")

    # The rival's hand is not known, so any buyer that it could hold is on offer.
    assert keys_of(player, ".to-move .asara-held") == [f"hand 2 {letter}" for letter in "ACDE?"]
    tap(player, "hand 2 ?", "space bank 2", "confirm")
    assert player.kept["text"].endswith("2: send bank ? ?, cash 8\n")
    assert keys_of(player, ".fresh") == ["space bank 2"]

    tap(player, "hand 1 A", "space bank 1")
    assert keys_of(player, "#board .inviting") == ["hand 1 A", "hand 1 B", "hand 1 E"]
    tap(player, "hand 1 E", "confirm")
    assert player.kept["text"].endswith("1: send bank A E, cash 10\n")


def test_towers_are_built_by_touch(visit):
    player = visit(against_a_rival(BUILDER), **PHONE)
    tap(player, "dock A", "space circle 6")
    expect(player("#tip")).to_contain_text("not 7")
    tap(player, "space circle 3")
    assert keys_of(player, "#board .inviting") == ["build 3"]
    tap(player, "build 3", "stock 1 red-trunk")
    assert keys_of(player, "#board .inviting") == ["tower 1 1", "tower 1 2"]
    expect(piece(player, "tower 1 2")).to_be_in_viewport()
    check_sizes(player)
    tap(player, "tower 1 2", "stock 1 green-trunk")
    expect(piece(player, "tower 1 2")).to_have_accessible_name("Tower 2: red, height 3")
    expect(player("#tip")).to_contain_text("A tower has one colour")
    tap(player, "stock 1 white-base", "stock 1 white-turret-gold")
    expect(piece(player, "prize white").locator('[data-seat="1"]')).to_have_text("12")
    tap(player, "confirm")
    assert player.kept["text"].endswith(
        "1: send circle A, build 3, add red-trunk 2, found white-base white-turret-gold\n"
    )


@pytest.mark.parametrize(("screen", "scheme"), [({}, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_hints_are_numbered_and_every_screen_is_accessible(visit, screen, scheme):
    player = visit(against_a_rival(TABLE), color_scheme=scheme, **screen)
    player.press("Hint")
    expect(player("#hints")).to_have_attribute("aria-busy", "false")
    ranks = player("#board [data-rank]").evaluate_all("parts => parts.flatMap((part) => part.dataset.rank.split(', '))")
    assert sorted(ranks) == ["1", "2", "3"]
    assert {"space", "hand"} <= {key.split()[0] for key in keys_of(player, "#board .marked")}
    tap(player, "hand 1 B", "space spies 1")
    expect(piece(player, "pile red-window")).to_have_class(re.compile("inviting"))
    for name in (None, "How to play", "Correct the position"):
        if name:
            player.press(name)
        if name is None or screen:
            check_access(player)
        check_sizes(player)
        if name:
            player.press("Close")


def test_every_step_of_a_plan_is_marked(visit):
    player = visit(against_a_rival(TABLE))
    find = """async (plan) => (await import("./web/asara/targets.js"))
        .targets(board, plan.split(", ").map((text) => ({ text })), []).map((part) => part.dataset.key).join(", ")"""
    for plan, keys in {
        "send bank A E, cash 8": "space bank 2, hand 1 A, hand 1 E",
        "send spies B, bribe 5 red-window": "pile red-window, space spies 1, hand 1 B",
        "send circle A, build 3, found white-base white-turret-gold, add red-trunk 1": (
            "space circle 3, hand 1 A, stock 1 white-base, stock 1 white-turret-gold, "
            "site white-base white-turret-gold, stock 1 red-trunk, tower 1 1"
        ),
    }.items():
        assert player.page.evaluate(find, plan) == keys


def test_a_real_table_is_dealt_by_picture_and_corrected(visit):
    player = visit(against_a_rival("game: asara\nplayers: 2\nmarket-size: 1\nviewer: 1"), **PHONE)
    check_sizes(player)
    for name in ("Red base with gold", "Green trunk", "Black window", "White turret", *["Buyer A"] * 8, "Buyer C"):
        player.press(name, player("#controls"))
    assert keys_of(player, "#board .asara-held") == ["hand 1 A", "hand 1 C", "hand 2 ?"]

    player.press("Correct the position")

    def pick(row, name):
        player.button(name, player.page.get_by_role("group", name=row, exact=True)).click()

    pick("Seat 2: new tower", "Red tower")
    pick("Seat 2 tower 1: add", "Red window")
    pick("Seat 2 tower 1: change", "Red base")
    player.page.get_by_label("Bank: Colour").select_option("D")
    player.page.get_by_label("Bank: Pays 10").select_option("Seat 2")
    player.button("Use this position").click()
    expect(player("dialog .complaint")).to_contain_text("too many")
    pick("Bases: remove", "Red base with gold")
    player.button("Use this position").click()
    expect(piece(player, "tower 2 1")).to_have_accessible_name("Tower 1: red, height 3")
    expect(piece(player, "space bank 1")).to_have_accessible_name("Bank, space 2, pays 10: Player 2's buyer D")
    expect(piece(player, "hand 2 ?")).to_have_accessible_name("Face-down buyer, 8 in hand")
    assert "towers: red base-gold window turret" in player.kept["text"]


def test_a_hand_is_covered_until_its_player_has_the_screen(visit):
    player = visit(session(game_file("AAAAAAAA CCCCCCCC DDDDDDDD"), "", "", ""))
    assert keys_of(player, ".asara-held") == ["hand 1 ?", "hand 2 ?", "hand 3 ?"]
    player.press("I am Player 1")
    assert keys_of(player, "#board .asara-held") == ["hand 1 A", "hand 2 ?", "hand 3 ?"]
    player.press("New game")
    expect(player.page.get_by_role("combobox", name="Game")).to_have_value("asara")
