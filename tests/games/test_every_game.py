"""Each built-in game through every method of the service and every command, as a user would go."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import damask_ai
from damask_ai.games.registry import BUILT_IN
from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT, output
from tests.games.asking import listed

pytestmark = pytest.mark.parametrize("name", BUILT_IN)


def after_turns(name, count):
    game, bot = damask_ai.new_game(name, seed=1), damask_ai.Bot("novice", seed=1)
    for _ in range(count):
        bot.play_turn(game)
    return game


def test_the_service_referees_and_advises(engine, name):
    game = after_turns(name, 4)
    position = pb.Position(text=game.view(game.to_move).record())
    actions = engine.ListActions(pb.ListActionsRequest(position=position)).actions
    assert [action.text for action in actions] == listed(game)
    assert all(action.words for action in actions)
    pictures = engine.RenderPosition(pb.RenderPositionRequest(position=position))
    assert pictures.text == str(game.view(game.to_move))
    assert ElementTree.fromstring(pictures.svg).tag.endswith("svg")
    asked = {"position": position, "bot": "club", "seed": 1}
    plan = engine.SuggestMoves(pb.SuggestMovesRequest(**asked)).suggestions[0]
    last = list(engine.Analyze(pb.AnalyzeRequest(**asked)))[-1]
    assert (last.final, last.suggestions[0].actions) == (True, plan.actions)
    applied = engine.ApplyActions(pb.ApplyActionsRequest(position=position, actions=plan.actions))
    assert applied.events
    assert plan.actions[-1].text in applied.position.text.splitlines()[-1]


def test_the_service_lists_the_draws_for_a_real_table(engine, name):
    position = engine.NewGame(pb.NewGameRequest(game=name, deal=False)).position
    draws = engine.ListActions(pb.ListActionsRequest(position=position)).actions
    assert len({draw.words for draw in draws}) == len(draws) > 1
    assert sum(draw.effect.probability for draw in draws) == pytest.approx(1)


def test_the_service_plays_and_reviews_a_game_at_a_full_table(engine, name):
    (info,) = (game for game in engine.ListGames(pb.ListGamesRequest()).games if game.name == name)
    (most,) = (min(int(option.maximum), 4) for option in info.options if option.name == "players")
    options = {"players": str(most)}
    reply = engine.NewGame(pb.NewGameRequest(game=name, options=options, seed=1))
    while not reply.awaiting.HasField("result"):
        reply = engine.PlayTurn(pb.PlayTurnRequest(position=reply.position, bot="novice", seed=1, deal=True))
    assert [score.total for score in reply.awaiting.result.scores] == damask_ai.read(reply.position.text).scores
    reviews = list(engine.ReviewGame(pb.ReviewGameRequest(position=reply.position, bot="casual", seed=1)))
    assert {review.turn.seat for review in reviews} == set(range(1, most + 1))
    assert reviews[-1].final


def test_the_commands_show_advise_play_and_review(name, tmp_path):
    game, path = after_turns(name, 4), tmp_path / "game.txt"
    path.write_text(game.record())
    assert output("show", path).strip() == str(game).strip()
    assert damask_ai.Bot("club", seed=1).suggest(game)[0].words.split()[0] in output(
        "suggest", path, "--bot", "club", "--seed", 1
    )
    assert "Seat 1: lost" in output("review", path, "--bot", "club", "--seed", 1)
    output("play", path, "--adviser", "club", "--seed", 1, stdin="hint\n1\nsave kept.txt\nquit\n", cwd=tmp_path)
    assert len(damask_ai.load(tmp_path / "kept.txt").record()) > len(game.record())


@pytest.mark.parametrize(("first", "second"), [("ismcts:iterations=300", "random"), ("club", "greedy")])
def test_the_stronger_bot_wins_a_match(name, first, second):
    assert (
        json.loads(output("match", first, second, "--game", name, "--games", 12, "--seed", 1, "--jobs", 1, "--json"))[
            "share"
        ]
        >= 0.7
    )


def test_the_calibration_bench_runs(name):
    command = [sys.executable, "-m", "bench.calibration", "--game", name, "--games", "1"]
    assert "further power" in subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True).stdout
