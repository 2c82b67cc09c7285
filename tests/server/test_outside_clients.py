"""Other people's clients, with their defaults, against a real server."""

import pytest
from google.protobuf.json_format import ParseDict
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionResponse

from damask_ai.v1 import engine_pb2 as pb
from tests.server.outside.clients import CLIENTS, driving
from tests.server.outside.driver import SERVICE
from tests.server.outside.generated import generate
from tests.server.outside.with_grpcurl import Grpcurl
from tests.server.running import MIDGAME, refusal, running

TOKEN = "a-token-for-the-tests"
QUESTION = {"position": {"text": MIDGAME}, "bot": "club", "seed": "1"}
UNARY_AND_STREAM = pytest.mark.parametrize("method", ["SuggestMoves", "Analyze"])


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("generated"))


@pytest.fixture(scope="module", params=CLIENTS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def client(name, server, module):
    with driving(name, server, module) as driver:
        yield driver


@pytest.fixture(scope="module")
def guarded_server():
    with running("--cores", 1, env={"DAMASK_AI_TOKEN": TOKEN}) as server:
        yield server


@pytest.fixture(scope="module")
def guarded_client(name, guarded_server, module):
    with driving(name, guarded_server, module) as driver:
        yield driver


def test_a_call_gets_the_reply_that_our_own_stub_gets(client, engine):
    outcome = client.call("PlayTurn", QUESTION)
    assert outcome.code == "OK", outcome.message
    (got,) = (ParseDict(reply, pb.PlayTurnResponse()) for reply in outcome.replies)
    wanted = engine.PlayTurn(ParseDict(QUESTION, pb.PlayTurnRequest()))
    assert got.actions
    assert (got.actions, got.position, got.events) == (wanted.actions, wanted.position, wanted.events)


def test_a_stream_is_read_to_its_final_reply(client):
    outcome = client.call("Analyze", QUESTION | {"bot": "master:time=0.3", "intervalSeconds": 0.02})
    assert outcome.code == "OK", outcome.message
    *early, last = (ParseDict(reply, pb.AnalyzeResponse()) for reply in outcome.replies)
    assert {reply.final for reply in early} == {False}
    assert last.final
    assert last.suggestions


@UNARY_AND_STREAM
def test_an_error_keeps_its_code_and_message(client, engine, method):
    # gRPC and gRPC-Web must percent-encode these characters.
    request = QUESTION | {"bot": "maître%41"}
    wanted = refusal(getattr(engine, method), ParseDict(request, getattr(pb, f"{method}Request")()))
    assert request["bot"] in wanted
    outcome = client.call(method, request)
    assert (outcome.code, outcome.message, outcome.replies) == ("INVALID_ARGUMENT", wanted, [])


@UNARY_AND_STREAM
def test_only_the_right_token_is_let_in(guarded_client, method):
    codes = [guarded_client.call(method, QUESTION, token).code for token in (None, f"{TOKEN}x", TOKEN)]
    assert codes == ["UNAUTHENTICATED", "UNAUTHENTICATED", "OK"]


def test_grpcurl_gets_an_answer_from_reflection_v1(server):
    # Left to itself, grpcurl would fall back to v1alpha without a word.
    method = "grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
    outcome = Grpcurl(server.address).call(method, {"listServices": "*"})
    assert outcome.code == "OK", outcome.message
    (reply,) = (ParseDict(reply, ServerReflectionResponse()) for reply in outcome.replies)
    assert SERVICE.full_name in [service.name for service in reply.list_services_response.service]
