"""Cases worked out from the rules, without the engine. All are on this board:

    a b c d e
1   D N L N D
2   N L D N N
3   D N N L D
4   N D L D N
"""

import pytest

import damask_ai
from tests.games.asking import after, legal
from tests.games.silk.playing import LAYOUT, again, counts, events, place, played, position_of, table

RING = ("a2 e", "b2 s", "c2 s", "d2 s", "d2 e", "b1 s", "c1 s", "d1 s")
HERD = {"b2": "112", "a2": "222", "b3": "22"}


def test_setting_up():
    game, movers = played(LAYOUT), []
    assert len(legal(game)) == 7
    while position_of(game).phase.name != "HATCH":
        movers.append(str(game.to_move))
        game.push(game.legal_actions()[0])
    assert "".join(movers) == "11221122112212" + "212121"
    assert (game.to_move, counts(game, "supply")) == (1, [8, 8])


def test_the_first_worms_overflow_onto_normal_pasture():
    game = played("den a1, tile d l l l l l l l n n n n n n n n n n n, worm b1, worm b1, worm b1")
    assert legal(game) == sorted(["worm e2", *(f"worm {column}{row}" for column in "abcde" for row in "34")])


def test_a_seat_that_is_shut_out_builds_its_first_nursery_on_any_free_corner():
    game = played(
        "den f5, tile d d n n n n, tile d d d n n n, tile d d d n n n, tile d n n n l l, tile l l l l l", "players: 4"
    )
    homes = ["a1 a1 a1 b1 b1 a2 a2", "a2 a3 a3 a3 a4 a4 a4", "b1 c2 c2 c2 c3 c3 c3", "b2 b2 b2 b3 b3 b3 c1"]
    tiles = [iter(names.split()) for names in homes]
    for _ in range(28):
        game.push(f"worm {next(tiles[game.to_move - 1])}")
    after(game, "nursery +b2, nursery +c1, nursery +a3")
    corners = [action for action in legal(game) if "nursery" in action]
    assert "nursery +g3" in corners
    assert {"nursery +b1", "nursery +a2", "nursery +c2", "nursery +b3"}.isdisjoint(corners)


def test_hatching():
    game = table(worms={"b2": "222", "d2": "1"}, supply=(1, 12))
    assert legal(game) == ["worm a1", "worm a2", "worm b1", "worm d2"]
    assert counts(after(game, "worm a1"), "points") == [10, 0]


def test_an_empty_supply_starts_the_turn_at_the_roll_and_allows_a_rescue():
    game = after(table(dice=(2,), supply=(15, 0)), "use 2, move shepherd n")
    assert game.to_move == damask_ai.CHANCE
    assert legal(after(game, "roll 1 1, use 1")) == ["rescue"]
    assert (counts(after(game, "rescue"), "supply"), counts(game, "captured")) == ([15, 1], [0, 14])


def test_with_no_supply_and_no_captive_a_one_has_no_action():
    assert legal(table(dice=(1,), worms=dict.fromkeys(["a1", "b1", "c1", "d1", "e1"], "111"))) == ["skip"]


@pytest.mark.parametrize(
    ("points", "wrap", "faces"), [(0, "yes", ""), (1, "yes", "46"), (2, "yes", "1346"), (2, "no", "346")]
)
def test_dice(points, wrap, faces):
    game = table(f"dice-wrap: {wrap}", dice=(5, 5), points=(points, 0))
    assert legal(game) == ([f"use 5 as {face}" for face in faces] or ["skip"])


@pytest.mark.parametrize(("payee", "points"), [("mover", [9, 0]), ("owners", [6, 3])])
def test_grazing(payee, points):
    game = after(table(f"graze-pays: {payee}", face=5, worms=HERD, ookami="c2", walls=["b1 s"]), "graze b2")
    assert counts(game, "points") == points
    assert legal(game) == ["push 1 e", "push 1 s", "push 2 e", "push 2 s"]
    assert legal(after(game, "push 1 s")) == ["push 1 e", "push 2 e"]
    assert counts(after(game, "push 1 e, push 2 e"), "captured") == [1, 1]


