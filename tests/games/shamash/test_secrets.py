"""What a seat is told, and what it is not. tests/games/test_lookalikes.py has the rest."""

import pytest

import damask_ai
from damask_ai.bots.networks import network_for
from damask_ai.game import history_of
from damask_ai.review.luck import luck
from damask_ai.review.turns import split_turns
from damask_ai.v1 import engine_pb2 as pb
from tests.command import output
from tests.games.shamash.games import IN_ORDER, game


def test_new_games_look_alike(engine):
    first, second = (engine.NewGame(pb.NewGameRequest(game="shamash", seed=seed, viewer=1)) for seed in (1, 2))
    assert first == second


def test_a_turn_is_reported_as_the_viewer_saw_it(engine):
    played = damask_ai.new_game("shamash", seed=2)
    while not played.is_over:
        before, mover = played.record(), played.to_move
        whole, own, other = (
            engine.PlayTurn(pb.PlayTurnRequest(position={"text": before}, bot="random", seed=4, viewer=viewer))
            for viewer in (None, mover, 3 - mover)
        )
        played = damask_ai.read(whole.position.text)
        texts = [action.text for action in whole.actions]
        assert [action.text for action in own.actions] == texts
        assert [each.text for each in other.actions] == ["give ?" if "give" in text else text for text in texts]
        assert (own.turn_ended, other.turn_ended) == (True, True)
        assert other.position.text == played.view(3 - mover).record()
        start = len(history_of(damask_ai.read(before).view(3 - mover)).moves)
        assert [event.words for event in other.events] == history_of(played.view(3 - mover)).events(start)


def test_the_terminal_game_tells_a_person_each_event_once_and_no_secret():
    deal = damask_ai.new_game("shamash", seed=3).record().split("*: ")[1].split(", ")
    handle, taken = (deal[slot].split()[1] for slot in (0, 1))
    printed = output("play", "--game", "shamash", "--seed", 3, "--bot", "greedy", stdin="peek 0\ntake 1\nquit\n")
    assert printed.count(f"Seat 1 sees card {handle} ") == printed.count(f"Seat 1 gets card {taken} ") == 1
    assert printed.count("Seat 2 takes ") == 1
    assert "Seat 2 gets" not in printed


def test_a_review_judges_each_half_of_a_turn_on_what_was_known_then():
    history = history_of(game(IN_ORDER, "peek 0, take 1, swap-table 2 3, take 2"))
    assert [turn.stretches for turn in split_turns(history)] == [[range(11, 13), range(13, 14)], [range(14, 18)]]


def test_a_good_card_seen_under_ones_handle_is_luck():
    history = history_of(game("deal 10 1 2 3 4 5 6 7 8 9 0", "peek 0"))
    network = network_for(history.game_type, history.state)
    whole, seen = (luck(each, range(11, len(each.moves)), network, seed=1) for each in (history, history.view(0)))
    assert whole[0] == seen[0] == pytest.approx(-seen[1])
    assert whole[0] > 1
    assert whole[1] == 0
