"""Positions with no history, as game files and as typed messages."""

import functools
import random
import re

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

import damask_ai
from damask_ai.errors import InputError, PositionError
from damask_ai.fastcore.asara.rules import unpack
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.games.asara import GAME
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.v1 import asara_pb2 as pb
from tests.command import ROOT
from tests.games.asara.games import FACE_DOWN, game, random_history
from tests.server.spoiling import spoil, spoil_text
from tests.shared import scaled

TABLE = (ROOT / "examples/positions/asara-table.txt").read_text()
TYPED = GAME.typed_messages()
# Seat 2 has shown that its last buyer is no A, B, C or D, but all nine Es are elsewhere.
SQUEEZED = """game: asara
bases: A, 1, 2 pair
trunks: B, 1, 2 pair
windows: C, 1, 2 pair
turrets: D, 1, 2 pair
seat: 1
hand: E E E E E
seat: 2
face-down: ? ? ? ? E E E E
"""


def snapshot(state):
    return History(GAME, state).snapshot()


def typed(state):
    message = pb.AsaraPosition()
    TYPED.write_position(History(GAME, state), message)
    return message


def read_typed(message):
    return TYPED.read_position(message, "asara").state


def changed(*changes, text=TABLE):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.mark.random_games
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_position_and_view_survives_both_forms(players):
    for seed in range(scaled(2)):
        whole, phases = random_history(players, seed), set()
        for index, state in enumerate(whole.states):
            if state.mover < 0 and index % 5 and state != whole.state:
                continue
            view = state.hide(index % players)
            for each in (state, view, view.determinize(index), *[state.hide(0).hide(1)] * (index % 3 == 0)):
                assert read_history(snapshot(each)).state == each
                assert read_typed(typed(each)) == each
            assert (
                typed(view.determinize(1).hide(index % players)).SerializeToString() == typed(view).SerializeToString()
            )
            phases.add(unpack(state.data).phase)
        assert len(phases) == 5


def test_a_record_may_start_from_a_position_at_any_point():
    for history in (whole := random_history(3, 0), whole.view(1)):
        for start in range(0, len(history.moves), 11):
            rest = History(GAME, history.states[start])
            for move in history.moves[start : start + 12]:
                rest.append(move)
            assert read_history(f"# As typed.\n{rest.record()}").states == rest.states


def test_a_view_keeps_the_face_down_buyers_that_were_shown_to_it():
    state = read_history(game("AAABBBCDE ?????????", FACE_DOWN.format("C C", "A")).record()).state
    assert "viewer: 1\n" in snapshot(state)
    assert read_history(snapshot(state)).state == read_typed(typed(state)) == state


