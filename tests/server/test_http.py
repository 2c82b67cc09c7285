"""The same methods through the Connect protocol."""

import base64
import gzip
import json
import math
import struct
import time

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

from damask_ai.games.registry import BUILT_IN
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers.codecs import write_json
from tests.server.running import MIDGAME, running, wait_until
from tests.server.unfinished import envelope

PATH = "/damask_ai.v1.EngineService/"
QUESTION = {"position": {"text": MIDGAME}, "bot": "ismcts:iterations=500", "seed": 1}


def open_stream(server, request, body=None):
    data, connection = json.dumps(request).encode(), server.connection()
    body = struct.pack(">BI", 0, len(data)) + data if body is None else body
    connection.request("POST", f"{PATH}Analyze", body, {"Content-Type": "application/connect+json"})
    return connection


def read_stream(connection):
    response, messages = connection.getresponse(), []
    assert (response.status, response.getheader("Content-Type")) == (200, "application/connect+json")
    while head := response.read(5):
        flags, length = struct.unpack(">BI", head)
        messages.append((flags, json.loads(response.read(length))))
    connection.close()
    return messages


def test_json_and_binary_give_what_grpc_gives(server):
    request = ParseDict(QUESTION, pb.SuggestMovesRequest())
    expected = server.engine.SuggestMoves(request).suggestions
    status, reply = server.post("SuggestMoves", QUESTION)
    assert (status, reply["search"]["cutShort"]) == (200, False)
    assert ParseDict(reply, pb.SuggestMovesResponse()).suggestions == expected
    binary = server.http(
        "POST", f"{PATH}SuggestMoves", request.SerializeToString(), {"Content-Type": "application/proto"}
    )
    assert pb.SuggestMovesResponse.FromString(binary.data).suggestions == expected


def test_a_whole_game_is_played_by_sending_each_position_back(server):
    _, game = server.post("NewGame", {"options": {"players": "1"}, "seed": 2})
    while "result" not in game["awaiting"]:
        position = {"damask": game["position"]["damask"]}
        _, game = server.post("PlayTurn", {"position": position, "bot": "greedy", "deal": True, "seed": "2"})
    assert game["awaiting"]["result"]["scores"][0]["total"] > 15


def test_a_stream_ends_with_its_final_reply_and_an_end_mark(server):
    request = QUESTION | {"bot": "ismcts:iterations=30000", "intervalSeconds": 0.02}
    *replies, ending = read_stream(open_stream(server, request))
    assert ending == (2, {})
    assert [(flags, reply["final"]) for flags, reply in replies] == [(0, False)] * (len(replies) - 1) + [(0, True)]
    assert len(replies) > 1


@pytest.mark.parametrize(("body", "complaint"), [(None, "position: it is required"), (b"{}", "a zero byte")])
def test_a_streams_error_is_in_its_end_mark(server, body, complaint):
    [(flags, ending)] = read_stream(open_stream(server, {}, body))
    assert (flags, ending["error"]["code"]) == (2, "invalid_argument")
    assert complaint in ending["error"]["message"]


@pytest.mark.parametrize(("streams", "padding"), [(False, 0), (True, 0), (False, 500_000)])
def test_a_client_that_hangs_up_frees_its_core(server, streams, padding):
    request = {"position": {"text": MIDGAME + "#" * padding}, "bot": "ismcts:time=60"}
    before = server.metric("damask_ai_calls_total", code="CANCELLED", transport="http")
    connection = open_stream(server, request | {"intervalSeconds": 60}) if streams else server.connection()
    if not streams:
        connection.request("POST", f"{PATH}PlayTurn", json.dumps(request), {"Content-Type": "application/json"})
    server.wait_for_load(busy=1, waiting=0)
    connection.close()
    wait_until(lambda: not server.metric("damask_ai_cores_busy"), seconds=20)
    server.wait_for_metric("damask_ai_calls_total", before + 1, code="CANCELLED", transport="http")


def test_a_search_ends_in_time_for_the_timeout_header(server):
    _, reply = server.post("SuggestMoves", QUESTION | {"bot": "ismcts:time=60"}, {"Connect-Timeout-Ms": "600"})
    assert reply["search"]["cut"] == "CUT_DEADLINE"


