"""Positions whose moves and scores were worked out apart from both the engine and the twin."""

from collections import Counter

import pytest

import damask_ai
from damask_ai.fastcore.shamash.rules import unpack
from damask_ai.game import history_of
from tests.games.asking import listed, moves_of
from tests.games.shamash.games import HIDDEN_GIVE, IN_ORDER, PLAIN_DRAFT, game
from tests.twins.shamash.game import TABLE

OVERSHOOT = ("2 7 9 10 1 0 8 3 5 6 4", (7, 8, 9, 3, 10))
NEVER_EIGHT = ("7 9 2 3 0 10 4 5 6 1 8", (9, 4, 2, 5, 3, 6, 0, 1))
# The deal and the plays, an option, the candles, and each seat's lit, hand, handle and shamash points.
ENDINGS = [
    (("0 10 8 1 2 5 7 3 4 9 6", (10, 7, 8, 3)), "", 8, (5, 5, 3, 0), (3, 3, 2, 4)),
    (OVERSHOOT, "", 10, (7, 3, 0, 5), (3, 4, 0, 0)),
    (OVERSHOOT, "shamash-card: last-played", 10, (7, 3, 0, 2), (3, 4, 0, 0)),
    (NEVER_EIGHT, "", 7, (4, 0, 2, 0), (3, 0, 0, 0)),
    (NEVER_EIGHT, "shamash-needs-eight: off", 7, (4, 0, 2, 0), (3, 0, 0, 2)),
    (("10 8 3 4 0 7 9 5 6 1 2", (8, 9, 3, 5, 4, 1, 0, 6)), "", 8, (4, 0, 4, 0), (4, 0, 0, 3)),
    (("5 0 3 7 10 6 1 4 8 9 2", (0, 8, 3, 9, 10)), "", 8, (4, 1, 3, 4), (4, 5, 3, 0)),
]


def position_of(played):
    return unpack(history_of(played).state.data)


def test_the_opening():
    assert listed(game(IN_ORDER)) == [
        *(f"take {slot}" for slot in (1, 2, 3, 4, 6, 7, 8, 9)),
        "peek",
        "flip",
        "swap-table",
    ]
    assert listed(game(IN_ORDER, "take 1")) == ["peek", "flip", "swap-table", "swap-hand"]
    assert listed(game(IN_ORDER, "take 1, swap-hand")) == [f"slot {slot}" for slot in (0, *range(2, 10))]
    assert len(listed(game(IN_ORDER, "take 1, peek"))) == 10


def test_a_card_flipped_down_again_is_still_known():
    played = game(IN_ORDER, "flip, slot 0, slot 10, take 1, flip, slot 5, slot 10, take 2")
    for seat in (1, 2):
        position = position_of(played.view(seat))
        assert [(position.slots[slot], position.face_up[slot]) for slot in (0, 5, 10)] == [
            ([0], True),
            ([5], True),
            ([10], False),
        ]


def test_a_table_swap_keeps_facings_and_shows_nothing():
    played = game(IN_ORDER, "flip, slot 3, slot 4, take 1, swap-table")
    assert "slot 0" not in listed(played)
    played.push("slot 3")
    played.push("slot 10")
    assert (position_of(played).slots[3], position_of(played).face_up[3]) == ([10], False)
    for seat in (1, 2):
        position = position_of(played.view(seat))
        assert (position.slots[10], position.face_up[10]) == ([3], True)
        assert len(position.slots[3]) > 1


def test_a_hidden_give():
    seen = (
        "flip, slot 8, slot 9, see 8, see 9, take 9, peek, slot 10, see 10, take 1, see 1, "
        "take 2, swap-hand, slot 5, give ?, down"
    )
    played = game(IN_ORDER, HIDDEN_GIVE.format(9))
    assert position_of(played).hands[0] == [2, 5]
    view = played.view(2)
    assert ", ".join(moves_of(view)[11:]) == seen
    assert view.record() == game(IN_ORDER, HIDDEN_GIVE.format(2)).view(2).record()
    assert view.record() == game("deal" + " ?" * 11, seen.replace("see 8, see 9", "see 8 9")).record()
    samples = [unpack(history_of(view).state.determinize(seed).data) for seed in range(2000)]
    places = Counter("slot" if each.slots[5] == [9] else "hand" if 9 in each.hands[0] else None for each in samples)
    assert places.keys() == {"slot", "hand"}
    assert places["slot"] == pytest.approx(1000, abs=75)


@pytest.mark.parametrize(("ending", "option", "total", "first", "second"), ENDINGS)
def test_endings(ending, option, total, first, second):
    deal, plays = ending
    keys = f"cards: {', '.join(TABLE)}\n{option}"
    played = game(f"deal {deal}", PLAIN_DRAFT, *(f"play {card}" for card in plays), keys=keys)
    history = history_of(played)
    assert (played.is_over, position_of(played).total) == (True, total)
    assert [tuple(parts.values()) for parts in history.game_type.score_parts(history.state)] == [first, second]
    assert played.winners == [seat for seat, parts in ((1, first), (2, second)) if sum(parts) == max(played.scores)]
    assert damask_ai.read(played.record()).scores == [sum(first), sum(second)]
