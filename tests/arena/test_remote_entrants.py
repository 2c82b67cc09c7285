import json
import math
import re
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

import grpc
import pytest

import damask_ai
from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import match_settings, play_match
from damask_ai.arena.running.referee import play_game
from damask_ai.arena.running.schedule import Schedule
from damask_ai.bots.remote_spec import parse_remote
from damask_ai.v1 import engine_pb2 as pb
from damask_ai.v1 import engine_pb2_grpc
from tests.arena.runs import PATIENCE, SHORT, SHORT_FLAGS, started
from tests.command import complaint, output
from tests.server.running import refusal, running

TOKEN = "s3cret-token=="
AUTHORIZATION = [("authorization", f"Bearer {TOKEN}")]


@pytest.fixture(scope="module")
def server():
    with running(env={"DAMASK_AI_TOKEN": TOKEN}) as server:
        yield server


@contextmanager
def third_party(answer):
    """The spec of a server whose `PlayTurn` gives the actions that `answer` does."""

    class Service(engine_pb2_grpc.EngineServiceServicer):
        def PlayTurn(self, request, context):
            return pb.PlayTurnResponse(actions=[pb.Action(text=str(each)) for each in answer(request, context)])

        ListGames = ListBots = NewGame = ListActions = ApplyActions = RenderPosition = None
        SuggestMoves = Analyze = ReviewGame = None

    server = grpc.server(ThreadPoolExecutor(2))
    engine_pb2_grpc.add_EngineServiceServicer_to_server(Service(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"remote:address=127.0.0.1:{port}"
    finally:
        server.stop(0)


def first_game(spec, timeout=PATIENCE, options=SHORT, clock=None):
    settings = replace(match_settings(spec, "greedy", "damask", options, 2, seed=1), move_timeout=timeout, clock=clock)
    return play_game(Schedule(settings).fixture(1))


def test_our_server_plays_and_its_token_is_never_kept_or_shown(server, tmp_path):
    spec = f"remote:address={server.address},token={TOKEN},bot=ismcts:iterations=50,c=0.2"
    db, html = tmp_path / "run.db", tmp_path / "run.html"
    flags = ("--games=2", "--move-timeout", PATIENCE, "--db", db, "--html", html, "--json", *SHORT_FLAGS)
    text = output("match", spec, "random", *flags)
    remote = json.loads(text)["bots"][0]
    assert (remote["spec"], remote["forfeits"]) == (
        f"remote:address={server.address},bot=ismcts,iterations=50,c=0.2",
        0,
    )
    assert TOKEN not in text + html.read_text() + db.read_text("latin-1")


def test_a_remote_spec_is_a_bot_in_python_too(server, tmp_path):
    (tmp_path / "token").write_text(f"{TOKEN}\r\n")
    spec = f"remote:address={server.address},token-file={tmp_path / 'token'},bot=ismcts,iterations=50"
    bot, game = damask_ai.Bot(spec, seed=1), damask_ai.new_game(seed=1, **SHORT)
    assert repr(bot) == f"Bot('remote:address={server.address},bot=ismcts,iterations=50')"
    best, _ = bot.suggest(game, top=2)
    assert best.actions[0] in game.legal_actions()
    assert best.words
    assert best.visits
    while game.to_move == 1:
        game.push(bot.choose(game))
    while not game.is_over:
        assert bot.play_turn(game)
    with pytest.raises(damask_ai.NoDecisionError):
        bot.choose(game)


def test_a_server_never_calls_out_for_its_callers(server):
    request = pb.PlayTurnRequest(
        position=pb.Position(text=damask_ai.new_game().position()), bot=f"remote:address={server.address}"
    )
    assert "unknown bot" in refusal(server.engine.PlayTurn, request, metadata=AUTHORIZATION)
    with pytest.raises(damask_ai.BotSpecError, match="did you mean remote"):
        damask_ai.Bot("remot:address=localhost:1")


@pytest.mark.parametrize(("keys", "cause"), [("token=wrong", "UNAUTHENTICATED"), (f"token={TOKEN},bot=gredy", "gredy")])
def test_a_refusal_is_named_before_the_first_game(server, keys, cause):
    with pytest.raises(ValueError, match=f"entrant 'remote:address=.* cannot play.*{cause}"):
        play_match(f"remote:address={server.address},{keys}", "random", games=2, executor=Executor())


def test_an_unreachable_server_is_named_before_the_first_game():
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        spec = f"remote:address=127.0.0.1:{unserved.getsockname()[1]}"
        message = complaint("tournament", "-", stdin=f'entrants = ["greedy", {{name = "Far", bot = "{spec}"}}]')
    assert re.search("entrant 'Far' cannot play: .* cannot be reached", message)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_tls(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    with running("--no-http", "--tls-cert", cert, "--tls-key", key) as server:
        spec = f"remote:address={server.address},bot=greedy"
        assert first_game(f"{spec},ca={cert}").seats[0].forfeit is None
        assert "cannot be reached" in first_game(f"{spec},tls=true").seats[0].forfeit


def test_a_server_is_sent_its_view_and_the_time_that_is_left_but_no_seed():
    requests = []

    def answer(request, context):
        requests.append(request)
        return [damask_ai.Bot("greedy", seed=1).choose(damask_ai.read(request.position.text))]

    with third_party(answer) as spec:
        seat = first_game(f"{spec},bot=any,time=100", options={}).seats[0]
    assert seat.forfeit is None
    assert {field.name for request in requests for field, _ in request.ListFields()} == {
        "position",
        "bot",
        "seat",
        "form",
    }
    texts = [request.position.text for request in requests]
    assert all(damask_ai.read(text).view(1).record() == text for text in texts)
    assert any("?" in text for text in texts)
    times = [float(request.bot.removeprefix("any:time=")) for request in requests]
    assert times.count(100) == seat.turns < len(times)
    assert max(times) == 100


def plays_on(request, context):
    """Past the end of its own move, as if it could pick the draws."""
    game = damask_ai.read(request.position.text)
    while not game.is_over:
        yield (action := damask_ai.Bot("greedy").choose(game) if game.to_move == 1 else game.legal_actions()[0])
        game.push(action)
        if game.to_move == 2:
            yield from game.legal_actions()[:1]
            return


def hangs(request, context):
    ended = Event()
    context.add_callback(ended.set)
    ended.wait(PATIENCE)
    return []


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda *_: [], "illegal move: the answer has no action"),
        (lambda *_: [TOKEN], "illegal move: '[*]{3}' is not legal"),
        (plays_on, "illegal move: .* no longer this seat's move"),
        (lambda _, context: context.abort(grpc.StatusCode.INTERNAL, f"bad {TOKEN}"), "crash: .*INTERNAL.*bad [*]{3}"),
        (hangs, "timeout: no answer"),
    ],
)
def test_a_bad_answer_is_a_forfeit(answer, cause):
    with third_party(answer) as spec:
        result = first_game(f"{spec},token={TOKEN}", 0.2 if answer is hangs else PATIENCE)
    assert re.match(cause, result.seats[0].forfeit)
    assert [seat.win for seat in result.seats] == [0, 1]
    assert damask_ai.read(result.record).is_over


