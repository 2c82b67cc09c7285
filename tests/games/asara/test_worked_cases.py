"""Positions with known answers. They include the rulebook's five examples."""

import pytest

import damask_ai
from damask_ai.fastcore.asara.rules import Area, unpack
from damask_ai.game import history_of
from tests.games.asara.arranging import arranged
from tests.games.asara.games import game, position_of, spelled
from tests.games.asking import after, legal, moves_of

TRUNKS = "brown-trunk brown-trunk green-trunk green-trunk red-trunk red-trunk black-trunk white-trunk white-trunk"
BUILDER = {
    "hand": "AA",
    "coins": 10,
    "towers": [("black", 2)],
    "stock": "white-base white-turret black-window red-trunk",
}


def after_the_first_trunk(second_hand, **options):
    played = arranged({"hand": "AABCDE"}, {"hand": second_hand}, shown=TRUNKS, **options)
    assert len(legal(played, "send trunks")) == 5
    return after(played, "send trunks B, buy black-trunk")


def test_the_deal():
    played = damask_ai.new_game("asara", players=4, seed=1)
    position = position_of(played)
    assert [move.split()[0] for move in moves_of(played)] == ["section"] * 36 + ["buyer"] * 28
    assert [len(pile) for pile in position.piles] == [11, 11, 16, 11]
    assert sum(position.unseen) == 17
    assert [seat.coins for seat in position.seats] == [20, 21, 22, 23]


def test_first_in_a_market():
    position = position_of(after_the_first_trunk("AACD"))
    assert position.seats[0].coins == 14
    assert spelled([position.colours[Area.TRUNKS]]) == "B"
    assert (position.spaces[Area.TRUNKS].count(None), len(position.markets[Area.TRUNKS])) == (3, 8)


def test_a_pair():
    played = after_the_first_trunk("AACD")
    assert legal(played, "send trunks") == [f"send trunks {pair}" for pair in ("A A", "A C", "A D", "C D")]
    position = position_of(after(played, "send trunks D A, buy red-trunk"))
    assert (position.spaces[Area.TRUNKS].count(None), spelled([position.colours[Area.TRUNKS]])) == (2, "B")
    view = history_of(played).state.hide(0)
    dealt = "".join(spelled(unpack(view.determinize(seed).data).seats[1].hand) for seed in range(200))
    assert set(dealt) == set("ACDE")


@pytest.mark.parametrize(("hand", "free_pairs", "ways"), [("ABC", "no", 1), ("ABC", "yes", 4), ("A", "no", 0)])
def test_who_may_send_a_pair(hand, free_pairs, ways):
    assert len(legal(after_the_first_trunk(hand, free_pairs=free_pairs), "send trunks")) == ways


def test_building():
    played = after(arranged(BUILDER, {"hand": "B"}), "send circle A")
    assert legal(played) == ["build 1", "build 2", "build 3"]
    assert legal(after(played, "build 2")) == ["found white-base white-turret"]
    played.pop()
    seat = position_of(after(played, "build 3, found white-base white-turret, add black-window 1")).seats[0]
    assert (seat.coins, seat.prestige, [len(tower.sections) for tower in seat.towers]) == (7, 3, [3, 2])
    assert played.to_move == 2


def test_a_taken_plot():
    played = arranged(BUILDER, {"hand": "B"}, plots=(3, 4))
    position = position_of(after(played, "send circle A, build 3, add black-window 1, found white-base white-turret"))
    assert (position.seats[0].coins, position.seats[0].prestige) == (5, 3)
    assert position.spaces[Area.CIRCLE][4] == (0, False)
    poor = BUILDER | {"coins": 4}
    assert legal(after(arranged(poor, {}, plots=(3, 4)), "send circle A")) == ["build 1", "build 2"]
    assert not legal(arranged(poor, {}, plots=(1, 2, 3, 4)), "send circle")


def test_a_bribe():
    played = after(arranged({"hand": "AA"}, {}), "send spies A, bribe 3 black-turret")
    assert position_of(played).seats[0].coins == 11
    offers = legal(after(arranged({"hand": "A", "coins": 8}, {}), "send spies A"))
    assert {offer.split("-")[0] for offer in offers} == {
        "bribe 3 brown",
        "bribe 3 green",
        "bribe 3 red",
        "bribe 5 brown",
    }
    assert not legal(arranged({"hand": "A", "coins": 5}, {}), "send spies")


def test_the_last_buyers():
    played = after(arranged({"hand": "A", "coins": 2}, {"hand": "CC", "coins": 0}), "send coffer A")
    assert position_of(played).seats[0].coins == 7
    assert after(played, "send bank C, cash 12").to_move == 2
    position = position_of(after(played, "send caliph C"))
    assert [(seat.coins, seat.prestige) for seat in position.seats] == [(27, 0), (32, 1)]
    assert position.year == 1
    while played.to_move == damask_ai.CHANCE:
        played.push(legal(played)[0])
    assert played.to_move == 2


def test_the_yearly_count():
    seat = {"hand": "A", "towers": [("red", 2, 0b01), ("green", 3, 0b100)], "stock": "white-window-gold"}
    assert [each.prestige for each in position_of(after(arranged(seat, {}), "send coffer A")).seats] == [5, 0]


def test_the_final_score():
    # The last buyer goes to the caliph, and the fourth count brings the seats to 40, 60 and 70.
    first = [("brown", 3), ("brown", 2), ("red", 2), ("black", 4), ("white", 5)]
    played = arranged(
        {"coins": 9, "prestige": 34, "towers": first, "hand": "A"},
        {"coins": 10, "prestige": 56, "towers": [("green", 4), ("red", 2), ("black", 4), ("white", 3)]},
        {"coins": 27, "prestige": 66, "towers": [("green", 2), ("red", 2), ("black", 2), ("white", 3)]},
        year=4,
    )
    history = history_of(after(played, "send caliph A"))
    assert [list(parts.values()) for parts in history.game_type.score_parts(history.state)] == [
        [40, 6, 0, 4, 8, 12, 7, 12, 0],
        [60, 0, 6, 4, 8, 3, 4, 3, 1],
        [70, 0, 3, 4, 0, 3, 0, 3, 2],
    ]
    assert (played.scores, played.winners) == ([89, 89, 85], [1, 2])


def test_a_determinization():
    played = game("AAABBBCDE ?????????", "send trunks B, buy red-trunk", "send trunks ? ?, buy black-trunk")
    assert position_of(played).unseen == [6, 6, 8, 8, 8]
    view = history_of(played).state
    dealt = "".join(spelled(unpack(view.determinize(seed).data).seats[1].hand) for seed in range(2000))
    assert (len(dealt), dealt.count("B")) == (7 * 2000, 0)
    assert dealt.count("A") / 2000 == pytest.approx(1.4, abs=0.08)