@pytest.mark.parametrize(
    "changes",
    [
        ("viewer: 1\n", "", "turn: 1\n", "", "hand: ? ? ? ? ?\n", ""),
        ("2 brown, green, green-gold, red, 2 black", "brown brown green gold-green red black black"),
        ("2 green, red-gold, black,", "green trunk; green trunk; gold red trunk; black trunk;"),
        ("2 brown, green, green-gold", "2 brown, green*, green"),
        ("B, 1, 2 pair", "b 1, seat 2+"),
        ("A A B D E E", "e,e, dbaa"),
        ("red base trunk window-gold turret", "Red base turret trunk gold-window"),
        ("brown base turret", "brown-base brown-turret"),
    ],
)
def test_a_position_as_people_type_it(changes):
    assert read_history(changed(*changes)).state == read_history(TABLE).state


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (("year: 3", "year: 5"), "line 5: year: got 5, but it must be 1 to 4"),
        (("year: 3", "yaer: 3"), "line 5: yaer: unknown key 'yaer' (did you mean year?)"),
        (("seat: 2", "seat: 3"), "line 24: seat: the game has only 2 players"),
        (("coins: 27", "coins: -1"), "line 18: coins: got -1, but it must be 0 to 999"),
        (
            ("A A B D E E", "A A B D E"),
            "line 20: hand: a seat is dealt 9 buyers, but this one has 5 in hand, 3 face up",
        ),
        (("A A B D E E", "A A B D E ?"), "line 20: hand: this is seat 1's view"),
        (("hand: ? ? ? ? ?", "hand: ? ? ? ? A"), "line 27: hand: this view does not see seat 2's hand"),
        (("viewer: 1", "", "? ? ? ? ?", "AACCD"), "line 28: face-down: the true game names every buyer"),
        (("viewer: 1", "", "? ? ? ? ?", "AACCB", "? ? ?", "CCC"), "line 27: hand: the seat has shown by a pair that"),
        (("A A B D E E", "AAAAAA", "down: ? ? ?", "down: AAA"), "line 28: face-down: one A too many"),
        (("down: ? ? ?", "down: ?"), "line 28: face-down: got 1 buyer, but the seat's pairs on the board have 2"),
        (("stock: green-window", "stock: red-trunk-gold"), "line 29: stock: one red-trunk-gold too many"),
        (("brown base turret", "brown base trunk"), "line 22: towers: tower 2 must have one base and one turret"),
        (("brown base turret", "brown-base red-turret"), "line 22: towers: tower 2 must be all of one colour"),
        (("brown base turret", "brown 2"), "line 22: towers: 'brown 2' is not a tower"),
        (("3 brown", "4 brown"), "line 10: window-market: got 10 sections, but a full market shows 9"),
        (("3 brown", "red-base"), "line 10: window-market: the window market cannot show a red base"),
        (("D, 1", "1"), "line 12: bases: a buyer lies face up at the base market, so its colour is required"),
        (("D, 1", "D"), "line 12: bases: no buyer lies face up at the base market"),
        (("D, 1", "D, 3"), "line 12: bases: a space has seat 3"),
        (("D, 1", "D, 1, 1, 1, 1, 1"), "line 12: bases: got 5 spaces, but the base market has 4"),
        (("1, 2 pair", "2 pair, 1"), "line 13: trunks: a pair cannot be the first"),
        (("1 on 12", "1 on 11"), "line 15: bank: the bank has no space for 11, only 12, 10 and 8"),
        (("1 on 12", "1"), "line 15: bank: '1' is not a seat on a space; write the area like `B, 1 on 12`"),
        (("1 on 12", "1 on 12, 2 on 12"), "line 15: bank: space 12 is given twice"),
        (("bases: D, 1", "caliph: D, 1\npatron: 2"), "line 13: patron: seat 1 is at the caliph"),
        (("turn: 1", "phase: choosing"), "choosing: it is required in the phase choosing"),
        (("turn: 1", "choosing: coffer"), "line 6: choosing: there is nothing to choose at the coffer"),
        (
            ("turn: 1", "choosing: bases", "D E E", "E E", "27", "2"),
            "line 6: choosing: a buyer at the base market must",
        ),
        (("turn: 1", "to-build: 2"), "line 6: to-build: seat 1 has no plot in the circle that costs 2 or more"),
        (("turn: 1", "turn: 2\nto-build: 2"), "line 7: to-build: seat 2 cannot build exactly 2 sections"),
        (("turn: 1", "phase: over"), "line 5: year: the game is over only after year 4"),
        (("turn: 1", "phase: dealing"), "line 12: bases: no buyer is on the board during the deal"),
    ],
)
def test_an_impossible_position_is_refused_with_its_line_and_its_rule(changes, complaint):
    with pytest.raises(PositionError, match=f"^{re.escape(complaint)}"):
        damask_ai.read(changed(*changes))


def test_a_view_must_be_one_that_can_be_dealt():
    with pytest.raises(PositionError, match=r"^line 8: seat: hand of seat 2: no deal would fit"):
        damask_ai.read(SQUEEZED)
    state = read_history(changed("? E E E E", "? ? E E E", text=SQUEEZED)).state
    assert unpack(state.determinize(0).data).seats[1].hand == [4]


def test_a_reply_has_all_that_a_board_shows():
    shown = MessageToDict(typed(read_history(TABLE).state))
    bases, trunks, _, _, circle, bank, spies, _, coffer = shown["areas"]
    assert (len(bases["sections"]), len(bases["pile"])) == (8, 6)
    assert bases["sections"][3] == {
        "colour": "ASARA_COLOUR_GREEN",
        "shape": "ASARA_SHAPE_BASE",
        "gold": True,
        "price": 4,
    }
    assert (trunks["colour"], trunks["spaces"]) == ("ASARA_BUYER_B", [{"seat": 1}, {"seat": 2, "pair": True}, {}, {}])
    assert circle["spaces"][1:3] == [{"cost": 2}, {"seat": 2, "cost": 3}]
    assert bank["spaces"] == [{"seat": 1, "payout": 12}, {"payout": 10}, {"payout": 8}]
    assert (spies["spaces"], coffer["buyerCount"]) == ([{"cost": 3}, {"cost": 5}], 1)
    assert [each["count"] for each in shown["unseenBuyers"]] == [6, 7, 8, 7, 7]
    contests = {each["name"]: (each["firstPrize"], each["secondPrize"], each["points"]) for each in shown["contests"]}
    assert (contests["red"], contests["tallest"]) == ((8, 4, [8, 4]), (5, 4, [5, 4]))
    assert contests["most_towers"] == (12, 6, [6, 12])
    assert [(seat["score"], seat["yearlyPrestige"]) for seat in shown["seats"]] == [(36, 4), (52, 4)]
    assert shown["seats"][1]["lacks"] == ["ASARA_BUYER_B"]
    assert [price["coins"] for price in shown["facts"]["prices"]] == [3, 4, 5, 6, 8]