@pytest.mark.parametrize(
    ("body", "headers", "status", "code", "complaint"),
    [
        (b"{", {}, 400, "invalid_argument", "JSON"),
        (b"", {}, 400, "invalid_argument", "JSON object"),
        (b"[]", {}, 400, "invalid_argument", "JSON object"),
        (b"\xff{}", {}, 400, "invalid_argument", "UTF-8"),
        (b'{"position":' + b"[" * 99999, {}, 400, "invalid_argument", "JSON"),
        ({"bots": "greedy"}, {}, 400, "invalid_argument", '"bots"'),
        ({"seed": -1}, {}, 400, "invalid_argument", "seed"),
        ({"top": 1e99}, {}, 400, "invalid_argument", "top"),
        (b'{"top": NaN}', {}, 400, "invalid_argument", "top"),
        ({"bot": "\ud800"}, {}, 400, "invalid_argument", "bot"),
        ({"position": {"damask": {"wheel": ["GREEN"]}}}, {}, 400, "invalid_argument", "wheel"),
        (QUESTION | {"seat": 2}, {}, 400, "failed_precondition", "seat: got 2"),
        ({"position": {"text": "#" * 2**20}}, {}, 429, "resource_exhausted", "position: the request is larger"),
        (b'{"top": 1, "top": 2}', {}, 400, "invalid_argument", "'top' is given twice"),
        (b'{"allow":[' + b"{}," * 340_000 + b"{}]}", {}, 400, "invalid_argument", "allow: its lists have 340,001"),
        (b'{"allow":[' + b"{}," * 680_000 + b"{}]}", {}, 429, "resource_exhausted", "allow: the request is larger"),
        (b" " * 2**23, {}, 429, "resource_exhausted", "limit of 1 MiB"),
        ({}, {"Content-Type": "text/plain"}, 415, "invalid_argument", "application/json"),
        ({}, {"Content-Encoding": "br"}, 501, "unimplemented", "identity"),
        ({}, {"Connect-Timeout-Ms": "-1"}, 400, "invalid_argument", "Connect-Timeout-Ms"),
        ({}, {"Host": "rebound.example"}, 403, "permission_denied", "--allow-host"),
        ({}, {"Host": "localhost.rebound.example"}, 403, "permission_denied", "--allow-host"),
        ({}, {"Origin": "https://other.example"}, 403, "permission_denied", "--allow-origin"),
        ({}, {"Origin": "http://127.0.0.1:1"}, 403, "permission_denied", "--allow-origin"),
        ({}, {"Origin": "null"}, 403, "permission_denied", "--allow-origin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_get_connect_errors(server, body, headers, status, code, complaint):
    got, error = server.post("SuggestMoves", body, headers)
    assert (got, error["code"]) == (status, code)
    assert complaint in error["message"]


def test_a_request_may_be_gzipped_but_not_past_the_limit(server):
    gzipped = {"Content-Encoding": "gzip"}
    assert server.post("NewGame", gzip.compress(b'{"seed": 1}'), gzipped) == server.post("NewGame", {"seed": 1})
    assert server.post("NewGame", gzip.compress(b" " * 10**8), gzipped)[0] == 429
    for damaged in (b"{}", gzip.compress(b"{}")[:-3]):
        assert "gzip" in server.post("NewGame", damaged, gzipped)[1]["message"]


@pytest.mark.parametrize("media_type", ["application/grpc-web", "application/grpc-web-text+proto"])
def test_grpc_web_gives_what_grpc_gives(server, media_type):
    def call(request):
        body, is_text = envelope(request.SerializeToString()), "text" in media_type
        # A sender of text may pad each piece of it.
        body = base64.b64encode(body[:5]) + base64.b64encode(body[5:]) if is_text else body
        response = server.http("POST", f"{PATH}NewGame", body, {"Content-Type": media_type, "grpc-timeout": "60S"})
        assert (response.status, response.getheader("Content-Type")) == (200, media_type)
        return base64.b64decode(response.data) if is_text else response.data

    def trailers(text):
        return struct.pack(">BI", 128, len(text)) + text

    request = pb.NewGameRequest(seed=1)
    assert call(request).startswith(envelope(server.engine.NewGame(request).SerializeToString()))
    assert call(pb.NewGameRequest(viewer=3)) == trailers(
        b"grpc-status: 3\r\ngrpc-message: viewer%3A%20got%203%2C%20but%20it%20must%20be%201%20to%202\r\n"
    )


def test_an_option_may_be_a_json_number_switch_or_list(server):
    def start(game, options):
        return server.post("NewGame", {"game": game, "options": options, "seed": 1})

    assert len(start("damask", {"players": 3})[1]["position"]["damask"]["seats"]) == 3
    assert (
        start("carcassonne", {"farmers": False}) == start("carcassonne", {"farmers": "off"}) != start("carcassonne", {})
    )
    assert start("damask", {"favour-mix": ["K", "R"]}) == start("damask", {"favour-mix": "K, R"})
    assert "players: '2.5' is not a whole number" in start("damask", {"players": 2.5})[1]["message"]
    assert "options: 'players' must be" in start("damask", {"players": None})[1]["message"]


@pytest.mark.parametrize("game", BUILT_IN)
def test_json_replies_are_protobufs_own_mapping(engine, game):
    new = engine.NewGame(pb.NewGameRequest(game=game, seed=1))
    asked = {"position": new.position, "bot": "novice"}
    turn = engine.PlayTurn(pb.PlayTurnRequest(**asked, deal=True))
    replies = [
        *(engine.ListGames(pb.ListGamesRequest()), engine.ListBots(pb.ListBotsRequest()), new, turn),
        engine.ListActions(pb.ListActionsRequest(position=new.position)),
        engine.SuggestMoves(pb.SuggestMovesRequest(**asked)),
        *engine.ReviewGame(pb.ReviewGameRequest(position=turn.position, bot="novice")),
        pb.Suggestion(score=math.nan, scores=[math.inf, -math.inf]),
    ]
    for reply in replies:
        assert json.loads(write_json(reply)) == MessageToDict(reply, always_print_fields_with_no_presence=True)


def test_no_kind_of_field_is_beyond_the_quick_json_writer():
    unseen = [method.output_type for method in pb.DESCRIPTOR.services_by_name["EngineService"].methods]
    while unseen:
        message = unseen.pop()
        assert message.file.package == "damask_ai.v1"
        assert not message.GetOptions().map_entry
        assert not [field.name for field in message.fields if field.type in (field.TYPE_BYTES, field.TYPE_FLOAT)]
        unseen += [field.message_type for field in message.fields if field.message_type]


def test_a_kept_alive_connection_does_not_wait_for_acknowledgements(server):
    """With Nagle's algorithm, every call after the first few takes 40 ms at least."""
    connection, seconds = server.connection(), []
    for _ in range(60):
        began = time.monotonic()
        connection.request("POST", f"{PATH}ListBots", b"{}", {"Content-Type": "application/json"})
        assert connection.getresponse().read()
        seconds.append(time.monotonic() - began)
    connection.close()
    assert min(seconds[20:]) < 0.04


def test_an_unknown_method_is_answered_with_the_known_ones(server):
    status, error = server.post("Playturn", {})
    assert (status, "did you mean PlayTurn?" in error["message"]) == (404, True)


def test_the_servers_own_pages_may_call_it(server):
    host = f"localhost:{server.http_port}"
    assert server.post("ListGames", {}, {"Host": host, "Origin": f"http://{host}"})[0] == 200


def test_flags_let_in_other_hosts_and_origins():
    with running("--allow-origin", "https://Game.example/", "--allow-host", "bots.example") as server:
        headers = {"Origin": "https://game.example", "Host": "bots.example:8443"}
        asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type"}
        preflight = server.http("OPTIONS", f"{PATH}ListGames", None, headers | asks)
        call = server.http("POST", f"{PATH}ListGames", b"{}", headers | {"Content-Type": "application/json"})
        for response in (preflight, call):
            assert (response.status, response.getheader("Access-Control-Allow-Origin")) == (200, headers["Origin"])
        assert server.post("ListGames", {}, {"Origin": "https://other.example"})[0] == 403
