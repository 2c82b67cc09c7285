"""Typed actions, their effects, and typed events."""

import pytest

from damask_ai.errors import InputError
from damask_ai.fastcore.asara.rules import Phase, unpack
from damask_ai.game import history_of
from damask_ai.games.asara import GAME
from damask_ai.games.loading import read_history
from damask_ai.v1 import asara_pb2 as pb
from tests.command import ROOT
from tests.games.asara.games import FACE_DOWN, game, random_history
from tests.games.told import documented_kinds, told, without_words

TABLE = (ROOT / "examples/positions/asara-table.txt").read_text()
TYPED = GAME.typed_messages()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_move_survives_the_trip_and_does_what_its_effect_says(players):
    for history in (whole := random_history(players, 0), whole.view(1)):
        for state, move, following in zip(history.states, history.moves, history.states[1:], strict=False):
            assert GAME.parse_move(state, TYPED.action_text(TYPED.write_action(move), "")) == (move,)
            if min(state.mover, following.mover) < 0:
                continue
            effect, before, after = TYPED.write_effect(state, move), unpack(state.data), unpack(following.data)
            was, now = before.seats[state.mover], after.seats[state.mover]
            assert (effect.coins, effect.prestige) == (now.coins - was.coins, now.prestige - was.prestige)
            assert effect.face_down == (now.face_down != was.face_down)
            if after.phase != Phase.CHOOSING:
                assert [(effect.area - 1, index) for index in effect.space_indexes] == [
                    (area, index)
                    for area, spaces in enumerate(after.spaces)
                    for index, visitor in enumerate(spaces)
                    if visitor != before.spaces[area][index]
                ]
            if effect.tower:
                assert now.towers[effect.tower - 1 :][:1] != was.towers[effect.tower - 1 :][:1]


@pytest.mark.parametrize(
    ("send", "spaces"), [("trunks B", [2]), ("circle A", [0, 1, 3]), ("spies E", [0, 1]), ("bank A E", [1, 2])]
)
def test_a_send_has_the_spaces_that_it_can_lead_to(send, spaces):
    history = read_history(TABLE)
    assert TYPED.write_effect(history.state, *history.parse(f"send {send.lower()}")).space_indexes == spaces


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        ({}, "action: one of its kinds is required"),
        ({"cash": {"coins": -12}}, "action.cash.coins: got -12"),
        ({"send": {"area": 1}}, "action.send.buyers: got 0"),
        ({"add": {"tower": 1}}, "action.add.section.colour: a colour is required"),
    ],
)
def test_an_incomplete_action_is_refused_by_its_field(action, complaint):
    with pytest.raises(InputError, match=complaint):
        TYPED.action_text(pb.AsaraAction(**action), "action")


def test_the_events_of_whole_games_are_the_documented_ones_and_add_up_to_the_scores():
    kinds = set()
    for players in (2, 3, 4):
        history = random_history(players, 0)
        events = told(history)
        kinds |= {event.kind for event in events}
        assert history.state.standing()[0] == [
            sum(
                event.points * (event.seat == seat + 1) + sum(event.asara.prestige[seat : seat + 1]) for event in events
            )
            for seat in range(players)
        ]
        assert events[-1].asara.winners == [seat + 1 for seat in history.winners()]
    assert kinds == documented_kinds("asara")


def test_events_tell_a_viewer_only_what_it_sees():
    first, second = (
        history_of(game(f"AAABBBCDE {hand}", FACE_DOWN.format(pair, "A"))).view(0)
        for hand, pair in (("AACCCDDEE", "C C"), ("AAAADDEEE", "D E"))
    )
    assert list(told(first)) == list(told(second))
    hidden = ["ASARA_BUYER_HIDDEN"] * 2
    trunk = {"colour": "ASARA_COLOUR_BLACK", "shape": "ASARA_SHAPE_TRUNK", "price": 6}
    area = {"area": "ASARA_AREA_KIND_TRUNKS"}
    assert without_words(told(first)[-3:-1]) == [
        {
            "kind": "buyers_sent",
            "seat": 2,
            "asara": area | {"buyers": hidden, "faceDown": True, "lacks": "ASARA_BUYER_B"},
        },
        {"kind": "section_bought", "seat": 2, "asara": area | {"spaceIndex": 1, "sections": [trunk], "coins": -6}},
    ]