def test_a_request_may_leave_out_or_get_wrong_what_only_a_reply_has():
    state = read_history(TABLE).state
    message = typed(state)
    for field in ("options", "viewer", "phase", "turn", "patron", "facts", "contests", "unseen_buyers"):
        message.ClearField(field)
    message.areas[0].ClearField("pile")
    message.areas[0].sections[0].price = message.areas[5].spaces[0].payout = message.seats[0].score = 99
    message.seats[1].lacks[0] = pb.ASARA_BUYER_E
    del message.areas[6:], message.areas[1].spaces[2:]
    message.areas.reverse()
    assert read_typed(message) == state
    assert read_typed(pb.AsaraPosition()) == read_history("game: asara").state


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"options": {"gold_mix": [1, 1, 1, 5]}}, "options.gold_mix: got 5, but it must be 0 to 4"),
        ({"options": {"players": 2}, "seats": [{}] * 3}, "seats[2]: the game has only 2 players"),
        ({"areas": [{"kind": 1}, {"kind": 1}]}, "areas[1].kind: the base market is given twice"),
        ({"areas": [{"kind": 2, "colour": 1, "spaces": [{}, {"seat": 1}]}]}, "areas[0]: a market's spaces fill from"),
        ({"areas": [{"kind": 2, "sections": [{"colour": 1, "shape": 1}]}]}, "areas[0].sections: the trunk market can"),
        ({"seats": [{"stock": [{"colour": 1}]}]}, "seats[0].stock[0].shape: a shape is required"),
        ({"seats": [{"hand": [1] * 86}]}, "seats[0].hand: got 86 items"),
        ({"phase": 1, "seats": [{"hand": [1]}]}, "seats[0].hand: the deal fills the markets first"),
        ({"sent_pair": True}, "sent_pair: it is given only in the phase choosing"),
    ],
)
def test_an_impossible_message_is_refused_with_its_field_and_its_rule(fields, complaint):
    with pytest.raises(InputError, match=f"^asara\\.{re.escape(complaint)}"):
        read_typed(ParseDict(fields, pb.AsaraPosition()))


@functools.cache
def real_states():
    games = [random_history(players, 0) for players in (2, 3, 4)]
    states = [state for each in games for index, state in enumerate(each.states) if state.mover >= 0 or index % 9 == 0]
    return [each for state in states for each in (state, state.hide(max(state.mover, 0)), state.hide(1))]


def play_on(state, rng):
    """Whatever is accepted can be written, drawn, dealt, searched and played to the end."""
    assert read_history(snapshot(state)).state == read_typed(typed(state)) == state
    assert GAME.picture(state)
    dealt = state.determinize(rng.randrange(1000))
    if dealt.mover >= 0:
        assert damask_ai.Bot(rng.choice(["ismcts", "master"]) + ":iterations=8").choose(damask_ai.read(snapshot(dealt)))
    while state.mover != NO_MOVER:
        state = state.after(rng.choice(state.legal_moves()))


def spoilt_file(state, rng):
    return read_history(spoil_text(snapshot(state), rng)).state


def spoilt_message(state, rng):
    message = typed(state)
    for field in ("facts", "contests", "unseen_buyers"):
        message.ClearField(field)
    for area in message.areas:
        area.ClearField("pile")
    for _ in range(rng.randint(1, 2)):
        spoil(rng.choice([message, message, *message.seats]), rng)
    return read_typed(message)


@pytest.mark.fuzz
@pytest.mark.parametrize(
    ("spoilt", "place"), [(spoilt_file, r"line \d+: |[a-z0-9 -]+: "), (spoilt_message, r"asara\.")]
)
def test_a_spoilt_position_is_refused_by_its_place_or_plays_on(spoilt, place):
    new, complaints = 0, []
    for seed in range(tries := scaled(1500)):
        rng = random.Random(seed)
        state = rng.choice(real_states())
        try:
            read = spoilt(state, rng)
        except InputError as reason:
            complaints.append(str(reason))
            continue
        if read != state:
            play_on(read, rng)
            new += 1
    assert [each for each in complaints if not re.match(place, each)] == []
    assert min(new, len(complaints)) > tries / 50
