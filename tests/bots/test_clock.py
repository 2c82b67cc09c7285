"""Clocks. Time here is a count of iterations, so no test depends on the machine's speed."""

import itertools
import math

import pytest

import damask_ai
from damask_ai.arena.running import seats
from damask_ai.bots import game_clock, pacing
from damask_ai.bots.analysis import Analysis
from damask_ai.bots.budget import DECISION_SHARE, Budget
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.player import Player
from damask_ai.bots.remote_spec import parse_remote
from damask_ai.client.requests import Requests, Turn
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.game import history_of
from damask_ai.games.loading import read_history, start_history
from damask_ai.games.registry import BUILT_IN
from damask_ai.search import outlook, threads
from damask_ai.search.candidate import Candidate
from damask_ai.search.ismcts import StopFlag
from tests.command import ROOT

MIDGAME = ROOT / "examples/positions/midgame.txt"
RATE = 500
"""Iterations a second."""


class CountingClock:
    def __init__(self, limit=math.inf):
        self.iterations, self._limit = 0, limit

    def seconds_used(self):
        return self.iterations / RATE

    def seconds_left(self, budget):
        return min(budget.seconds, self._limit) - self.seconds_used()

    def run(self, search, budget, seconds):
        before = search.iterations
        target = math.ceil(min(before + max(1, seconds * RATE), budget.iterations or math.inf))
        threads.run(search, target, math.inf, 1, StopFlag())
        self.iterations += search.iterations - before

    def expire(self):
        pass


def dealt(name, seed=1):
    history = start_history(name, {})
    history.deal(history.streams(seed))
    return history


def take_turn(spec, history, clock, seed=1):
    def push(move):
        history.append(move)
        history.deal(history.streams(seed))

    Player(parse_spec(spec), seed).play_turn(history, clock, push)
    return clock.seconds_used()


def play_on_the_clock(bot, name, seconds, increment, seed):
    """Seat 1's share used of all the time that it got, and the least that its clock showed."""
    history, left, used, least = dealt(name, seed), seconds, 0.0, seconds
    while history.state.mover != NO_MOVER:
        if history.state.mover:
            take_turn("casual", history, CountingClock(), seed)
            continue
        spent = take_turn(f"{bot}:clock={max(left, 0)},increment={increment}", history, CountingClock(), seed)
        least, used, left = min(least, left - spent), used + spent, left - spent + increment
    return used / (used + left - increment), least


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize(("bot", "increment"), [("master", 0), ("master", 0.2), ("ismcts", 0)])
def test_a_game_takes_two_thirds_of_the_clock_and_never_all(name, bot, increment):
    share, least = play_on_the_clock(bot, name, 10, increment, seed=1)
    assert share >= 2 / 3
    assert least > pacing.RESERVE / 2


class StagedSearch:
    """Its two actions have a fixed ratio of visits."""

    def __init__(self, ratio):
        self.view, self.iterations, self._ratio = dealt("damask").movers_view(), 0, ratio

    def candidates(self):
        return [Candidate(0, visits, 0, 0, 0, 0, 0, 0, []) for visits in (1000, 1000 * self._ratio)]


def test_a_close_decision_gets_more_time_than_a_usual_one_and_a_settled_one_less(monkeypatch):
    monkeypatch.setattr(threads, "run", lambda search, target, *_: setattr(search, "iterations", target))
    searches = [StagedSearch(ratio) for ratio in (0.01, 0.3, 0.9)]
    for search in searches:
        pacing.run_paced(search, Budget.of(parse_spec("master:clock=600")), CountingClock(), 1, 1)
    settled, usual, close = (search.iterations for search in searches)
    assert 2 * settled < usual < 0.7 * close


def test_the_other_limits_still_hold():
    def first_turn(keys, limit=math.inf):
        return take_turn(f"master:{keys}", dealt("carcassonne"), CountingClock(limit))

    assert first_turn("clock=9999,time=0.5") == pytest.approx(0.5, abs=0.01)
    assert first_turn("clock=9999", limit=0.5) == pytest.approx(0.5, abs=0.01)
    assert first_turn("clock=9999,iterations=100") == 100 / RATE
    assert 0 < first_turn("clock=0") < 0.01


def test_a_hint_takes_a_decisions_share_of_the_clock():
    history, clock = dealt("carcassonne"), CountingClock()
    Analysis(Player(parse_spec("master:clock=20"), 1), history.game_type, history.movers_view(), 1).run(clock)
    assert 20 / 50 < clock.seconds_used() < 20 / 20


@pytest.mark.parametrize(
    ("bot", "name", "share"),
    [("master", "carcassonne", 1), ("master", "damask", DECISION_SHARE), ("ismcts", "carcassonne", DECISION_SHARE)],
)
def test_a_learned_bot_gives_a_turns_last_decision_all_of_the_time(bot, name, share):
    history, clock = read_history(MIDGAME.read_text()) if name == "damask" else dealt(name), CountingClock()
    Player(parse_spec(f"{bot}:time=1"), 1).choose(history.game_type, history.movers_view(), clock)
    assert clock.seconds_used() == pytest.approx(share, abs=0.01)


def test_random_play_counts_what_is_left_of_the_game():
    """Two seats share the 71 tiles that follow the first."""
    decisions, turns = outlook.remaining(dealt("carcassonne").movers_view(), 1, 4)
    assert 34 <= decisions <= turns <= 36


def test_a_kept_clock_runs_down_for_each_seat_gains_each_turn_and_goes_back_with_the_game():
    history, readings = dealt("carcassonne"), []
    clock = GameClock({"clock": 10, "increment": 0.25}, now=itertools.count().__next__)
    for _ in range(5):
        with clock.running(history) as left:
            readings.append((left, len(history.moves)))
            take_turn("random", history, CountingClock())
    assert [left for left, _ in readings] == [10, 10, 9.25, 9.25, 8.5]
    history.truncate(readings[2][1])
    assert clock.left(history) == 9.25
    assert clock.left(dealt("carcassonne", seed=2)) == 10


@pytest.fixture
def second_a_call(monkeypatch):
    monkeypatch.setattr(game_clock.GameClock.__init__, "__defaults__", (itertools.count().__next__,))


@pytest.mark.usefixtures("second_a_call")
def test_a_bot_a_seat_and_a_client_keep_their_own_clocks():
    spec, game = "greedy:clock=10", damask_ai.new_game(seed=1)
    bot, seat, requests = damask_ai.Bot(spec), seats.BuiltInSeat(spec, 1), Requests(spec, 1)
    for _ in range(2):
        bot.choose(game)
        seat.act(history_of(game).copy(), 0)
        with Turn(requests, game).asking() as request:
            sent = parse_spec(request.bot)
    assert bot._player.budget.clock == seat._player.budget.clock == sent.number("clock") == 9


def test_a_remote_bot_is_sent_what_is_left():
    spec = parse_remote("remote:address=localhost:1,bot=master,clock=10,increment=1")
    assert spec.servers_spec(clock=4) == "master:clock=4.000000,increment=1"
