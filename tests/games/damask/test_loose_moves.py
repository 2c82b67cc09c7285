"""Moves whose words are out of order, or that leave out what could be only one thing."""

import pytest

from damask_ai.errors import IllegalActionError
from damask_ai.games.loading import read_history
from tests.games.damask.test_words import MIDGAME

RICH = MIDGAME.replace("coins: 4", "favours: P P K shield").replace("favours: ?", "overstock: L")
STOLEN = "take 1 cw, steal L from 2, favour ?"


@pytest.mark.parametrize(
    ("before", "typed", "meant"),
    [
        ("-", "take ccw 7", "take 7 ccw"),
        ("-", "place RL-fleur red", "place R RL-fleur"),
        ("-", "place R", "place R RL-fleur"),
        ("-", "refresh pay K 2", "refresh 2 pay K"),
        ("take 1 cw", "steal from 2 L", "steal L from 2"),
        ("take 1 cw", "steal light blue", "steal L from 2"),
        ("take 1 cw", "mount P shield", "mount PK-shield with P shield"),
        (STOLEN, "mount PK-shield pay K with P P", "mount PK-shield with P P pay K"),
    ],
)
def test_a_move_that_can_mean_one_thing_is_accepted(before, typed, meant):
    played, expected = (read_history(f"{RICH}moves:\n{before}\n{move}") for move in (typed, meant))
    assert played.record() == expected.record()


@pytest.mark.parametrize(
    ("before", "typed"),
    [("-", "take 7"), ("-", "draw"), ("-", "refresh pay K"), ("take 1 cw", "steal from 2"), ("-", "swap P P")],
)
def test_one_that_has_two_meanings_or_does_not_name_its_pieces_is_refused(before, typed):
    with pytest.raises(IllegalActionError, match="write it like"):
        read_history(f"{RICH}moves:\n{before}\n{typed}")
