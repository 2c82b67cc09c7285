"""What a reply holds: the forms of its position, the players' names, and the figures of a bot's turn."""

import pytest

import damask_ai
from damask_ai.bots.catalogue import FAIR_BOTS
from damask_ai.client.requests import Requests, Turn
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.games.registry import BUILT_IN
from damask_ai.typed_forms import typed_messages
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages
from tests.games.playing import random_game
from tests.games_so_far import LAST_TURN
from tests.server.running import MIDGAME, POSITION, refusal
from tests.server.spoiling import request_for

NAMES = ["Zoë", "Lee, #2"]
WITH_A_POSITION = [
    method.name
    for method in pb.DESCRIPTOR.services_by_name["EngineService"].methods
    if "position" in method.output_type.fields_by_name
]


@pytest.mark.parametrize("method", WITH_A_POSITION)
def test_a_caller_gets_the_form_that_it_asks_for(engine, method):
    def ask(form):
        fields = {"position": POSITION, "bot": "greedy", "seed": 1, "form": form}
        return getattr(engine, method)(request_for(method, fields))

    both = ask(None).position
    assert both.text
    assert both.HasField("damask")
    assert ask(pb.POSITION_FORM_TEXT).position == pb.Position(text=both.text)
    assert ask(pb.POSITION_FORM_TYPED).position == pb.Position(damask=both.damask)
    assert not ask(pb.POSITION_FORM_NONE).HasField("position")
    unknown = request_for(method, {"position": POSITION, "form": 9})
    assert refusal(getattr(engine, method), unknown) == "form: 9 is not a known form"


def test_the_other_form_is_not_computed(monkeypatch):
    history = read_history(MIDGAME)
    for owner, method, form in (
        (History, "record", pb.POSITION_FORM_TYPED),
        (type(typed_messages(history.game_type)), "write_position", pb.POSITION_FORM_TEXT),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(owner, method, lambda *_: pytest.fail("it was computed"))
            messages.write_position(history, pb.Position(), form)


@pytest.mark.parametrize("name", BUILT_IN)
def test_names_travel_with_either_form(engine, name):
    fields = {"game": name, "options": {"players": "2"}, "seed": 3}
    plain, named = (engine.NewGame(pb.NewGameRequest(**fields, names=names)).position for names in ([], NAMES))
    assert getattr(plain, name) == getattr(named, name)
    for given in (named, {"text": named.text}, {name: getattr(named, name), "names": NAMES}):
        reply = engine.PlayTurn(pb.PlayTurnRequest(position=given, bot="random", deal=True, viewer=2))
        assert reply.position.names == damask_ai.read(reply.position.text).names == NAMES
    assert engine.RenderPosition(pb.RenderPositionRequest(position=named)).text.startswith("Seat 1 is Zoë\n")


def test_bad_names_name_their_field(engine):
    assert refusal(engine.NewGame, pb.NewGameRequest(names=["Ann"])).startswith("names: got 1 name, but")
    request = pb.ListActionsRequest(position={"text": f"names: a, b\n{MIDGAME}", "names": NAMES})
    assert refusal(engine.ListActions, request).startswith("position.names: the game already has other names")


def test_our_client_sends_only_what_the_first_server_reads():
    game, requests = damask_ai.read(f"names: a, b\n{MIDGAME}"), Requests("club", 1)
    with Turn(requests, game).asking() as turn:
        assert turn.position.text == damask_ai.read(MIDGAME).position()
    assert requests.review(game).position.text == damask_ai.read(MIDGAME).record()


def test_a_turn_has_the_figures_of_its_search(engine):
    fields = {"position": POSITION, "bot": "master:iterations=2000", "seed": 1}
    turn = engine.PlayTurn(pb.PlayTurnRequest(**fields))
    (plan,) = engine.SuggestMoves(pb.SuggestMovesRequest(**fields, top=1)).suggestions
    assert turn.win_chance == pytest.approx(plan.win_chance, abs=0.05)
    assert turn.lead == pytest.approx(plan.lead, abs=1.5)
    assert engine.PlayTurn(pb.PlayTurnRequest(**fields, viewer=1)).lead == turn.lead


@pytest.mark.parametrize(("coins", "chance"), [(12, 1), (60, 0)])
def test_the_chance_is_the_movers(engine, coins, chance):
    position = {"text": LAST_TURN.replace("coins: 12", f"coins: {coins}")}
    turn = engine.PlayTurn(pb.PlayTurnRequest(position=position, bot="ismcts:iterations=2000", seed=1, deal=True))
    assert turn.HasField("win_chance")
    assert turn.win_chance == pytest.approx(chance, abs=0.05)
    assert (turn.lead > 0) == (turn.awaiting.result.winners == [1]) == bool(chance)


@pytest.mark.parametrize("fields", [{"bot": "club", "viewer": 2}, {"bot": "greedy"}, {"bot": "random"}])
def test_a_turn_has_no_figures_without_a_search_or_for_another_viewer(engine, fields):
    turn = engine.PlayTurn(pb.PlayTurnRequest(position=POSITION, **fields))
    assert (turn.HasField("win_chance"), turn.HasField("lead")) == (False, False)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_figures_do_not_change_the_play(engine, name):
    text = random_game(name, 2, seed=2, length=8).record()
    for bot in FAIR_BOTS:
        spec = f"{bot}:iterations=60"
        turn = engine.PlayTurn(pb.PlayTurnRequest(position={"text": text}, bot=spec, seed=4))
        played = damask_ai.Bot(spec, seed=4).play_turn(damask_ai.read(text))
        assert [action.text for action in turn.actions] == list(map(str, played))
