"""Starting, stopping, watching and guarding a server."""

import json
import os
import shutil
import signal
import ssl
import subprocess
import urllib.request

import pytest
from grpc import StatusCode
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2

import damask_ai
from damask_ai.bots.catalogue import BOT_TYPES
from damask_ai.client import Client
from damask_ai.v1 import engine_pb2 as pb
from tests.command import complaint, output
from tests.server.running import MIDGAME, PATIENCE, POSITION, refusal, running

TOKEN = "a-token-for-the-tests"
ANY_PORTS = ("--port", 0, "--http-port", 0)


@pytest.mark.parametrize("signals", [[signal.SIGTERM], [signal.SIGINT, signal.SIGTERM]])
def test_a_signal_drains_the_server_in_mid_search(signals):
    """A second signal ends the wait."""
    with running("--cores", 1, env={"DAMASK_AI_DRAIN_SECONDS": "0.2" if len(signals) == 1 else "600"}) as server:
        request = pb.SuggestMovesRequest(position=POSITION, bot="ismcts:iterations=2000000000")
        searching = server.engine.SuggestMoves.future(request)
        server.wait_for_load(busy=1, waiting=0)
        waiting = server.engine.SuggestMoves.future(request)
        server.wait_for_load(busy=1, waiting=1)
        for number in signals:
            server.process.send_signal(number)
        assert searching.result(PATIENCE).search.cut == pb.CUT_SHUTDOWN
        assert searching.result().suggestions
        assert waiting.code() == StatusCode.UNAVAILABLE
        assert server.process.wait(PATIENCE) == 0
        assert server.log().count('"method": "SuggestMoves"') == 2
        assert "Traceback" not in server.log()


def test_a_draining_server_tells_new_callers_so():
    with running("--cores", 2, "--drain-seconds", 600) as server:
        watch = health_pb2_grpc.HealthStub(server.channel).Watch(health_pb2.HealthCheckRequest(), PATIENCE)
        assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
        request = pb.PlayTurnRequest(position=POSITION, bot="ismcts:iterations=2000000000")
        searching = server.engine.PlayTurn.future(request)
        server.wait_for_load(busy=1, waiting=0)
        server.process.terminate()
        assert next(watch).status == health_pb2.HealthCheckResponse.NOT_SERVING
        assert server.health() == (False, False)
        assert server.http("GET", "/healthz").status == 503
        request.bot = "club"
        assert "shutting down" in refusal(server.engine.PlayTurn, request, StatusCode.UNAVAILABLE)
        assert server.engine.PlayTurn(request, PATIENCE, [("x-forwarded-for", "192.0.2.1")]).actions
        searching.cancel()
        assert server.process.wait(PATIENCE) == 0


def test_ctrl_c_at_a_terminal_lets_the_workers_finish():
    with running("--drain-seconds", 0.2, start_new_session=True) as server:
        searching = server.engine.PlayTurn.future(pb.PlayTurnRequest(position=POSITION, bot="ismcts:time=60"))
        server.wait_for_load(busy=1, waiting=0)
        os.killpg(server.process.pid, signal.SIGINT)
        assert searching.result(PATIENCE).search.cut == pb.CUT_SHUTDOWN
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.log()


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_describes_every_service_that_it_lists(server, version):
    def ask(**fields):
        method = server.channel.stream_stream(f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo")
        [reply] = method(iter([reflection_pb2.ServerReflectionRequest(**fields).SerializeToString()]), PATIENCE)
        return reflection_pb2.ServerReflectionResponse.FromString(reply)

    names = [service.name for service in ask(list_services="").list_services_response.service]
    assert {"damask_ai.v1.EngineService", "grpc.reflection.v1.ServerReflection"} <= set(names)
    assert all(ask(file_containing_symbol=name).file_descriptor_response.file_descriptor_proto for name in names)


def test_a_taken_port_is_a_clear_error(server):
    for flags in (("--port", server.port, "--http-port", 0), ("--http-port", server.http_port, "--port", 0)):
        message = complaint("serve", *flags)
        assert f"127.0.0.1:{flags[1]}: the port is already in use" in message
        assert message.endswith(f"{flags[0]}\n")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--host", "0.0.0.0"], "--allow-anonymous"),
        (["--max-seconds", "nan"], "--max-seconds: got nan"),
        (["--offer", "ismcts:time=1"], "NAME=SPEC"),
        (["--offer", "quick=ismcts:tim=1"], "--offer quick: bot ismcts: unknown key 'tim'"),
        (["--offer", "mine=club:weights=absent.npz"], "--offer mine: weights: absent.npz"),
        (["--offer", "mine=no_such_module:Bot"], "no_such_module"),
        (["--allow-origin", "example.org"], "https://example.org"),
        (["--tls-cert", "LICENSE"], "go together"),
        (["--tls-cert", "LICENSE", "--tls-key", "LICENSE"], "not a PEM certificate"),
        (["--token-file", os.devnull], "a token must be"),
    ],
)
def test_a_wrong_setting_is_a_clear_error(flags, message):
    assert message in complaint("serve", *ANY_PORTS, *flags)


