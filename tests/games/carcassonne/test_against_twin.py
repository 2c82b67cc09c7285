"""The engine and its twin, move by move."""

import random

import pytest

from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.fastcore.carcassonne import rules
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER
from damask_ai.games.loading import start_history
from damask_ai.testing import check_game
from tests.shared import scaled
from tests.twins.carcassonne import CHANCE, GOODS, Twin, random_move

pytestmark = pytest.mark.random_games


def random_options(rng):
    players = rng.choice([2, 2, 3, 4, 5, 6])
    return {
        "players": players,
        "inns_cathedrals": players == 6 or rng.random() < 0.6,
        "traders_builders": rng.random() < 0.6,
        "small_city_points": rng.choice([2, 4]),
        "farmers": rng.random() < 0.8,
        "followers": rng.choice([1, 3, 7, 7, 7]),
    }


def assert_alike(history, twin):
    state, notation = history.state, history.game_type.notation
    assert {CHANCE_MOVER: CHANCE, NO_MOVER: None}.get(state.mover, state.mover) == twin.mover
    assert sorted(map(notation, state.legal_moves())) == sorted(twin.legal())
    if state.mover < 0:
        position = rules.unpack(state.data)
        assert state.standing()[0] == twin.scores()
        assert [seat.points for seat in position.seats] == twin.points
        assert [seat.goods for seat in position.seats] == [[goods[good] for good in GOODS] for goods in twin.goods]
        assert {notation(draw)[5:]: count for draw, count in state.chance_weights().items()} == twin.bag
        assert sorted(twin.pieces) == sorted(
            (seat, piece.name.lower(), ((tile.x, tile.y), tile.kind.segments[segment].spot))
            for seat, piece, tile, segment in position.pieces
        )


# Random play seldom completes or contests anything large, so a bot makes most moves in half of the games.
@pytest.mark.parametrize("seed", range(scaled(16)))
def test_whole_games(seed):
    rng = random.Random(seed)
    options = random_options(rng)
    history, twin = start_history("carcassonne", options), Twin(**options)
    bot = Player(parse_spec("master:iterations=12"), seed)
    while twin.mover is not None:
        if seed % 2 and twin.mover != CHANCE and rng.random() < 0.9:
            move = history.game_type.notation(bot.choose(history.game_type, history.state, Stopwatch()))
        else:
            move = random_move(twin, rng)
        history.push(move)
        twin.play(move)
        assert_alike(history, twin)


def outcome(state):
    """All but the spot that a piece stands on, if another spot of its tile is the same feature."""
    position = rules.unpack(state.data)
    pieces = [(seat, piece, tile) for seat, piece, tile, _ in position.pieces]
    return repr((position.tiles[-1], position.seats, pieces, rules.held_features(state.data)))


@pytest.mark.parametrize("seed", range(scaled(2)))
def test_search_actions_reach_all_that_legal_actions_do(seed):
    rng = random.Random(seed)
    history = start_history("carcassonne", {"inns_cathedrals": True, "traders_builders": True})
    streams = history.streams(seed)
    for turn in range(24):
        history.deal(streams)
        state = history.state
        if turn % 4 == 3:
            placed = map(state.play, state.legal_moves())
            reachable = {outcome(half.play(piece)) for half in placed for piece in half.legal_moves()}
            assert {outcome(state.play(action)) for action in state.search_actions()} == reachable
        history.append(rng.choice(state.legal_moves()))
        history.append(rng.choice(history.state.legal_moves()[: rng.choice([1, 1, 20])]))


def test_check_game_with_both_expansions():
    check_game("carcassonne", games=scaled(1), players=6, inns_cathedrals=True, traders_builders=True)
