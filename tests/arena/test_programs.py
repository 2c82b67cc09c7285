import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time

import pytest

import damask_ai
from damask_ai.arena.running.entrants import read_entrant
from damask_ai.bots import networks, process_spec, program
from damask_ai.bots.spec import join_spec, split_spec
from damask_ai.game import history_of
from damask_ai.games.registry import game_names
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import codecs, messages
from tests.arena.runs import PATIENCE, SHORT_FLAGS, rows
from tests.arena.test_python_entrants import play
from tests.command import ROOT, complaint, output
from tests.server.running import refusal, running

FIRST = "print(json.loads(line)['actions'][0]['text'], flush=True)"


def command(*words):
    return join_spec("program", {"command": shlex.join(map(str, words))})


def python(each_line=FIRST, before="", after=""):
    code = f"import json, os, sys, time\n{before}\nfor count, line in enumerate(sys.stdin):\n {each_line}\n{after}"
    return command(sys.executable, "-S", "-c", code)


def shell(script):
    return command("sh", "-c", script)


@pytest.mark.skipif(not (shutil.which("node") and shutil.which("cc")), reason="needs Node and a C compiler")
def test_the_examples_play_from_beside_a_tournament_file(tmp_path):
    subprocess.run(["cc", "-Wall", "-Werror", "-o", tmp_path / "bot", ROOT / "examples/arena/bot.c"], check=True)
    shutil.copy(ROOT / "examples/arena/bot.mjs", tmp_path)
    entrants = """['program:command="node bot.mjs"', {bot = "program", command = "./bot"}]"""
    (tmp_path / "cup.toml").write_text(f'games = 2\nclock = "600+1"\nentrants = {entrants}')
    report = json.loads(output("tournament", tmp_path / "cup.toml", "--jobs=1", "--json"))
    assert (report["games"], report["forfeits"]) == (2, [])


@pytest.mark.parametrize("name", game_names())
def test_a_line_has_what_list_actions_gives_the_seat(tmp_path, name):
    spec = python(f"open({str(tmp_path / 'line')!r}, 'w').write(line); {FIRST}")
    game, bot, rival = damask_ai.new_game(name, seed=1), damask_ai.Bot(spec), damask_ai.Bot("random", seed=1)
    for _ in range(8):
        seat = game.to_move
        assert bot.choose(game) == game.legal_actions()[0]
        line, view, position = json.loads((tmp_path / "line").read_text()), history_of(game.view(seat)), pb.Position()
        messages.write_position(view, position)
        actions = messages.legal_actions(view.game_type, view.state)
        assert line == {
            "seat": seat,
            "position": {key: each for key, each in json.loads(codecs.write_json(position)).items() if key != "names"},
            "actions": [{"text": action.text, "words": action.words} for action in actions],
            "secondsLeft": 120,
        }
        rival.play_turn(game)


def test_a_program_may_answer_with_several_actions_log_freely_and_tidy_up(tmp_path):
    turn = "damask_ai.Bot('greedy', 1).play_turn(damask_ai.read(json.loads(line)['position']['text']))"
    code = f"""import damask_ai, json, sys
answers = []
for line in sys.stdin:
    sys.stderr.write('x' * 200_000)
    answers.append(', '.join(map(str, {turn})))
    print(answers[-1], end='\\r\\n', flush=True)
open({str(tmp_path / "answers")!r}, 'w').write(''.join(answers))"""
    assert play(command(sys.executable, "-c", code))[1].forfeit is None
    assert ", " in (tmp_path / "answers").read_text()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "crash: its process ended with code 3"),
        ("sleep 600 & read line; kill -SEGV $$", "crash: its process ended with code -11"),
        (r"read line; printf '\377\033 nonsense\n'; sleep 600", "illegal move: .*nonsense"),
        ("read line; echo; sleep 600", "illegal move: the answer has no action"),
        ("yes", "illegal move: 'y'|flood: it wrote a line that was not asked for"),
        ("cat /dev/zero", "flood: it wrote a line of 65,536 bytes"),
        ("yes last words >&2", "flood: it wrote over 64 MiB to standard error"),
        ("sleep 600", "timeout: it did not read its input within 1 s"),
        ("read line; sleep 600", "timeout: no answer within 1 s"),
    ],
)
def test_a_bad_program_forfeits_with_the_end_of_its_standard_error(monkeypatch, script, cause):
    monkeypatch.setattr(program, "START_SECONDS", 0)
    timeout = 1 if cause.startswith("timeout") else PATIENCE
    result, seat = play(shell(f"seq 5000 >&2; echo last words >&2; {script}"), move_timeout=timeout)
    assert re.match(f"({cause}).*; its standard error ends: .*last words", seat.forfeit)
    game = damask_ai.read(result.record)
    assert game.is_over
    assert seat.forfeit in history_of(game).result.reason


