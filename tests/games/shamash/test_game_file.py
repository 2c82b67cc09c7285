"""Notation, options, an owner's cards, refusals and words."""

import re
from xml.etree import ElementTree

import pytest

import damask_ai
from damask_ai.game import history_of
from damask_ai.games.shamash.cards import NOTICE
from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT, complaint, output
from tests.games.asking import moves_of
from tests.games.shamash.games import HIDDEN_GIVE, IN_ORDER, PLAIN_DRAFT, game, game_file
from tests.server.running import refusal
from tests.twins.shamash.game import TABLE

UNSEEN_DEAL = "deal" + " ?" * 11
CARDS_FILE = ROOT / "examples/shamash/cards.txt"
OWN_ROWS = ["0 7 7 7 held >= 2 9", *TABLE[1:]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Peek at slot 3", "peek, slot 3"),
        ("flip 8 and 3", "flip, slot 3, slot 8"),
        ("SWAP TABLE 0 5", "swap-table, slot 0, slot 5"),
        ("table_swap, slot 0, slot05", "swap-table, slot 0, slot 5"),
        ("take 2, swap-hand give 2 down for slot 5", "take 2, swap-hand, slot 5, give 2, down"),
        ("take slot 2, swap\N{EN DASH}hand 5 give card 2 face down", "take 2, swap-hand, slot 5, give 2, down"),
    ],
)
def test_moves_as_people_type_them(typed, meant):
    assert ", ".join(moves_of(game(IN_ORDER, typed))[11:]) == meant


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["deal 3 4 3"], "card 3 is already in slot 0"),
        (["deal 3, take 1"], "the deal is not over, with 10 cards to come"),
        (["deal 3 ?"], "the true game names every card"),
        (["deal ? 3"], "a view has deal ?"),
        ([IN_ORDER, "deal 1"], "all 11 cards have been dealt"),
        ([IN_ORDER, "take 11"], "'11' is not a slot; they are numbered 0 to 10"),
        ([IN_ORDER, "peak"], "did you mean peek?"),
        ([IN_ORDER, "take 5"], "slot 5 is covered"),
        ([IN_ORDER, "take 1, take 2"], "has taken this turn's card"),
        ([IN_ORDER, "peek 1, flip"], "has had this turn's action"),
        ([IN_ORDER, "take 1, peek 1"], "slot 1 is empty"),
        ([IN_ORDER, "swap-hand"], "seat 1 has no card to give yet"),
        ([IN_ORDER, "swap-table 3 10"], "under the opponent's Handle"),
        ([IN_ORDER, "flip 3 3"], "the two slots must differ"),
        ([IN_ORDER, "flip, slot 10, slot 10"], "the two slots must differ"),
        ([IN_ORDER, "swap-table, slot 10"], "under the opponent's Handle"),
        ([IN_ORDER, "take 1, flip, slot 4, slot 1"], "slot 1 is empty"),
        ([IN_ORDER, "take 1, swap-hand give 1"], "names a slot as well as a card"),
        ([IN_ORDER, "take 1, swap-hand 5 give 2"], "seat 1 does not hold card 2; it holds 1"),
        ([IN_ORDER, "take 1, swap-hand 5 give ?"], "give ? is only for another seat's view"),
        ([IN_ORDER, "take 1, see 1"], "only a view has see"),
        ([IN_ORDER, "play 1"], "seat 1 is to take a card and peek, flip or swap"),
        ([IN_ORDER, PLAIN_DRAFT, "peek"], "seat 1 is to play a card"),
        ([UNSEEN_DEAL, "peek 1, see 4, take 1, see 5"], "the cards that would are 4"),
        ([UNSEEN_DEAL, "flip 1 2, see 4, take 1"], "shown 1 card here"),
        ([UNSEEN_DEAL, "take 1, swap-hand 5 give 2"], "this view does not see what seat 1 gives"),
    ],
)
def test_a_refusal_names_the_line_and_the_rule(moves, reason):
    with pytest.raises(ValueError, match=f"^line {3 + len(moves)}: moves: .*{re.escape(reason)}"):
        game(*moves)


@pytest.mark.parametrize(
    ("moves", "viewer"),
    [("take 1, see 4", 1), ("take 1, peek 3", 2), ("peek 3, take 1", 2), ("peek 3", 1), ("swap-table 1 2, take 1", 2)],
)
def test_a_view_need_not_say_whose_it_is(moves, viewer):
    assert f"viewer: {viewer}\n" in game(UNSEEN_DEAL, moves).record()