def test_the_example_plays():
    with started(0, command=[sys.executable, "examples/arena/remote_bot.py"]) as example:
        address = example.stdout.readline().split()[-1]
        assert first_game(f"remote:address={address}").seats[0].forfeit is None


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", "needs address=HOST:PORT"),
        ("address=localhost", "not of the form HOST:PORT"),
        ("address=localhost:99999", "not of the form HOST:PORT"),
        ("adress=localhost:1", "did you mean address"),
        (f"address=localhost:1,bot=x,tokn={TOKEN}", "did you mean token"),
        ("address=localhost:1,oops", "not of the form key=value"),
        ("address=localhost:1,tls=maybe", "true or false"),
        ("address=localhost:1,bot=x,time=soon", "time: got 'soon'"),
    ],
)
def test_a_bad_spec_is_named_without_its_token(keys, expected):
    with pytest.raises(damask_ai.BotSpecError, match=expected) as caught:
        parse_remote(f"remote:token={TOKEN},{keys}")
    assert TOKEN[:6] not in str(caught.value)


def test_our_server_plays_over_http(server):
    spec = f"remote:address=http://127.0.0.1:{server.http_port},bot=greedy"
    assert first_game(f'{spec},token="{TOKEN}"').seats[0].forfeit is None
    assert "UNAUTHENTICATED" in first_game(spec).seats[0].forfeit
    assert damask_ai.Bot(f"{spec},token={TOKEN}").suggest(damask_ai.new_game())[0].words


@contextmanager
def plain_http(answer):
    """The spec of a server with one thread, which replies with the status and the body that `answer` gives."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            status, body = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"remote:address=http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("is_first_release", [False, True])
def test_an_http_server_is_told_its_seat_and_its_clock(is_first_release):
    requests = []

    def answer(request):
        requests.append(request)
        if is_first_release and "secondsLeft" in request:
            return 400, json.dumps({"message": 'Message type "PlayTurnRequest" has no field named "secondsLeft"'})
        action = damask_ai.read(request["position"]["text"]).legal_actions()[0]
        return 200, json.dumps({"actions": [{"text": str(action)}], "mood": "fine"})

    with plain_http(answer) as spec:
        assert first_game(spec, clock="500").seats[0].forfeit is None
    assert (requests[0]["seat"], requests[0]["secondsLeft"]) == (1, 500)
    assert is_first_release or requests[-1]["secondsLeft"] < 500


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda _: (200, "<html>"), "crash: .*its reply cannot be read"),
        (lambda _: (500, "oops"), "crash: .*HTTP 500"),
        (lambda _: time.sleep(0.5) or (200, "{}"), "timeout: no answer"),
    ],
)
def test_a_bad_http_reply_is_a_forfeit(answer, cause):
    with plain_http(answer) as spec:
        assert re.match(cause, first_game(spec, 0.1 if "timeout" in cause else PATIENCE).seats[0].forfeit)


def test_a_server_honours_seconds_left_and_runs_no_command(server, tmp_path):
    position, keywords = pb.Position(text=damask_ai.new_game(seed=1).position()), {"metadata": AUTHORIZATION}

    def request(bot, **fields):
        return pb.PlayTurnRequest(position=position, bot=bot, **fields)

    assert server.engine.PlayTurn(request("ismcts", seconds_left=0), **keywords).search.iterations < 100
    level, plain = (
        server.engine.PlayTurn(request("club", seed=1, **left), **keywords) for left in ({"seconds_left": 1e5}, {})
    )
    assert level.search.iterations <= plain.search.iterations
    assert "seconds_left: got nan" in refusal(server.engine.PlayTurn, request("", seconds_left=math.nan), **keywords)
    command = f'program:command="touch {tmp_path / "ran"}"'
    for bot in (command, f"remote:address={server.address},bot={command}", "tests.arena.entrants:First"):
        assert "bot: " in refusal(server.engine.PlayTurn, request(bot), **keywords)
    assert not (tmp_path / "ran").exists()
