from playwright.sync_api import expect

from tests.games.carcassonne.test_bga import OPENING, log
from tests.games.playing import random_game
from tests.web.browser import session


def test_a_tile_and_its_follower_are_placed_by_clicking_the_board(visit):
    player = visit(session("game: carcassonne\nmoves: tile E", "", ""))
    player.click('.picture [data-actions="place 0 -1 r2"]')
    player('.picture [data-actions="follower cN"]').last.click()
    assert "1: place 0 -1 r2, follower cN\n" in player.settle().kept["text"]
    assert player.game.scores == [2, 0]


def open_file(player, text):
    player.press("More")
    player("[type=file]").set_input_files({"name": "table.json", "mimeType": "text/plain", "buffer": text.encode()})
    expect(player("dialog")).to_have_count(0)
    return player.settle()


def test_a_saved_log_opens_with_its_players_names(visit):
    player = open_file(visit(session("game: carcassonne\nmoves: tile E", "", "")), log(*OPENING))
    assert [seat["name"] for seat in player.kept["seats"]] == player.game.names == ["Ann, #1", "Böb"]
    expect(player("#moves")).to_contain_text("Böb draws tile U")


def test_a_finished_game_with_a_result_is_shown(visit):
    game = random_game("carcassonne", 2, seed=1)
    text = f"names: <b>Ann</b>, <b>Bob</b>\nresult: winners {game.winners[0]}\n{game.record()}"
    player = open_file(visit(session("game: carcassonne\nmoves: tile E", "", "")), text)
    expect(player("#prompt")).to_contain_text(["<b>Ann</b>", "<b>Bob</b>"][game.winners[0] - 1])
    assert player.game.result.winners == tuple(game.winners)
