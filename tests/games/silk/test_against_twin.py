"""The engine and its twin, move by move."""

import random
from collections import Counter

import pytest

from damask_ai.fastcore.silk import rules
from damask_ai.fastcore.silk.position import Phase
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER
from damask_ai.games.loading import start_history
from damask_ai.games.silk.notation import tile_name
from damask_ai.testing import check_game
from tests.shared import scaled
from tests.twins.silk import CHANCE, Twin, random_move
from tests.twins.silk.board import name, place_named, side

pytestmark = pytest.mark.random_games

# Uniform play seldom encloses anything or grazes the board bare, so each game leans towards some faces.
LEANINGS = ("", "3", "34", "145", "15", "26")


def random_options(rng, players):
    options = {
        "pasture_values": [rng.randint(1, rng.choice([2, 9])) for _ in range(3)],
        "marker_points": [rng.randint(0, 20) for _ in range(4)],
        "start_points": rng.randint(0, 10),
        "dice_wrap": False,
        "graze_pays": "owners",
        "round_limit": rng.choice([1, 5, 20, 250]),
    }
    return {"players": players} | {key: value for key, value in options.items() if rng.random() < 0.35}


def leaning_move(twin, leaning, rng):
    if twin.phase == "roll" and leaning and rng.random() < 0.7:
        return f"roll {rng.choice(leaning)}"
    if twin.phase == "act" and twin.face == 3 and leaning:
        posts = [*twin.nurseries, *(end for wall in twin.board.walls for end in wall)]

        def snugness(move):
            ends = side(place_named(move.split()[1]), move[-1])
            inland = all(0 < x < twin.board.columns and 0 < y < twin.board.rows for x, y in ends)
            return 2 * inland + sum(posts.count(end) == 1 for end in ends) + 1.5 * rng.random()

        return max(twin.legal(), key=snugness)
    return rng.choice(twin.legal()) if twin.mover != CHANCE and rng.random() < 0.2 else random_move(twin, rng)


def assert_alike(history, twin):
    state, notation, position = history.state, history.game_type.notation, rules.unpack(history.state.data)
    assert {CHANCE_MOVER: CHANCE, NO_MOVER: None}.get(state.mover, state.mover) == twin.mover
    assert position.phase.name.lower() == twin.phase
    assert sorted(map(notation, state.legal_moves())) == sorted(twin.legal())
    if twin.mover == CHANCE:
        assert {notation(draw): weight for draw, weight in state.chance_weights().items()} == Counter(twin.draws())
    assert [seat[:3] for seat in position.seats] == list(zip(twin.points, twin.supply, twin.captured, strict=True))
    assert {tile_name(tile): list(seats) for tile, seats in position.worms.items()} == {
        name(tile): sorted(seats) for tile, seats in twin.worms.items() if seats
    }
    assert {(kind.name.lower(), seat): tile_name(tile) for (kind, seat), tile in position.figures.items()} == {
        figure: name(tile) for figure, tile in twin.figures.items()
    }
    assert set(map(tile_name, position.barren)) == set(map(name, twin.barren))
    assert state.standing()[0] == twin.scores()
    assert rules.pack(position) == state.data


def compared_game(seed, players):
    rng = random.Random(f"{seed} {players}")
    options, leaning = random_options(rng, players), LEANINGS[seed % len(LEANINGS)]
    history, twin = start_history("silk", options), Twin(**options)
    while twin.mover is not None:
        move = leaning_move(twin, leaning, rng)
        history.push(move)
        twin.play(move)
        assert_alike(history, twin)
    return history


@pytest.mark.parametrize("players", [2, 3, 4])
def test_whole_games(players):
    games = [compared_game(seed, players) for seed in range(max(24, scaled(24)))]
    events = " ".join(event for history in games for event in history.events())
    rarities = ("rescues", "regrows", "now enclose", "wall marker", "worms marker", "nurseries marker", "has reached")
    assert [words for words in (*rarities, "last wall", "round limit", "bumps the Ookami") if words not in events] == []


def outcomes(state):
    """Of all the legal actions that one search action may stand for."""
    phase = rules.unpack(state.data).phase
    for following in map(state.play, state.legal_moves()):
        if rules.unpack(following.data).phase == {Phase.DIE: Phase.ACT, Phase.PUSH: Phase.PUSH}.get(phase):
            yield from outcomes(following)
        else:
            yield following


@pytest.mark.parametrize("seed", range(scaled(6)))
def test_search_actions_reach_all_that_legal_actions_do(seed):
    for state in compared_game(seed, 2 + seed % 3).states:
        if state.mover >= 0:
            reached = [state.play(action) for action in state.search_actions()]
            assert set(reached) == set(outcomes(state))
            assert set(state.search_actions(narrow=True)) <= set(state.search_actions())
            assert len(set(reached)) == len(reached) or rules.unpack(state.data).phase != Phase.PUSH


def test_check_game_with_other_options():
    options = {"pasture_values": "2 5 9", "start_points": 10, "dice_wrap": "no", "graze_pays": "owners"}
    check_game("silk", games=scaled(1), players=3, **options)