def test_worms_with_no_way_out_return_to_their_supplies():
    game = after(table(face=5, worms=HERD, ookami="c2", walls=["b1 s", "b2 e"]), "graze b2, push 1 s")
    assert (counts(game, "supply"), counts(game, "captured"), game.to_move) == ([14, 10], [0, 0], 2)
    assert events(game)[-2:] == [f"Seat {seat} takes back 1 worm with nowhere to go" for seat in (1, 2)]


def test_a_chain():
    game = table(face=2, ookami="c4", shepherd2="c1", worms={"d1": "22"})
    assert len(legal(after(game, "move shepherd e"))) == 4
    assert legal(after(game, "bump e")) == ["bump n", "bump s"]
    assert legal(after(game, "bump s")) == ["bump e", "bump s", "bump w"]
    assert len(legal(after(game, "bump e"))) == 4
    after(game, "push 2 n, push 2 w")
    assert (counts(game, "supply"), counts(game, "captured")) == ([15, 14], [0, 1])


def test_no_way_out():
    assert legal(table(face=2, walls=["a4 e", "b4 e", "b3 s"], mastiff2="b1")) == ["move shepherd n", "move shepherd s"]


def test_segments():
    game, points = table(face=3), []
    assert len(legal(game)) == 4
    for wall in RING:
        game = after(again(game, 3), f"wall {wall}")
        points.append(counts(game, "points")[0])
    assert points == [0, 0, 0, 0, 10, 10, 10, 23]
    assert events(game)[1:] == [
        "Seat 1 scores 3 points",
        "Seat 1 takes the enclosure marker, for 10 points",
        "The walls now enclose b2, c2 and d2",
    ]


def test_a_loop_back_to_one_nursery_is_no_segment():
    assert counts(after(table(face=3, walls=["a2 e", "b2 s", "b2 e"]), "wall b1 s"), "points") == [0, 0]


def test_nurseries():
    assert legal(table(face=4, shepherd1="b2")) == ["nursery +c3"]
    game = after(table(face=4, shepherd1="b2", nurseries=("+b2 +a4 +d5", "+e2"), barren="a1 b2 e1"), "nursery +c3")
    assert counts(game, "points") == [5, 0]
    assert legal(again(game, 4)) == ["regrow a1"]
    assert position_of(after(again(game, 4), "regrow a1")).barren == {place("b2"), place("e1")}


def test_the_end():
    game = table(dice=(5, 1), points=(28, 0), worms={"b1": "1"})
    assert counts(after(game, "use 5, graze b1"), "points") == [30, 0]
    assert counts(after(game, "push 1 w, use 1 as 2"), "points") == [29, 0]
    assert after(game, "move shepherd n, worm e1, roll 2 2, use 2, move shepherd n, use 2").to_move == 2
    assert after(game, "move shepherd n").winners == [1]


def test_grazing_the_last_pasture_triggers_the_end():
    others = " ".join(f"{column}{row}" for column in "abcde" for row in "1234").replace("b1 ", "")
    game = after(table(face=5, worms={"b1": "1"}, barren=others), "graze b1, push 1 n")
    assert "Every tile is barren, so the game ends before seat 1's next turn" in events(game)
    assert after(game, "worm e1, roll 2 2, use 2, move shepherd n, use 2, move shepherd n").is_over


@pytest.mark.parametrize(("nurseries", "scores", "winners"), [("+b2 +d3", [38, 38], [1, 2]), ("+b2", [32, 38], [2])])
def test_the_final_score(nurseries, scores, winners):
    worms = {"b2": "112", "d2": "222", "a1": "1"}
    seats = {"points": (29, 31), "captured": (3, 2), "nurseries": (nurseries, "+e2")}
    game = table("round-limit: 1", face=2, walls=RING, worms=worms, barren="a1 e1", **seats)
    assert (game.scores, game.winners) == (scores, [])
    after(game, "move shepherd n, worm e1, roll 2 2, use 2, move shepherd n, use 2, move shepherd n")
    assert (game.scores, game.winners) == (scores, winners)
