"""The methods that search."""

import math

import pytest
from grpc import StatusCode

import damask_ai
from damask_ai.v1 import engine_pb2 as pb
from tests.games.damask.random_games import random_game
from tests.server.running import MIDGAME, POSITION, refusal

BOT = "ismcts:iterations=2000"
WHOLE = MIDGAME.replace("favours: ?", "favours: R")


def suggest(engine, text=MIDGAME, allow=(), avoid=(), **fields):
    named = {"allow": [{"text": each} for each in allow], "avoid": [{"text": each} for each in avoid]}
    request = pb.SuggestMovesRequest(**{"position": {"text": text}, "bot": BOT, "seed": 1, **named, **fields})
    return engine.SuggestMoves(request)


def first_actions(reply):
    return [plan.actions[0].text for plan in reply.suggestions]


def test_suggestions_are_the_python_apis(engine):
    reply, local = suggest(engine, top=4), damask_ai.Bot(BOT, seed=1).suggest(damask_ai.read(MIDGAME), top=4)
    assert len(local) == 4
    for remote, plan in zip(reply.suggestions, local, strict=True):
        assert [action.text for action in remote.actions] == [str(action) for action in plan.actions]
        for field in ("words", "win_chance", "score", "scores", "lead", "visits", "uncertainty", "prior"):
            assert getattr(remote, field) == getattr(plan, field)
    assert (reply.search.iterations, reply.search.cut_short, reply.awaiting.seat) == (2000, False, 1)


@pytest.mark.parametrize("deal", [False, True])
def test_a_turn_is_the_python_apis(engine, deal):
    reply = engine.PlayTurn(pb.PlayTurnRequest(position={"text": WHOLE}, bot=BOT, seed=3, deal=deal))
    game = damask_ai.read(WHOLE, deal=deal, seed=3)
    assert [action.text for action in reply.actions] == list(map(str, damask_ai.Bot(BOT, seed=3).play_turn(game)))
    assert reply.position.text == game.record()
    assert (reply.turn_ended, reply.awaiting.WhichOneof("next")) == ((True, "seat") if deal else (False, "draws"))


def test_with_deal_an_awaited_draw_is_made_first(engine):
    waiting = pb.Position(text=f"{WHOLE}moves: draw 1")
    complaint = refusal(engine.PlayTurn, pb.PlayTurnRequest(position=waiting), StatusCode.FAILED_PRECONDITION)
    assert complaint == "position: no seat is to move: a draw is awaited (damask, 1 in all)"
    assert engine.PlayTurn(pb.PlayTurnRequest(position=waiting, bot="greedy", seat=1, deal=True)).turn_ended


def test_a_turn_stops_at_another_seats_discard(engine):
    text = MIDGAME.replace("favours: ?", "favours: K, R, D, L, Y\noverstock: PPP")
    text += "moves: take 6 cw, steal P from 2, favour P"
    request = pb.PlayTurnRequest(position={"text": text}, bot="greedy", seat=1, deal=True)
    assert refusal(engine.PlayTurn, request, StatusCode.FAILED_PRECONDITION) == "seat: got 1, but seat 2 is to move"
    request.seat = 2
    reply = engine.PlayTurn(request)
    assert (len(reply.actions), reply.awaiting.seat, reply.turn_ended) == (1, 1, False)


def test_an_analysis_improves_and_ends_with_one_final_reply(engine):
    bot = "ismcts:iterations=40000"
    replies = list(engine.Analyze(pb.AnalyzeRequest(position=POSITION, bot=bot, seed=1, interval_seconds=0.02)))
    assert [reply.final for reply in replies] == [False] * (len(replies) - 1) + [True]
    iterations = [reply.search.iterations for reply in replies]
    assert len(iterations) > 1
    assert iterations == sorted(set(iterations))
    assert replies[-1].suggestions == suggest(engine, bot=bot).suggestions


@pytest.mark.parametrize("bot", [BOT, "greedy", "random", "expert"])
def test_every_allowed_action_gets_its_own_plan(engine, bot):
    # The search merges the two takes, and never places a cube by itself.
    allow = ["take 1 cw", "take 5 ccw", "place R RL-fleur", "draw KP-shield", "take 9 cw"]
    assert sorted(first_actions(suggest(engine, allow=allow, bot=bot))) == sorted(allow)


def test_avoiding_a_take_avoids_its_equal(engine):
    def after(action):
        game = damask_ai.read(MIDGAME)
        game.push(action)
        return game.position()

    every = first_actions(suggest(engine, top=100))
    merged = [f"take {cube} ccw" for cube in range(1, 20) if f"take {cube} ccw" not in every]
    for avoided in (every[0], merged[0]):
        left = first_actions(suggest(engine, avoid=[avoided], top=100))
        assert sorted(left) == sorted(action for action in every if after(action) != after(avoided))
        assert len(left) == len(every) - 1


def test_avoiding_a_placement_avoids_the_plans_that_make_it(engine):
    text = f"{MIDGAME}moves: take 1 cw"
    assert "place P PK-shield" in first_actions(suggest(engine, text, top=100))
    plans = suggest(engine, text, avoid=["place P PK-shield"], top=100).suggestions
    assert plans
    assert not [action for plan in plans for action in plan.actions if "PK-shield" in action.text]


def test_a_millisecond_still_gives_a_legal_turn(engine):
    reply = engine.PlayTurn(pb.PlayTurnRequest(position={"text": WHOLE}, bot="ismcts:time=0.001", deal=True))
    assert damask_ai.read(reply.position.text).to_move == 2


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"bot": "stockfish"}, "bot: unknown bot 'stockfish'"),
        ({"bot": "ismcts:plies=3"}, "bot: ismcts: unknown key 'plies'"),
        ({"bot": "ismcts:threads=1000000"}, "bot: ismcts: threads: got '1000000'"),
        ({"bot": "ismcts:time=nan"}, "bot: ismcts: time: got 'nan'"),
        ({"bot": "ismcts:time=61"}, "bot: time: got 61, but the limit is 60 (--max-seconds)"),
        ({"bot": "ismcts:memory=257"}, "bot: memory: got 257, but the limit is 256 (--tree-mib)"),
        ({"top": 0}, "top: got 0"),
        ({"top": 2**31 - 1}, "top: got 2147483647"),
        ({"seat": -1}, "seat: got -1"),
        ({"interval_seconds": math.nan}, "interval_seconds: got nan"),
        ({"allow": [{"text": "end"}]}, "allow[0]: 'end' is not legal"),
        ({"avoid": [{"text": "take 1 cw"}, {"text": "fly"}]}, "avoid[1].text: 'fly' is not legal"),
        ({"allow": [{"text": "place RR 2"}]}, "allow[0]: it names several actions"),
        ({"allow": [{"text": "take 1 cw"}], "avoid": [{"text": "take 1 cw"}]}, "avoid: it leaves no allowed action"),
    ],
)
def test_a_bad_question_names_its_field(engine, fields, complaint):
    assert refusal(engine.Analyze, pb.AnalyzeRequest(position=POSITION, **fields)).startswith(complaint)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [(random_game(2, 0).record(), "the game is over"), (f"{MIDGAME}turn: 2", "its own favours are given as ?")],
    ids=["over", "blind"],
)
def test_no_hint_is_given_without_a_decision(engine, text, complaint):
    request = pb.SuggestMovesRequest(position={"text": text})
    assert complaint in refusal(engine.SuggestMoves, request, StatusCode.FAILED_PRECONDITION)
