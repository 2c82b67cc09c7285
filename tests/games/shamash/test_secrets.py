"""Two games that look alike to a seat cannot be told apart by anything that the seat is given."""

import pytest

import damask_ai
from damask_ai.bots.catalogue import KINDS
from damask_ai.bots.networks import network_for
from damask_ai.game import history_of
from damask_ai.review.luck import luck
from damask_ai.review.turns import split_turns
from damask_ai.v1 import engine_pb2 as pb
from tests.command import output
from tests.games.shamash.games import HIDDEN_GIVE, IN_ORDER, game, game_file, moves_of
from tests.server.running import refusal

# Seat 2 has seen cards 8, 9, 10 and 1. The other cards lie elsewhere, and seat 1 has given another.
ALIKE = [(IN_ORDER, HIDDEN_GIVE.format(9)), ("deal 7 1 6 5 0 3 2 4 8 9 10", HIDDEN_GIVE.format(6))]
UNLIKE = ("deal 10 1 2 3 4 5 6 7 8 9 0", HIDDEN_GIVE.format(9))


def same(ask, more=()):
    first, second = (ask(pb.Position(text=game_file(*moves, *more))) for moves in ALIKE)
    return first == second


@pytest.mark.parametrize("name", KINDS)
def test_suggestions_are_identical(name):
    def suggest(moves):
        return damask_ai.Bot(f"{name}:iterations=400", seed=3).suggest(game(*moves))

    assert suggest(ALIKE[0]) == suggest(ALIKE[1]) != suggest(UNLIKE)


def test_records_events_and_pictures_are_identical():
    def shown(moves, seat):
        view = game(*moves).view(seat)
        history = history_of(view)
        pictures = str(view), history.kind.svg(history.state), history.kind.coloured_picture(history.state)
        return view.record(), view.position(), view.scores, history.state.data, history.events(), *pictures

    assert shown(ALIKE[0], 2) == shown(ALIKE[1], 2)
    assert shown(ALIKE[0], 2) != shown(UNLIKE, 2)
    assert shown(ALIKE[0], 1) != shown(ALIKE[1], 1)


def test_replies_are_identical(engine):
    asked = {"viewer": 2, "bot": "master:iterations=300", "seed": 5}
    assert same(lambda at: engine.ListActions(pb.ListActionsRequest(position=at, viewer=2)))
    assert same(lambda at: engine.RenderPosition(pb.RenderPositionRequest(position=at, viewer=2)))
    assert same(lambda at: engine.SuggestMoves(pb.SuggestMovesRequest(position=at, **asked)).suggestions)
    assert same(lambda at: list(engine.Analyze(pb.AnalyzeRequest(position=at, **asked)))[-1].suggestions)
    review = {"viewer": 2, "bot": "master:iterations=100", "seed": 5}
    assert same(lambda at: [each.turn for each in engine.ReviewGame(pb.ReviewGameRequest(position=at, **review))])
    turn = [{"text": "take 8"}, {"text": "swap-table 3 10"}]
    assert same(lambda at: engine.ApplyActions(pb.ApplyActionsRequest(position=at, actions=turn, viewer=2)))
    assert not same(lambda at: engine.ApplyActions(pb.ApplyActionsRequest(position=at, actions=turn)))


def test_new_games_look_alike(engine):
    first, second = (engine.NewGame(pb.NewGameRequest(game="shamash", seed=seed, viewer=1)) for seed in (1, 2))
    assert first == second


def test_a_refusal_keeps_the_other_hand_secret(engine):
    turn = [{"text": "swap-hand 3 give 0"}]
    assert same(
        lambda at: refusal(engine.ApplyActions, pb.ApplyActionsRequest(position=at, actions=turn, viewer=2)),
        ["take 8, peek 10"],
    )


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
    history = history_of(game(UNLIKE[0], "peek 0"))
    network = network_for(history.kind, history.state)
    for seen in (history, history.view(0)):
        own, other = luck(seen, range(11, len(seen.moves)), network, seed=1)
        assert own == pytest.approx(-other)
        assert own > 1


def test_openspiels_information_state_holds_what_a_seat_saw_and_no_more():
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("damask_ai.adapters.openspiel")

    def recalled(moves):
        state = pyspiel.load_game("damask_ai_shamash").new_initial_state()
        for move in moves_of(game(*moves)):
            state.apply_action(state.string_to_action(move))
        return state.information_state_string(1), state.observation_tensor(1)

    assert recalled(ALIKE[0]) == recalled(ALIKE[1])
    assert recalled(ALIKE[0])[0] != recalled(UNLIKE)[0]
