import json
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import damask_ai
from damask_ai.arena.running import referee
from damask_ai.arena.running.match import match_settings
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.tournament_file import read_tournament
from damask_ai.bots.python_class import end_idle_processes
from damask_ai.games.registry import game_names
from tests.arena.runs import PATIENCE, SHORT, SHORT_FLAGS, game_count, rows, started
from tests.command import complaint, output

OURS = "tests.arena.entrants"


def play(first, second="random", players=2, **changes):
    settings = match_settings(first, second, "damask", SHORT | {"players": players}, 2, seed=1)
    fixture = Schedule(replace(settings, **{"move_timeout": PATIENCE, **changes})).fixture(1)
    result = referee.play_game(fixture)
    return result, result.seats[fixture.seating.index(0)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Illegal", "illegal move: '<b>flip the table</b>' is not legal"),
        ("Silent", "illegal move"),
        ("Raises", "crash: ZeroDivisionError: division by zero (entrants.py, line"),
        ("Dies", "crash: its process ended with code 7"),
        ("Hangs", "timeout: no answer within 0.2 s"),
    ],
)
def test_a_forfeit_ranks_last_and_greedy_finishes_the_game(name, cause):
    result, seat = play(f"{OURS}:{name}", players=3, move_timeout=0.2 if name == "Hangs" else PATIENCE)
    assert seat.forfeit.startswith(cause)
    assert (seat.rank, seat.win) == (3, 0)
    assert seat.score == max(each.score for each in result.seats)
    assert sum(each.win for each in result.seats) == 1
    assert damask_ai.read(result.record).is_over


@pytest.mark.parametrize("players", [1, 2])
def test_a_game_ends_when_nobody_is_left(players):
    result, seat = play(f"{OURS}:Illegal", f"{OURS}:Raises", players)
    assert seat.win == (0 if players == 1 else 0.5)
    assert not damask_ai.read(result.record).is_over


def test_an_endless_turn_is_a_forfeit(monkeypatch):
    monkeypatch.setattr(referee, "LONGEST_TURN", 0)
    assert play(f"{OURS}:First")[1].forfeit.startswith("endless turn")


@pytest.mark.parametrize(("flags", "deals"), [([], 2), (["--pair-outside"], 1)])
def test_each_seat_has_its_own_process_and_view_and_deals_are_fresh(tmp_path, monkeypatch, flags, deals):
    db, notes = tmp_path / "run.db", tmp_path / "notes"
    monkeypatch.setenv("WITNESS_FILE", str(notes))
    bot = f"{OURS}:Witness"
    output("match", bot, bot, "--games=2", "--jobs=1", "--seed=1", "--move-timeout", PATIENCE, "--db", db, *flags)
    assert rows(db, "SELECT count(DISTINCT seed) FROM games") == [(deals,)]
    assert rows(db, "SELECT DISTINCT forfeit, seed FROM seats") == [(None, None)]
    seen = [json.loads(line) for line in notes.read_text().splitlines()]
    assert len({process for process, _, _ in seen}) == 2
    assert any("?" in record for _, _, record in seen)
    assert all(damask_ai.read(record).view(seat).record() == record for _, seat, record in seen)


def test_a_tournament_goes_on_after_forfeits_and_finds_a_class_beside_its_file(tmp_path):
    (tmp_path / "mine.py").write_text("class Bot:\n    def choose(self, game):\n        raise KeyError('oops')\n")
    (tmp_path / "cup.toml").write_text('games = 2\nentrants = ["mine:Bot", "random", "greedy"]')
    report = json.loads(output("tournament", tmp_path / "cup.toml", "--json"))
    assert report["games"] == 6
    assert [note["cause"] for note in report["forfeits"]] == ["crash: KeyError: 'oops' (mine.py, line 3)"] * 4


def test_the_example_plays_through_an_entry_point(tmp_path, monkeypatch):
    (package := tmp_path / "mine-1.dist-info").mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[damask_ai.bots]\nlook = examples.arena.python_bot:LookAhead\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    flags = ("--games=2", "--move-timeout", PATIENCE, "--json", *SHORT_FLAGS)
    assert json.loads(output("match", "look", "random", *flags))["bots"][0]["forfeits"] == 0


