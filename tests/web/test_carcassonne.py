from tests.web.browser import session


def test_a_tile_and_its_follower_are_placed_by_clicking_the_board(visit):
    player = visit(session("game: carcassonne\nmoves: tile E", "", ""))
    player.click('.picture [data-actions="place 0 -1 r2"]')
    player('.picture [data-actions="follower cN"]').last.click()
    assert "1: place 0 -1 r2, follower cN\n" in player.settle().kept["text"]
    assert player.game.scores == [2, 0]
