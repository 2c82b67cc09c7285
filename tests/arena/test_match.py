import json
import os
import pty
import sys
from collections import Counter
from contextlib import suppress

import pytest

import damask_ai
from damask_ai.arena.running import seats
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import match_settings, play_match
from damask_ai.arena.running.referee import play_game
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.statistics.sprt import Sprt
from damask_ai.bots.player import Player
from damask_ai.game import history_of
from tests.arena.runs import SHORT, SHORT_FLAGS, started
from tests.command import complaint, output


def schedule_of(first, second, players=2, games=12):
    return Schedule(match_settings(first, second, "damask", SHORT | {"players": players}, games, seed=1))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_stronger_bot_is_found_with_any_number_of_seats(players):
    result = play_match("greedy", "random", games=23, seed=1, options=SHORT | {"players": players}, executor=Executor())
    assert (result.games, result.deals) == (24, 24 // max(2, players))
    assert result.even_share < result.interval[0] < result.share <= result.interval[1]
    assert result.score_lead == pytest.approx(result.scores[0] - result.scores[1])
    assert result.score_lead_interval[0] > 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_deal_is_played_once_from_each_seat(players):
    schedule = schedule_of("greedy", "random", players)
    fixtures = [schedule.fixture(number) for number in schedule.numbers]
    assert Counter((each.seed, each.seating.index(0)) for each in fixtures) == {
        (each.seed, seat): 1 for each in fixtures for seat in range(players)
    }
    assert len({each.seed for each in fixtures}) == 12 // players
    assert len({seed for each in fixtures for seed in (each.seed, *each.bot_seeds)}) == 12 // players + 12 * players


def test_solo_bots_share_their_deals():
    first, second, third = map(schedule_of("greedy", "random", 1).fixture, (1, 2, 3))
    assert (first.seating, second.seating) == ((0,), (1,))
    assert first.seed == second.seed != third.seed


def test_a_games_seed_deals_the_same_in_python():
    result = play_game(schedule_of("greedy", "random").fixture(1))
    untagged = history_of(damask_ai.read(result.record)).untagged().record()
    assert untagged.startswith(damask_ai.new_game(seed=result.seed, players=2, **SHORT).record())
    assert damask_ai.read(result.record).scores == [seat.score for seat in result.seats]


def test_a_bot_gets_only_its_view_and_one_budget_for_a_turn(monkeypatch):
    calls, whole_budgets = [], set()

    class Watched(Player):
        def choose(self, kind, view, clock):
            calls.append((view, clock))
            if clock.seconds_used() == 0:
                whole_budgets.add(clock)
            return super().choose(kind, view, clock)

    monkeypatch.setattr(seats, "Player", Watched)
    result = play_game(schedule_of("greedy:time=5", "greedy:time=5").fixture(1))
    assert all(view == view.hide(view.mover) for view, _ in calls)
    assert any(view != view.determinize(0) for view, _ in calls)
    assert len(whole_budgets) == sum(seat.turns for seat in result.seats) < len(calls)


@pytest.mark.parametrize(("first", "second", "accepted"), [("greedy", "random", "H1"), ("random", "greedy", "H0")])
def test_the_sprt_stops_early(first, second, accepted):
    result = play_match(first, second, games=10_000, seed=1, options=SHORT, sprt=Sprt(0, 50), executor=Executor())
    assert result.sprt.accepted == accepted
    assert result.games < 100


def test_the_command_gives_the_contracts_json_and_takes_one_spec_twice():
    result = json.loads(output("match", "greedy", "greedy", "--games", 40, "--seed", 1, "--json", *SHORT_FLAGS))
    assert result["games"] == 40
    assert result["interval"][0] < result["share"] < result["interval"][1]
    assert [bot["name"] for bot in result["bots"]] == ["greedy", "greedy (2)"]


def test_a_match_and_its_page_need_no_extra(tmp_path):
    hide = "import sys; sys.modules.update(scipy=None, matplotlib=None, distributed=None)"
    command = [sys.executable, "-c", f"{hide}; from damask_ai.cli.main import main; main()"]
    with started(
        "match", "greedy", "random", "--games=2", "--jobs=1", "--html", tmp_path / "a", command=command
    ) as run:
        assert "--extra arena" in run.communicate()[1]
    assert "Cross table" in (tmp_path / "a").read_text()
    with started("match", "greedy", "random", "--cluster", "127.0.0.1:1", command=command) as run:
        assert "--extra cluster" in run.communicate()[1]


def test_a_terminal_shows_the_running_result_and_the_time_left():
    terminal, far_end = pty.openpty()
    shown, environment = b"", os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    with started("match", "greedy", "greedy", "--games", 10**6, "--jobs", 1, stderr=far_end, env=environment):
        os.close(far_end)
        with suppress(OSError):
            while b"% to " not in shown.partition(b" left")[2]:
                shown += os.read(terminal, 4096)
    os.close(terminal)
    assert b"/1,000,000 games" in shown
    assert b" left" in shown


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["gredy", "random"], "did you mean greedy?"),
        (["greedy", "ismcts:iteration=5"], "unknown key 'iteration'"),
        (["greedy", "random", "--players", 9], "players: got 9"),
        (["greedy", "random", "--sprt", 5, 0], "ELO0 must be below ELO1"),
        (["greedy", "random", "--sprt", 0, 5, "--alpha", "nan"], "--alpha: got nan"),
        (["greedy", "random", "--move-timeout", 0], "move timeout: got 0"),
        (["greedy", "random", "--html", "no/such/folder/page.html"], "--html"),
        (["greedy", "random", "--db", "no/such/folder/run.db"], "No such file or directory"),
    ],
)
def test_bad_input_is_named(arguments, expected):
    assert expected in complaint("match", *arguments)