@pytest.mark.parametrize(("spec", "cause"), [("nowhere:Bot", "No module named"), (f"{OURS}:NoMethod", "no method")])
def test_a_class_that_cannot_play_is_named_before_the_first_game(tmp_path, spec, cause):
    message = complaint("match", spec, "random", "--jobs=1", "--db", tmp_path / "run.db")
    assert f"entrant '{spec}' cannot play" in message
    assert cause in message
    assert rows(tmp_path / "run.db", "SELECT * FROM stages") == []


def test_a_thinking_entrant_ends_with_the_arena_and_has_not_forfeited(tmp_path):
    db = tmp_path / "run.db"
    with started("match", f"{OURS}:Hangs", "random", "--move-timeout=3000", "--jobs=2", "--db", db) as run:
        assert run.stderr.readline().startswith("thinking")
        os.killpg(run.pid, signal.SIGINT)
        run.communicate(timeout=PATIENCE)  # The entrant holds standard error open for as long as it lives.
    assert game_count(db) == 0


def test_a_class_gets_its_keys_a_repeatable_seed_of_its_own_and_its_time(tmp_path, monkeypatch):
    monkeypatch.setenv("WITNESS_FILE", str(notes := tmp_path / "notes"))
    end_idle_processes()  # A process that is kept from another test has the environment of that one.
    spec = f'{OURS}:Keyed:place=0,label="1, 2",is-bold=true'
    try:
        (result, seat), (_, again) = play(spec, clock="500+0"), play(spec)
    finally:
        end_idle_processes()
    given = [json.loads(line) for line in notes.read_text().splitlines()]
    assert given[0] == [0, "1, 2", True, seat.seed, 500]
    assert given[1][-1] < 500
    assert given[-1][-1] == PATIENCE
    assert seat.seed == again.seed < 2**31
    assert seat.seed not in (result.seed, result.seats[1].seed)


def test_a_class_has_grids_and_can_be_tuned():
    settings, _ = read_tournament(f'entrants = [{{bot = "{OURS}:Keyed", place = [0, 1], label = "a,b"}}]', Path())
    assert settings.names == [f'{OURS}:Keyed:place={place},label="a,b"' for place in (0, 1)]
    flags = ("--games=2", "--batch=1", "--confirm=2", "--jobs=1", "--json", *SHORT_FLAGS)
    result = json.loads(output("tune", f"{OURS}:Keyed:label=x", "--key=place=0:1", *flags))
    assert result["tuned"] == f"{OURS}:Keyed:label=x,place={result['values']['place']}"


@pytest.mark.parametrize("name", game_names())
def test_a_class_is_a_bot(name):
    bot, game = damask_ai.Bot(f"{OURS}:Keyed:place=5"), damask_ai.new_game(name, seed=1)
    for _ in range(12):
        (plan,), actions = bot.suggest(game), game.legal_actions()
        assert plan.actions[0] == bot.choose(game) == bot.play_turn(game)[0] == actions[5 % len(actions)]


def test_an_unknown_key_of_a_class_is_named():
    with pytest.raises(damask_ai.BotSpecError, match="did you mean place"):
        damask_ai.Bot(f"{OURS}:Keyed:plase=1")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can follow a child out of its process group")
@pytest.mark.parametrize(
    ("stuck", "timeout", "jobs", "ending"),
    [(False, 600, 1, None), (True, 0.2, 1, None), (True, 600, 1, signal.SIGINT), (True, 600, 2, signal.SIGKILL)],
)
def test_nothing_outlives_the_arena(stuck, timeout, jobs, ending):
    flags = ("--games=2", "--jobs", jobs, "--move-timeout", timeout, *SHORT_FLAGS)
    with started("match", f"{OURS}:Parent:stuck={stuck}", "random", *flags) as run:
        if ending:
            assert run.stderr.readline().startswith("thinking")
            run.send_signal(ending)
        run.communicate(timeout=PATIENCE)
        assert ending or run.returncode == 0
