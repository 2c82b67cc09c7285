"""What a seat is told, and what a search may suppose. tests/games/test_lookalikes.py has the rest."""

import random

import pytest

import damask_ai
from damask_ai.fastcore.asara.rules import unpack
from damask_ai.game import history_of
from damask_ai.v1 import engine_pb2 as pb
from tests.command import output
from tests.games.asara.games import FACE_DOWN, game, in_step, spelled
from tests.games.asking import moves_of


def test_a_turn_and_a_new_deal_are_reported_as_the_viewer_saw_them(engine):
    played, masked = damask_ai.new_game("asara", seed=2), set()
    while "year 1" in str(played):
        asked = {"position": {"text": played.record()}, "bot": "random", "seed": 4, "deal": True}
        other = 3 - played.to_move
        start = len(moves_of(played))
        played = damask_ai.read(engine.PlayTurn(pb.PlayTurnRequest(**asked)).position.text)
        reply, view = engine.PlayTurn(pb.PlayTurnRequest(**asked, viewer=other)), played.view(other)
        assert reply.position.text == view.record()
        assert [action.text for action in reply.actions] == moves_of(view)[start : start + len(reply.actions)]
        assert [event.words for event in reply.events] == history_of(view).events(start)
        masked |= {move.split()[0] for move in moves_of(view)[start:] if "?" in move}
    assert masked == {"send", "buyer"}


def test_the_terminal_game_shows_a_person_only_their_own_hand():
    hands = [
        " ".join(spelled(seat.hand))
        for seat in unpack(history_of(damask_ai.new_game("asara", seed=3)).state.data).seats
    ]
    printed = output("play", "--game", "asara", "--seed", 3, "--bot", "greedy", stdin="quit\n")
    assert hands[0] in printed
    assert hands[1] not in printed


@pytest.mark.random_games
@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_determinization_gives_a_seat_a_colour_that_it_has_shown_itself_to_lack(players):
    rng, lacked = random.Random(players), 0
    for _ in range(3):
        for played, twin in in_step(rng, {"players": players}):
            view = history_of(played).state.hide(rng.randrange(players))
            for _ in range(3 * any(twin.lacks.values())):
                sample = unpack(view.determinize(rng.getrandbits(64)).data)
                for number, seat in enumerate(sample.seats, 1):
                    assert len(seat.hand) == len(twin.hands[number])
                    assert set(spelled(seat.hand)) <= set("ABCDE") - twin.lacks[number]
                    lacked += bool(seat.hand and twin.lacks[number])
    assert lacked > 300


def test_a_free_pair_shows_nothing():
    view = history_of(game("AAABBBCDE ?????????", FACE_DOWN.format("? ?", "A"), keys="free-pairs: yes")).state
    assert any("B" in spelled(unpack(view.determinize(seed).data).seats[1].hand) for seed in range(20))