def test_each_call_gets_one_log_line_and_is_counted(server):
    calls = server.metric("damask_ai_calls_total", method="SuggestMoves", code="OK")
    iterations = server.metric("damask_ai_iterations_total")
    server.engine.SuggestMoves(pb.SuggestMovesRequest(position=POSITION, bot="flat:\niterations=123"))
    server.wait_for_log("iterations=123")
    [line] = [json.loads(line) for line in server.log().splitlines() if "iterations=123" in line]
    assert {"method": "SuggestMoves", "code": "OK", "transport": "grpc", "iterations": 123}.items() <= line.items()
    assert server.metric("damask_ai_calls_total", method="SuggestMoves", code="OK") == calls + 1
    assert server.metric("damask_ai_iterations_total") == iterations + 123


def test_a_token_guards_every_method_and_is_never_logged(tmp_path):
    (tmp_path / "token").write_bytes(f"\ufeff{TOKEN}\r\n".encode())
    with running("--token-file", tmp_path / "token") as server:
        for method in pb.DESCRIPTOR.services_by_name["EngineService"].methods:
            request = getattr(pb, method.input_type.name)()
            for metadata in ((), [("authorization", f"Bearer {TOKEN}x")], [("authorization", f"Basic {TOKEN}")]):
                refusal(getattr(server.engine, method.name), request, StatusCode.UNAUTHENTICATED, metadata=metadata)
        right = {"Authorization": f"Bearer {TOKEN}"}
        assert [server.post("ListBots", {}, each)[0] for each in ({}, {"Authorization": "é"}, right)] == [401, 401, 200]
        assert [server.http("GET", "/metrics", None, each).status for each in ({}, right)] == [401, 200]
        assert server.http("GET", "/healthz").status == 200
        assert health_pb2_grpc.HealthStub(server.channel).Check(health_pb2.HealthCheckRequest()).status == 1
        with Client(server.address) as anonymous, pytest.raises(PermissionError):
            anonymous.bot_names()
        server.process.terminate()
        server.process.wait(PATIENCE)
        assert "UNAUTHENTICATED" in server.log()
        assert TOKEN not in server.log()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_tls_covers_both_ports(tmp_path, monkeypatch):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    subprocess.run([*make.split(), "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key], check=True)
    monkeypatch.setenv("DAMASK_AI_TOKEN", TOKEN)
    monkeypatch.setenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", str(cert))
    with running("--tls-cert", cert, "--tls-key", key) as server:
        with Client(server.address, token=TOKEN, tls=cert) as client:
            assert "greedy" in client.bot_names()
        assert output("suggest", "-", "--bot", "greedy", "--server", f"tls://{server.address}", stdin=MIDGAME)
        trusting = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=cert))
        opener = urllib.request.build_opener(trusting, urllib.request.ProxyHandler({}))
        assert opener.open(f"https://127.0.0.1:{server.http_port}/healthz").read() == b"SERVING\n"
        refusal(server.engine.ListBots, pb.ListBotsRequest(), StatusCode.UNAVAILABLE)
        with pytest.raises(ConnectionError):
            server.http("GET", "/healthz")


