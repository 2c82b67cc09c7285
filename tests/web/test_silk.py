from tests.games.silk.playing import CAMP
from tests.web.browser import session


def click_through(player, moves):
    for move in moves.split(", "):
        player.click(f'.picture [data-actions="{move}"]')
    return player.kept["text"]


def test_the_camp_is_set_up_by_clicking_the_board(visit):
    player = visit(session(f"game: silk\nmoves: {CAMP}", "", ""))
    assert click_through(player, "mastiff d4, nursery +b2, shepherd e4").endswith(
        "2: mastiff d4\n1: nursery +b2\n2: shepherd e4\n"
    )


def test_a_die_that_could_be_changed_is_used_as_it_is_with_one_click(visit):
    camp = "mastiff d4, nursery +b2, shepherd e4, shepherd a4, nursery +e2, mastiff b4"
    player = visit(session(f"game: silk\nstart-points: 2\nmoves: {CAMP}, {camp}, worm b2, roll 5 2", "", ""))
    turn = "use 5, graze b2, push 1 n, use 2 as 3, wall a2 e"
    assert f"1: {turn}\n" in click_through(player, turn)
