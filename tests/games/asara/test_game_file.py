"""Notation, options, views and refusals."""

import re

import pytest

import damask_ai
from tests.games.asara.arranging import arranged
from tests.games.asara.games import MARKETS, game, position_of
from tests.games.asking import legal, moves_of

HANDS, SEEN = "AAABBBCDE AACCCDDEE", "AAABBBCDE ?????????"
TRUNK = "send trunks B, buy red-trunk"
ENDS = "send bases A, buy red-base, send coffer A, send turrets A, buy red-turret, send coffer A, send circle B"
# Seat 3 shows that it lacks A, B and C, while seat 2 plays Es.
SQUEEZE = [
    "send bases A, buy brown-base, send caliph E, send bases ? ?, buy brown-base",
    "send trunks B, buy brown-trunk, send bank E, cash 12, send trunks ? ?, buy brown-trunk",
    "send windows C, buy brown-window, send bank E, cash 10, send windows ? ?, buy brown-window",
    "send turrets D, buy brown-turret",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Send to the Trunk Market b, BUY Black Trunk with gold", "send trunks B, buy black-trunk-gold"),
        ("send base A, buy gold brown\N{EN DASH}base", "send bases A, buy brown-base-gold"),
        (f"{TRUNK}, send trunks E and a", f"{TRUNK}, send trunks A E"),
        (f"{TRUNK}, send trunks CC", f"{TRUNK}, send trunks C C"),
        ("send House of Spies A, bribe 03 white_turret", "send spies A, bribe 3 white-turret"),
        (f"{ENDS}, build2, found red turret + red base", f"{ENDS}, build 2, found red-base red-turret"),
        ("send B to the trunk market, buy black", "send trunks B, buy black-trunk"),
        ("send bases A, buy gold black", "send bases A, buy black-base-gold"),
        ("send bases A, buy base red", "send bases A, buy red-base"),
        ("send spies A, bribe white-turret 5", "send spies A, bribe 5 white-turret"),
        (
            "send spies A, bribe 3 red-base, send spies A, bribe red-turret",
            "send spies A, bribe 3 red-base, send spies A, bribe 5 red-turret",
        ),
        (f"{ENDS}, build 2, found red", f"{ENDS}, build 2, found red-base red-turret"),
    ],
)
def test_moves_as_people_type_them(typed, meant):
    assert ", ".join(moves_of(game(HANDS, typed))[54:]) == meant


