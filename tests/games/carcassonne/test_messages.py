"""What a client learns from typed replies, and the moves that it may send."""

import re

import pytest

from damask_ai.bots.outside import after_own_actions
from damask_ai.fastcore.carcassonne.tiles import KINDS, Terrain
from damask_ai.game import history_of
from damask_ai.games.carcassonne import GAME, layout
from damask_ai.games.carcassonne.outlines import outline
from damask_ai.games.carcassonne.spots import find_segment
from damask_ai.v1 import carcassonne_pb2 as pb
from damask_ai.v1 import engine_pb2
from damask_server.handlers.requested_game import RequestedGame
from tests.command import ROOT
from tests.games.carcassonne.playing import SET_UPS, TRADERS, game_file, played, random_history
from tests.games.carcassonne.test_positions import TYPED, typed
from tests.games.carcassonne.test_worked_cases import BUILDER, CLOSED, WAITED

PROTO = (ROOT / "protos/damask_ai/v1/carcassonne.proto").read_text(encoding="utf-8")
FULL = {"players": 3, "inns_cathedrals": True, "traders_builders": True}


def cells(feature):
    return {(part.x, part.y) for part in feature.parts}


def test_features_cover_the_table_and_explain_the_scores():
    for state in random_history(2, **FULL).states[::7]:
        position = typed(state)
        spots = {kind.name: [spot.name for spot in kind.spots] for kind in position.kinds}
        parts = [(part.x, part.y, part.spot) for feature in position.features for part in feature.parts]
        assert sorted(parts) == sorted((tile.x, tile.y, spot) for tile in position.tiles for spot in spots[tile.kind])
        seen = sum(each.count for each in position.bag) + len(position.tiles) + len(position.discards)
        assert seen + bool(position.drawn) == sum(kind.copies for kind in position.kinds) == 114
        for number, (seat, headings) in enumerate(zip(position.seats, GAME.score_parts(state), strict=True), 1):
            held = [each.points for feature in position.features for each in feature.holders if each.seat == number]
            assert seat.score == seat.points + sum(held) + headings["goods"]


def test_spaces_say_what_fits():
    history = random_history(3, **FULL)
    for state in [state for state in history.states if state.mover < 0][:-1:15]:
        spaces = typed(state).spaces
        for draw in state.legal_moves():
            after, name = state.after(draw), GAME.notation(draw).removeprefix("tile ")
            legal = [TYPED.write_action(move).place for move in after.legal_moves() if after.mover >= 0]
            assert {(each.x, each.y) for each in spaces if name in each.fitting_kinds} == {(at.x, at.y) for at in legal}
            listed = [(each.x, each.y, turn) for each in typed(after).spaces for turn in each.rotations]
            assert sorted(listed) == sorted((at.x, at.y, at.rotation) for at in legal)


def polygons(path):
    for piece in path.split("Z")[:-1]:
        points = []
        for command, text in re.findall("([MLQ])([0-9 ]+)", piece):
            numbers = list(map(int, text.split()))
            *bend, end = map(complex, numbers[::2], numbers[1::2])
            start, steps = points[-1] if points else end, [step / 8 for step in range(1, 8) if command == "Q"]
            points += [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend[0] + t * t * end for t in steps] + [end]
        yield points


def contains(path, x, y):
    edges = [edge for points in polygons(path) for edge in zip(points, [*points[1:], points[0]], strict=True)]
    across = [(a, b) for a, b in edges if (a.imag > y) != (b.imag > y)]
    return sum(x < a.real + (y - a.imag) * (b - a).real / (b - a).imag for a, b in across) % 2 == 1


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_outlines_fill_the_tile_and_hold_their_anchors(kind):
    areas = [each for each in kind.segments if each.terrain in (Terrain.CITY, Terrain.FIELD)]
    paths = {segment: outline(kind, segment) for segment in areas}

    def shown_at(x, y):
        found = [segment for segment in areas if contains(paths[segment], x + 0.01, y + 0.03)]
        assert sum(segment.terrain == Terrain.FIELD for segment in found) <= 1
        return found[0]

    assert {shown_at(x, y) for x in range(3, 100, 13) for y in range(4, 100, 13)} == set(areas)
    for segment in areas:
        assert shown_at(*layout.anchor(kind, kind.segments.index(segment), 0)) == segment