def test_the_stand_in_is_named_in_the_record_and_not_counted():
    result, seat = play(spec := python(f"count < 2 or sys.exit('tired'); {FIRST}"))
    history = history_of(damask_ai.read(result.record))
    third = [number for number, state in enumerate(history.states, 1) if state.mover == 0][2]
    assert history.names == (read_entrant(spec).name.replace("\n", " "), "random")
    assert history.result.reason == (
        f"the arena gives the win to seat 2; seat 1 forfeited, and greedy played for it from move {third} "
        "(crash: its process ended with code 1; its standard error ends: tired)"
    )
    assert seat.turns <= 3 < result.seats[1].turns


def test_the_start_is_off_the_clock_and_each_turn_gains_the_increment(tmp_path):
    note = f"print(json.loads(line)['secondsLeft'], file=open({str(tmp_path / 'left')!r}, 'a'))"
    _, seat = play(python(f"{note}; {FIRST}", before="time.sleep(1.5)"), clock="1+100", move_timeout=0.001)
    left = list(map(float, (tmp_path / "left").read_text().split()))
    assert (seat.forfeit, left[0]) == (None, 1)
    assert 0 < 1 + 100 * (seat.turns - 1) - left[-1] < seat.seconds


def test_a_clock_that_runs_out_is_a_forfeit_and_a_run_keeps_its_clock(tmp_path):
    arguments = ("match", python(f"time.sleep(0.2); {FIRST}"), python("time.sleep(600)"), "--games=2", "--jobs=1")
    flags = ("--db", tmp_path / "run.db", *SHORT_FLAGS)
    output(*arguments, *flags, "--clock=0.3")
    causes = [cause for (cause,) in rows(tmp_path / "run.db", "SELECT forfeit FROM seats")]
    assert [cause.partition(";")[0] for cause in causes] == ["timeout: its clock of 0.3+0 ran out"] * 4
    assert "clock was '0.3+0' and is now '5+1'" in complaint(*arguments, *flags, "--clock=5 + 1.0")


def test_a_built_in_bot_is_paced_by_the_clock_and_loads_its_weights_before_it(monkeypatch):
    load = networks._load
    monkeypatch.setattr(networks, "_networks", {})
    monkeypatch.setattr(networks, "_load", lambda *arguments: time.sleep(1.1) or load(*arguments))
    assert play("master:iterations=100000000", clock="1+0.01")[1].turns > 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can follow a child out of its process group")
@pytest.mark.parametrize("each_line", [FIRST, "time.sleep(600)"])
def test_a_programs_children_end_with_its_game(tmp_path, each_line):
    child = "__import__('subprocess').Popen(['sleep', '600'], start_new_session=True).pid"
    spec = python(
        each_line, before=f"open({str(tmp_path / 'pid')!r}, 'w').write(str({child}))", after="time.sleep(600)"
    )
    play(spec, move_timeout=PATIENCE if each_line == FIRST else 0.1)
    assert not os.path.exists(f"/proc/{int((tmp_path / 'pid').read_text())}")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["program"], "it needs a command"),
        (["program:comand=x"], "did you mean command"),
        (['program:command="node bot.js'], "no closing quotation"),
        (["program:command=./no-such-bot"], "cannot play: './no-such-bot' is not found"),
        (["remote:address=127.0.0.1:1,bot='program:command=x'"], "a command is never sent"),
        *((["greedy", f"--clock={clock}"], "must be SECONDS or SECONDS+INCREMENT") for clock in ("0", "1+", "nan")),
    ],
)
def test_bad_input_is_named(arguments, expected):
    assert expected in complaint("match", "random", *arguments, "--jobs=1")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"a, b=c"', "a, b=c"),
        (" ' a,\"b' ", ' a,"b'),
        ("\u201ca,b\u201d", "a,b"),
        (r'"say \"a,b\" C:\x\\"', 'say "a,b" C:\\x\\'),
        ('"my bot" --fast', '"my bot" --fast'),
        ("it's", "it's"),
    ],
)
def test_a_value_may_be_quoted(written, value):
    expected = "bot", {"key": value, "next": "1"}
    assert split_spec(f"bot:key={written},next=1") == split_spec(join_spec(*expected)) == expected


def test_an_operator_may_offer_a_program_but_no_caller_can_change_its_command():
    game = damask_ai.new_game(seed=1)
    position = pb.Position(text=game.record())
    with running("--no-http", "--offer", f"program={python()}") as server:
        reply = server.engine.PlayTurn(pb.PlayTurnRequest(position=position, bot="program", seconds_left=50))
        assert reply.actions[0].text == str(game.legal_actions()[0])
        request = pb.PlayTurnRequest(position=position, bot="program:command=true")
        assert "unknown key 'command'" in refusal(server.engine.PlayTurn, request)


def test_an_installed_bot_or_a_module_keeps_the_name_program(monkeypatch):
    assert read_entrant("program:Bot").origin == "python"
    monkeypatch.setattr(process_spec, "installed_bots", lambda: {"program": "mine:Bot"})
    assert read_entrant("program").origin == "python"