@pytest.mark.parametrize(
    ("hands", "moves", "reason"),
    [
        (HANDS, "sned bank A", "did you mean send?"),
        (HANDS, "send bnak A", "did you mean bank?"),
        (HANDS, "send bank F", "'f' is not a buyer"),
        (HANDS, "send bank", "should be written like send trunks B"),
        (HANDS, "send bank A, cash 0", "'0' is not a number"),
        (HANDS, "send spies A, bribe 3 red", "a section needs a shape"),
        (HANDS, "send spies A, bribe white-turret", "should be written like bribe 3"),
        (HANDS, "send bank A, cash", "should be written like cash 12"),
        (HANDS, f"{TRUNK}, send A trunks", "unknown area 'a'"),
        (HANDS, "send bases A, buy blue-base", "blue"),
        (HANDS, "buy red-base", "seat 1 must first send a buyer"),
        (HANDS, "send bank A B", "the bank has no colour yet"),
        (HANDS, "send coffer A B", "the coffer takes one buyer at a time"),
        (HANDS, "send coffer ?", "its buyers must be named"),
        (HANDS, "send circle A", "nothing that it can build"),
        (HANDS, "send caliph A, send caliph A", "the caliph has no empty space"),
        (HANDS, "send caliph A, send bank B", "seat 2 does not hold B"),
        (HANDS, f"{TRUNK}, send trunks A", "has colour B: it takes a B, or a pair"),
        (HANDS, "send bank A, cash 8, send bank C D", "only a seat that lacks the colour"),
        (HANDS, "send bank A, cash 8, send bank A, cash 8", "space 8 of the bank is taken"),
        (HANDS, "send bank A, cash 9", "no space for 9, only 12, 10 and 8"),
        (HANDS, "send bank A, buy red-base", "must now cash"),
        (HANDS, "send bases A, buy red-trunk", "the base market shows no red trunk"),
        (HANDS, "send spies A, bribe 3 brown-base-gold", "buys only from a pile"),
        (
            HANDS,
            "send spies A, bribe 5 white-base, send caliph A, send bases A, buy white-base",
            "costs 8, and seat 1 has 7",
        ),
        (HANDS, f"{ENDS}, build 1", "can be used 2 at a time, not 1"),
        (HANDS, f"{ENDS}, build 8", "1 to 7 sections"),
        (HANDS, f"{ENDS}, build 2, send bank A", "2 sections still to build"),
        (HANDS, f"{ENDS}, build 2, found red-base red-trunk", "one base and one turret"),
        (HANDS, f"{ENDS}, build 2, found red-base green-turret", "would mix red with green"),
        (HANDS, f"{ENDS}, build 2, found red-base-gold red-turret", "no red base with gold in stock"),
        (HANDS, f"{ENDS}, build 2, add red-trunk 1", "seat 1 has 0 towers"),
        (SEEN, "send caliph A, send bank ?", "lies face up, so it must be named"),
        (SEEN, f"{TRUNK}, send trunks A ?", "a pair is written ? ?"),
        (SEEN, f"{TRUNK}, send trunks A B", "must follow the colour"),
        (
            SEEN,
            f"{TRUNK}, send trunks ? ?, buy black-trunk, send caliph A, send bank B",
            "shown by a pair that it has no B",
        ),
        ("AAAAAAAAA ?????????", "send caliph A, send bank A", "only 9 buyers of colour A"),
    ],
)
def test_an_illegal_action_is_refused_with_its_line_and_its_rule(hands, moves, reason):
    with pytest.raises(damask_ai.IllegalActionError, match=f"^line 7: .*{re.escape(reason)}"):
        game(hands, moves)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("moves: section red-trunk", "the base market awaits 9 sections"),
        ("moves: section red-base-gold red-base-gold", "the pile has no red base with gold left"),
        (f"moves: {MARKETS}, buyer A, send bank A", "seat 1 awaits 8 buyers"),
        (f"moves: {MARKETS}, buyer AAAAAAAAA A", "all 9 buyers of colour A are already dealt"),
        (f"moves: {MARKETS}, buyer A ?", "seat 1's buyers must be named"),
        (f"viewer: 2\nmoves: {MARKETS}, buyer A", "does not see seat 1's hand"),
        ("viewer: 3", "viewer: got 3, but it must be 0 to 2"),
        ("players: 5", "must be 2 to 4"),
        ("bank-spaces: 8, 8", "the sums must all differ"),
        ("bank-spaces: 1 2 3 4 5", "must list 1 to 4"),
        ("gold-mix: 1, 1, 1, 5", "must be 0 to 4"),
        ("tallest-points: 8", "must list 2"),
        ("market-size: 13", "must be 1 to 12"),
    ],
)
def test_a_bad_deal_or_option_is_refused(text, reason):
    with pytest.raises(ValueError, match=f"^line [23]: .*{re.escape(reason)}"):
        damask_ai.read(f"game: asara\n{text}")


def test_gold_belongs_to_the_section_that_it_is_joined_to():
    played = damask_ai.read("game: asara\nmoves: section red-base gold-red-base white base gold green-base")
    assert moves_of(played) == [
        f"section {name}" for name in ("red-base", "red-base-gold", "white-base-gold", "green-base")
    ]


def test_a_build_may_not_strand_a_section():
    played = arranged({"hand": "A", "towers": [("red", 2)], "stock": "red-trunk green-base green-turret"}, {})
    played.push("send circle A")
    played.push("build 2")
    with pytest.raises(damask_ai.IllegalActionError, match="the other 1 could not be used"):
        played.push("add red-trunk 1")


def test_a_view_is_refused_once_no_deal_fits_it():
    hands = "ABCDEEEE ???????? ????????"
    assert legal(game(hands, *SQUEEZE, "send coffer ?"), "send turrets ?") == ["send turrets ? ?"]
    with pytest.raises(damask_ai.IllegalActionError, match=r"line 12: .*no deal would fit"):
        game(hands, *SQUEEZE, "send bank E, cash 8", "send turrets ? ?")


@pytest.mark.parametrize(
    ("hands", "viewer"), [(HANDS, None), (SEEN, 1), ("???????? ???????? ABCDEABC", 3), ("????????? ?????????", 0)]
)
def test_the_first_deal_tells_whose_view_a_file_is(hands, viewer):
    record = game(hands).record()
    assert re.findall("viewer: (.)", record) == ([] if viewer is None else [str(viewer)])
    assert damask_ai.read(record).record() == record


def test_a_view_may_name_a_face_down_buyer_that_was_shown():
    played = game(SEEN, TRUNK, "send trunks C C, buy black-trunk")
    assert position_of(played).unseen == [6, 6, 6, 8, 8]
    assert damask_ai.Bot("ismcts:iterations=50").suggest(played)


def test_options_are_written_back_in_one_form():
    played = damask_ai.read("game: asara\nFree Pairs: on\nbank_spaces: 5 15; 9\ngold-mix: 1,1,1,1\nmarket-size: 9")
    assert played.record() == "format: 1\ngame: asara\nplayers: 2\nfree-pairs: yes\nbank-spaces: 15, 9, 5\n"
