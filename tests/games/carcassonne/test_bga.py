"""Logs from Board Game Arena."""

import json
import random

import pytest

import damask_ai
from damask_ai.fastcore.carcassonne.tiles import KINDS
from damask_ai.games.carcassonne.bga import TILE_TYPES
from damask_ai.v1 import engine_pb2 as pb
from tests.command import output
from tests.games.asking import moves_of
from tests.server.running import refusal
from tests.shared import SHARED, needs_shared, outside_files, scaled

ANN = {"player_id": "701", "player_name": "Ann, #1"}
BOB = {"player_id": 88, "player_name": "Böb"}


def tile(player, kind, x, y, ori):
    return {"type": "playTile", "args": {**player, "type": str(kind), "x": str(x), "y": y, "ori": ori}}


def follower(pos, **more):
    return {"type": "playPartisan", "args": {"pos": str(pos), "ptype": "normal", **more}}


def points(player, score):
    return {"type": "winPoints", "args": {**player, "points": score, "score": str(score)}}


def log(*events):
    noise = {"type": "gameStateChange", "args": None}
    return json.dumps({"status": 1, "data": {"data": [{"data": [noise, event]} for event in events]}}, indent=2)


# Ann closes the first city. The tile that is all city then fits nowhere, and Bob lays a straight road upside down.
CITY = [tile(ANN, 11, 0, -1, 3), follower(1), points(ANN, 4)]
OPENING = [*CITY, {"type": "cantPlay", "args": {"tile_id": "68"}}, tile(BOB, 16, 1, 0, 2), follower(4)]


def test_a_small_log():
    game = damask_ai.read(log(*OPENING, tile(ANN, 20, 0, 1, 4)))
    assert moves_of(game) == [
        *("tile E", "place 0 -1 r2", "follower cN"),
        *("tile C", "tile U", "place 1 0 r0", "follower f3456"),
        *("tile B", "place 0 1 r0", "pass"),
    ]
    assert (game.names, game.scores[0]) == (["Ann, #1", "Böb"], 4)


def test_a_log_may_lack_its_points():
    without = [event for event in OPENING if event["type"] != "winPoints"]
    assert damask_ai.read(log(*without)).record() == damask_ai.read(log(*OPENING)).record()


def test_the_sites_tiles_are_ours():
    kinds, last_id = {kind.name: kind for kind in KINDS}, 0
    for each in TILE_TYPES:
        assert sorted(each.spots.values()) == sorted(segment.spot for segment in kinds[each.kind].segments)
        assert each.last_id - last_id == kinds[each.kind].copies
        last_id = each.last_id


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (log(*OPENING, tile(ANN, 31, 0, 1, 1)), "a tile of type 31, so the game used an expansion"),
        (log(CITY[0], follower(1, ptype="big")), "a piece of type 'big', so the game used an expansion"),
        (log(CITY[0], {"type": "cantPlay", "args": {"tile_id": 80}}), "the id 80, so the game used an expansion"),
        (log(*(tile({"player_id": n}, 16, n, 0, 2) for n in range(1, 7))), "6 players, so the game used an expansion"),
        (
            log(*CITY[:2], points(ANN, 2), *OPENING[3:]),
            "tile 1: its points disagree with ours: Ann, #1 has 2 in the log, but 4 by our rules",
        ),
        (log(*OPENING, tile(BOB, 20, 0, 1, 1)), "tile 3: Böb lays it, but it is the turn of Ann, #1"),
        (log(tile(ANN, 11, 0, -1, 1)), "tile 1: 'place 0 -1 r0' is not legal"),
        (log(CITY[0], follower(9)), "has no spot 9"),
        (log(*CITY, follower(2)), "no tile just laid"),
        (log(*CITY, {"type": "cantPlay", "args": {"tile_id": 62}}), "of kind B, is discarded, but it fits"),
        (log(tile(ANN, 11, "left", -1, 3)), "playTile: x: 'left' is not a whole number"),
        (log(tile(ANN, 11, 0, -1, 5)), "playTile: ori: '5' is out of range"),
        (log({"type": "playTile"}), "playTile has no type"),
        (log(*OPENING)[:-30], "not valid JSON, so it may be damaged or cut short"),
        (log(), "neither a game file nor a saved log"),
        ('{"data": ' + "[" * 100_000, "not valid JSON"),
        (log(*OPENING) + " " * 2**20, "larger than the limit of 1 MiB"),
    ],
    ids=lambda text: "" if text.startswith("{") else text,
)
def test_a_log_that_cannot_be_used_says_why(text, message):
    with pytest.raises(damask_ai.PositionError) as reason:
        damask_ai.read(text)
    assert message in str(reason.value)


@pytest.mark.fuzz
def test_a_spoilt_log_is_read_or_refused():
    outcomes = set()
    for seed in range(scaled(500)):
        rng = random.Random(seed)
        holder = document = json.loads(log(*OPENING))
        while isinstance(inner := holder[key := rng.choice(_keys(holder))], dict | list) and rng.random() < 0.95:
            holder = inner
        holder[key] = rng.choice([None, True, -1, 0, 3, "2", 1e999, 10**40, "", "\ud800", [], [[]], {}, {"data": 1}])
        try:
            outcomes.add(type(damask_ai.read(json.dumps(document))))
        except damask_ai.PositionError as reason:
            outcomes.add(type(reason))
    assert outcomes == {damask_ai.Game, damask_ai.PositionError}


def _keys(holder):
    return list(holder) if isinstance(holder, dict) else range(len(holder))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_command_takes_a_log_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "table.json"
    path.write_text(f"\n{log(*OPENING)}\n", encoding=encoding, newline="\r\n")
    assert json.loads(output("show", path, "--json"))["position"] == damask_ai.read(log(*OPENING)).position()


def test_a_request_takes_a_log_of_the_size_that_the_site_saves(server, engine):
    chatter = [{"type": "simpleNote", "log": '<div class="note"></div>' * 10, "args": []}] * 1100
    text = log(*chatter, *OPENING)
    assert len(text) > 500_000
    status, reply = server.post("ListActions", {"position": {"text": text}})
    assert (status, reply["position"]["text"]) == (200, damask_ai.read(text).record())
    assert reply["position"]["names"] == ["Ann, #1", "Böb"]
    request = pb.ListActionsRequest(position={"text": log(tile(ANN, 31, 0, 1, 1))})
    assert refusal(engine.ListActions, request).startswith("position.text: Board Game Arena log: it has a tile")


@pytest.mark.parametrize("path", outside_files("carcassonne/bga-logs/*.json"))
def test_a_real_log_is_the_game_that_was_played(path):
    game = damask_ai.load(path)
    assert game.is_over
    assert game.record() == damask_ai.load(path.parents[1] / f"bga-{path.stem}.txt").record()


@needs_shared
def test_a_real_logs_final_points_are_checked():
    text = (SHARED / "checks/carcassonne/bga-logs/366166200.json").read_text()
    with pytest.raises(damask_ai.PositionError, match=r"at the end: .* seat 2 has 71 in the log, but 70 by our rules"):
        damask_ai.read(text.replace('"score": "70"', '"score": "71"'))