def test_a_bot_refuses_another_seats_view():
    with pytest.raises(ValueError, match="seat 1 is to move, but this is not its view"):
        damask_ai.Bot("greedy").suggest(game(IN_ORDER).view(2))


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("swap-facing: kept", "got 'kept', but it must be choose or keep"),
        ("players: 3", "it must be 2"),
        ("viewer: 3", "it must be 0 to 2"),
        (f"cards: {', '.join(TABLE[:10])}", "it lists 10 cards, but must list 11"),
        (f"cards: {', '.join(TABLE * 2)}", "it lists 22 cards"),
        ("cards: 4 0 3 5 total == 8 3", "card 0: candles: got 4, but it must be 0 to 3"),
        (f"cards: {TABLE[0]}, 0 0 16 5 total == 8 3", "card 1: hand: got 16, but it must be 0 to 15"),
        ("cards: 0 0 3 5 totl == 8 3", "unknown measure 'totl' (did you mean total?)"),
        ("cards: 0 0 3 5 total > 8 3", "unknown relation '>'"),
        (f"cards: 0 {', '.join(TABLE)}", "card 0: got '0 0 0 3 5 total == 8', but a row is candles"),
    ],
)
def test_bad_options(keys, reason):
    with pytest.raises(ValueError, match=f"^line 2: .*{re.escape(reason)}"):
        game(keys=keys)


def test_options_as_people_type_them():
    typed = damask_ai.new_game("shamash", seed=1, shamash_needs_eight=False, shamash_card="Last Played")
    assert "shamash-card: last-played\nshamash-needs-eight: off\n" in typed.record()


def test_the_example_of_an_owners_file_has_the_stand_ins():
    assert damask_ai.new_game("shamash", seed=1, cards=CARDS_FILE).record() == (
        damask_ai.new_game("shamash", seed=1).record()
    )


@pytest.mark.parametrize("separator", [" ", ",", ";", "\t"])
def test_an_owners_values_travel_in_the_game_file(tmp_path, separator):
    path = tmp_path / "mine.txt"
    path.write_text("# Mine, as printed\r\n" + "\r\n".join(OWN_ROWS).replace(" ", separator), encoding="utf-16")
    record = output("new", "--game", "shamash", "-o", f"cards=@{path}")
    assert f"cards: {', '.join(OWN_ROWS)}\n" in record
    assert NOTICE not in record + str(damask_ai.read(record))


def test_a_missing_file_of_cards():
    assert "none.txt: No such file" in complaint("new", "--game", "shamash", "-o", "cards=@none.txt")


def test_a_server_takes_no_option_for_a_path(engine):
    for value in (f"@{CARDS_FILE}", str(CARDS_FILE)):
        assert "but a row is" in refusal(engine.NewGame, pb.NewGameRequest(game="shamash", options={"cards": value}))
        position = {"text": game_file(keys=f"cards: {value}")}
        assert "but a row is" in refusal(engine.ListActions, pb.ListActionsRequest(position=position))


def test_the_stand_ins_are_declared_wherever_the_game_is_offered(engine):
    played = game(IN_ORDER)
    history = history_of(played)
    offered = next(each for each in engine.ListGames(pb.ListGamesRequest()).games if each.name == "shamash")
    for text in (offered.summary, str(played), played.record(), history.game_type.svg(history.state)):
        assert NOTICE in text
    assert ["choose", "keep"] in [option.choices for option in offered.options if option.type == pb.OPTION_TYPE_CHOICE]


def test_events_tell_a_seat_what_it_saw():
    assert history_of(game(IN_ORDER, HIDDEN_GIVE.format(9)).view(2)).events() == [
        "11 cards are dealt face down",
        "Seat 1 flips slot 8 and slot 9",
        "Slot 8 has card 8 (2 candles), now face up",
        "Slot 9 has card 9 (2 candles), now face up",
        "Seat 1 takes card 9 (2 candles) from slot 9",
        "Seat 2 peeks at slot 10 (seat 2's Handle)",
        "Seat 2 sees card 10 (3 candles)",
        "Seat 2 takes the face-down card from slot 1",
        "Seat 2 gets card 1 (0 candles)",
        "Seat 1 takes the face-down card from slot 2",
        "Seat 1 lays a card face down in slot 5 (the Shamash), in exchange for the card there",
    ]


@pytest.mark.parametrize("moves", ["", "flip", "flip, slot 2", "take 1, swap-hand 5", PLAIN_DRAFT])
def test_every_action_with_a_slot_or_a_card_can_be_clicked(moves):
    played = game(IN_ORDER, moves).view(1)
    history = history_of(played)
    parts = {each.get("data-actions") for each in ElementTree.fromstring(history.game_type.svg(history.state)).iter()}
    wanted = {str(action) for action in played.legal_actions() if " " in str(action)}
    assert wanted
    assert wanted <= parts
