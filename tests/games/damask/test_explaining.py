import pytest

import damask_ai
from damask_ai.games.damask import GAME, pieces
from damask_ai.games.loading import read_history
from tests.games.damask.test_pictures import reasons
from tests.games_so_far import LAST_TURN, MIDGAME

OVER = LAST_TURN[: LAST_TURN.index("seat: 1")].replace("to-tax: 1", "phase: over")


@pytest.mark.parametrize(
    ("first", "second", "winners", "words"),
    [
        (
            "favours: R",
            "",
            [0],
            "goes to seat 1, for the most favours left over after scoring them in threes: 1 against",
        ),
        ("", "mounted: KP-fleur", [1], "goes to seat 2, for the most damasks mounted: 1 against 0"),
        ("coins: 2\nfavours: R, K, Y", "", [0, 1], "so they share the win"),
    ],
)
def test_a_tie_is_explained_as_the_rules_settle_it(first, second, winners, words):
    history = read_history(f"{OVER}seat: 1\n{first}\nseat: 2\n{second}\n")
    assert list(history.winners()) == winners
    assert words in GAME.result_note(history.state)


@pytest.mark.parametrize(("margin", "words"), [(-1, "1 point short"), (0, "just enough"), (2, "2 points over")])
def test_the_solo_target_is_the_one_that_the_rules_use(margin, words):
    table = OVER.replace(", RP-square, PD-fleur", "")
    history = read_history(f"players: 1{table}seat: 1\ncoins: {pieces.SOLO_TARGET + margin}\n")
    assert bool(history.winners()) == (margin >= 0)
    assert words in GAME.result_note(history.state)


def test_no_first_action_has_only_a_drawback():
    for action in damask_ai.read(MIDGAME).legal_actions():
        assert not reasons(MIDGAME, str(action))[0].startswith(("adds", "leaves", "gives up")), action