def test_an_effect_and_the_events_tell_of_a_completed_city():
    history = history_of(played(f"{BUILDER}, {WAITED}, {CLOSED}", TRADERS))
    effect = TYPED.write_effect(history.states[-3], history.moves[-2])
    assert (list(effect.points), effect.goods.wine, effect.earns_tile) == ([8, 0], 1, True)
    events = history.typed_events(since=12)
    kinds = ["tile_drawn", "tile_placed", "no_piece", "feature_scored", "goods_taken", "tile_earned"]
    assert [event.kind for event in events] == kinds
    scored = pb.CarcassonneEvent(**events[3].details)
    assert (events[3].seat, events[3].points, list(scored.seats)) == (0, 8, [1])
    assert scored.feature == effect.completed[0]
    assert cells(scored.feature) == {(0, 0), (0, -1), (0, -2), (0, -3)}
    assert [each.kind for each in scored.pieces] == [
        pb.CARCASSONNE_PIECE_KIND_FOLLOWER,
        pb.CARCASSONNE_PIECE_KIND_BUILDER,
    ]


@pytest.mark.parametrize("seed", range(0, len(SET_UPS), 2))
def test_events_alone_keep_the_score_and_the_pieces(seed):
    history = random_history(seed, **SET_UPS[seed])
    scores, pieces = [0] * history.state.seat_count, []
    for event in history.typed_events():
        details = pb.CarcassonneEvent(**event.details)
        assert re.search(f"^//   {event.kind} ", PROTO, re.MULTILINE)
        shares = {each.seat: each.points for each in details.feature.holders if each.leads}
        assert event.points is None or set(shares.values()) <= {event.points}
        for seat in shares or ([event.seat + 1] if event.points else []):
            scores[seat - 1] += shares[seat] if event.points is None else event.points
        if event.kind == "piece_placed":
            pieces += details.pieces
        for piece in details.pieces if event.kind == "feature_scored" else ():
            pieces.remove(piece)
    assert scores == history.state.standing()[0]
    assert sorted(map(str, pieces)) == sorted(map(str, typed(history.state).pieces))


def test_each_typed_action_reads_back():
    for state in random_history(4, **FULL).states[:90]:
        for move in state.legal_moves():
            assert GAME.parse_move(state, TYPED.action_text(TYPED.write_action(move), "")) == [move]


def test_a_spot_stays_where_it_lies_on_the_table():
    for kind in KINDS:
        for index, segment in enumerate(kind.segments):
            for rotation in range(4):
                stored = kind.segments[find_segment(kind, segment.spot.lower(), rotation)]
                assert (stored.terrain, stored.mark) == (segment.terrain, segment.mark)
                assert rotation >= kind.rotations or stored is kind.segments[index]
    crossing = next(kind for kind in KINDS if kind.name == "X")
    assert [crossing.segments[find_segment(crossing, "rn", turn)].spot for turn in range(4)] == ["rN", "rE", "rS", "rW"]


def applied(moves, *actions):
    request = engine_pb2.ApplyActionsRequest(position={"text": game_file(moves)}, actions=actions)
    game = RequestedGame(request)
    game.apply(request.actions)
    return game.history.record().splitlines()[-1]


def test_a_spot_is_carried_round_only_within_one_request():
    place = [{"text": "place 1 0 r2"}, {"carcassonne": {"place": {"x": 1, "rotation": 2}}}]
    put = [{"text": "follower f0127"}, {"carcassonne": {"put": {"spot": "f0"}}}]
    for second in put:
        assert {applied("tile U", first, second) for first in place} == {"1: place 1 0 r0, follower f3456"}
        assert applied("tile U, place 1 0 r2", second) == "1: place 1 0 r0, follower f0127"
    game = played("tile U")
    answered = after_own_actions(history_of(game), ["place 1 0 r2", "follower f0127"])
    assert answered.record().endswith("place 1 0 r0, follower f3456\n")
    game.push("place 1 0 r2")
    game.push("follower f0127")
    assert game.record().endswith("place 1 0 r0, follower f0127\n")
