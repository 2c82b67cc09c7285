from damask_ai.games.loading import read_history
from tests.command import ROOT
from tests.games.damask.random_games import random_records

MIDGAME = (ROOT / "examples/positions/midgame.txt").read_text()
SOLO = (ROOT / "examples/positions/solo-last-turn.txt").read_text()


def test_a_plan_in_words():
    history = read_history(MIDGAME + "moves: take 1 cw, place PP 1, mount 1")
    assert history.game_type.plan_words(history.states, history.moves) == (
        "Take 5 cubes clockwise from the dark blue one (cube 1), "
        "finish the pink and black shield and mount it: 3 coins, 2 favours"
    )


def test_events_tell_the_guild_the_tax_and_the_season():
    text = SOLO.replace("season: 3", "season: 2").replace("PR-fleur PP", "PR-fleur PPPR")
    assert read_history(text + "moves: take 4 cw, place K 1, end, cube KRDLYPKRDLYPK").events() == [
        "Seat 1 takes 2 cubes clockwise from the black one (cube 4)",
        "Seat 1 places 1 black on the black and yellow square",
        "Seat 1 ends the turn",
        "The arm reaches an ornate spoke, which brings the tax",
        "The wheel gets 13 cubes: 3 black, 2 red, 2 dark blue, 2 light blue, 2 yellow and 2 pink",
        "Seat 1 pays 1 coin in tax",
        "Season 3 begins: black and square are in fashion",
        "The Guild takes 5 cubes clockwise from cube 5: 2 red, 1 yellow, 1 dark blue and 1 light blue",
        "The Guild mounts the pink and red fleur: seat 1 gains 4 coins and a favour",
    ]


def test_whole_games_are_told_and_drawn_to_the_end():
    for record in random_records():
        history = read_history(record)
        assert history.events()[-1].startswith("The game is over: ")
        assert all(history.game_type.picture(state).startswith("Damask, season") for state in history.states[::7])
