import time

import pytest

import damask_ai
from damask_ai.bots.budget import Budget, Stopwatch, run_search
from damask_ai.bots.catalogue import BOT_TYPES, FAIR_BOTS, parse_spec
from damask_ai.game import history_of
from damask_ai.search.ismcts import Search
from tests.command import ROOT
from tests.games.damask.random_games import random_positions

MIDGAME = ROOT / "examples/positions/midgame.txt"


@pytest.mark.random_games
@pytest.mark.parametrize("name", BOT_TYPES)
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_plays_whole_games(name, players):
    game, bot = damask_ai.new_game(players=players, seed=players), damask_ai.Bot(f"{name}:iterations=20", seed=1)
    while not game.is_over:
        assert bot.play_turn(game)
    assert damask_ai.read(game.record()).scores == game.scores


@pytest.mark.random_games
@pytest.mark.parametrize("name", FAIR_BOTS)
def test_every_plan_is_legal_and_runs_to_the_end_of_the_turn_or_a_draw(name):
    bot, planned = damask_ai.Bot(f"{name}:iterations=30", seed=1), 0
    for text in list(random_positions())[::4]:
        try:
            suggestions = bot.suggest(damask_ai.read(text), top=2)
        except damask_ai.NoDecisionError:
            continue
        for plan in suggestions:
            game = damask_ai.read(text)
            seat = game.to_move
            for action in plan.actions:
                assert game.to_move == seat
                game.push(action)
            assert game.to_move != seat or str(action).split()[0] in {
                "end",
                "give",
                "draw",
                "pay",
                "relief",
                "swap",
                "discard",
            }
            assert 0 <= plan.win_chance <= 1
            assert plan.uncertainty > 0
            assert plan.score == plan.scores[seat - 1]
            planned += 1
    assert planned > 100


@pytest.mark.parametrize("name", FAIR_BOTS)
@pytest.mark.parametrize("budget", ["time=0.001", "time=0.000001", "iterations=1"])
def test_the_smallest_budgets_still_give_a_legal_move(name, budget):
    game, bot = damask_ai.load(MIDGAME), damask_ai.Bot(f"{name}:{budget}")
    assert bot.choose(game) in game.legal_actions()
    assert bot.suggest(game)[0].actions[0] in game.legal_actions()


def test_one_seed_gives_one_result():
    game = damask_ai.load(MIDGAME)
    first, again, other = (damask_ai.Bot("ismcts:iterations=300", seed=seed).suggest(game) for seed in (1, 1, 2))
    assert first == again != other


def test_choose_follows_its_own_plan_and_notices_a_change():
    game, bot = damask_ai.load(MIDGAME), damask_ai.Bot("greedy", seed=1)
    game.push("take 1 cw")
    assert str(bot.choose(game)) == "place P PK-shield"
    game.pop()
    assert str(bot.choose(game)).startswith("take")


def test_play_turn_stops_where_a_draw_is_awaited():
    game = damask_ai.load(MIDGAME)
    actions = damask_ai.Bot("greedy", seed=1).play_turn(game)
    assert str(actions[-1]) == "mount PK-shield"
    assert game.to_move == damask_ai.CHANCE


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("turn: 2", "seat 2 is to move, but its own favours are given as"),
        ("moves: draw 1", "a draw is awaited"),
        ("phase: over\nseason: 3", "the game is over"),
    ],
)
@pytest.mark.parametrize("method", ["suggest", "choose", "play_turn"])
def test_a_bot_needs_a_decision_to_make(ending, message, method):
    with pytest.raises(damask_ai.NoDecisionError, match=message):
        getattr(damask_ai.Bot("greedy"), method)(damask_ai.read(MIDGAME.read_text() + ending))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("ismtcs", r"unknown bot 'ismtcs' \(did you mean ismcts\?\); known: random, greedy"),
        ("ismcts:iters=5", "unknown key 'iters'.*known: time, iterations"),
        ("ismcts:iterations", "key=value"),
        ("ismcts:iterations=0", "iterations: got '0'"),
        ("ismcts:iterations=1.5", "whole number"),
        ("ismcts:time=nan", "time: got 'nan'"),
        ("ismcts:time=-1", "time: got '-1'"),
        ("ismcts:threads=1000000", "threads: got"),
        ("ismcts:c=1,c=2", "given twice"),
    ],
)
def test_a_bad_spec_is_explained(spec, message):
    with pytest.raises(damask_ai.BotSpecError, match=message):
        damask_ai.Bot(spec)


def test_a_budget_in_the_spec_replaces_the_default():
    assert parse_spec("ismcts").number("iterations") == 10_000
    assert parse_spec(" ISMCTS : Time = 2 ,").number("iterations") is None
    assert parse_spec("ismcts:time=2,iterations=1e3").number("iterations") == 1000


def test_a_budget_is_not_spent_before_its_first_search(monkeypatch):
    with monkeypatch.context() as patch:
        two_hours_ago = time.monotonic() - 7200
        patch.setattr(time, "monotonic", lambda: two_hours_ago)
        clock = Stopwatch()
    search = Search(history_of(damask_ai.load(MIDGAME)).state, 1, select="ucb", exploration=1, memory=1 << 20)
    run_search(search, Budget.of(parse_spec("ismcts:time=3600,iterations=50")), clock)
    assert clock.iterations == 50


def test_no_hint_is_another_in_a_different_order():
    game = damask_ai.new_game("silk", seed=1)
    plans = damask_ai.Bot("expert", seed=1).suggest(game, top=5)
    assert len({frozenset(map(str, plan.actions)) for plan in plans}) == 5