def test_a_caller_cannot_name_a_file_a_module_or_an_address(server):
    specs = [f"remote:address={server.address}", "json:JSONDecoder", "ismcts:weights=LICENSE"]
    specs += [
        f"{bot_type.name}:{key.name}=LICENSE"
        for bot_type in BOT_TYPES.values()
        for key in bot_type.keys
        if key.type is str and not bot_type.sees_all
    ]
    for spec in specs:
        assert "unknown" in refusal(server.engine.PlayTurn, pb.PlayTurnRequest(position=POSITION, bot=spec))


BOTS = """
class Last:
    def choose(self, game):
        return game.legal_actions()[-1]

class Broken:
    def choose(self, game):
        raise RuntimeError("a private detail")
"""


def test_an_offer_keeps_a_name_that_the_first_release_left_free(tmp_path, monkeypatch):
    (tmp_path / "house.py").write_text(BOTS)
    offers = "beginner=ismcts:iterations=77 skill=house:Last dial=skill:level=20"
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with running(env={"DAMASK_AI_OFFER": offers}) as offering:
        with Client(offering.address) as client:
            game = damask_ai.read(MIDGAME)
            for asked, meant in (("beginner", "ismcts:iterations=77"), ("dial", "expert")):
                assert client.bot(asked, 1).suggest(game) == damask_ai.Bot(meant, 1).suggest(game)
        request = pb.SuggestMovesRequest(position=POSITION, bot="skill")
        assert "only plays turns" in refusal(offering.engine.SuggestMoves, request)


def test_a_clock_may_exceed_the_limit_of_one_call():
    with running("--max-seconds", "0.05") as limited:
        reply = limited.engine.PlayTurn(pb.PlayTurnRequest(position=POSITION, bot="master:clock=900000"))
    assert reply.search.cut == pb.CUT_LIMIT


def test_the_operator_may_offer_any_spec_under_a_name(tmp_path, server, untrained_weights):
    (tmp_path / "house.py").write_text(BOTS)
    offers = "quick=ismcts:iterations=77,c=0.5 last=house:Last broken=house:Broken"
    offers += f" own=club:weights={untrained_weights} far=remote:address={server.address},bot=greedy"
    with running(env={"DAMASK_AI_OFFER": offers, "PYTHONPATH": str(tmp_path)}) as offering:
        engine = offering.engine
        with Client(offering.address) as client:
            assert client.bot_names()[-5:] == ["quick", "own", "last", "broken", "far"]
            game = damask_ai.read(MIDGAME)
            for asked, meant in (("quick", "iterations=77"), ("quick:iterations=99", "iterations=99")):
                assert client.bot(asked, 1).suggest(game) == damask_ai.Bot(f"ismcts:{meant},c=0.5", 1).suggest(game)
            own = damask_ai.Bot(f"club:weights={untrained_weights}", 1).suggest(game)
            assert client.bot("own", 1).suggest(game) == own != client.bot("club", 1).suggest(game)
            game = damask_ai.new_game(seed=1, seasons=2)
            while not game.is_over:
                client.bot("last" if game.to_move == 1 else "far").play_turn(game)
            assert game.winners == [2]
        assert "only plays turns" in refusal(engine.SuggestMoves, pb.SuggestMovesRequest(position=POSITION, bot="last"))
        assert "unknown key" in refusal(engine.PlayTurn, pb.PlayTurnRequest(position=POSITION, bot="far:address=x:1"))
        failure = refusal(engine.PlayTurn, pb.PlayTurnRequest(position=POSITION, bot="broken"), StatusCode.UNAVAILABLE)
        assert "private" not in failure
        offering.wait_for_log("a private detail")
