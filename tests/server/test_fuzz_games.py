"""The games whose files are options and moves, with odd options, views that no table made, and spoilt text."""

import contextlib
import random
import re
from functools import cache

import pytest

import damask_ai
from damask_ai.bots.catalogue import FAIR_BOTS
from damask_ai.game import history_of
from damask_ai.games.registry import BUILT_IN, find_game_type
from tests.games.asking import moves_of
from tests.server.spoiling import is_answered, request_for, spoil_text
from tests.shared import scaled

RECORDED = [name for name in BUILT_IN if not find_game_type(name).writes_positions]
METHODS = ("ListActions", "RenderPosition", "SuggestMoves", "PlayTurn", "ReviewGame")
pytestmark = [pytest.mark.fuzz, pytest.mark.parametrize("name", RECORDED)]


@cache
def seen_moves(name):
    """Moves as seat 1 saw them in some random games, and so with the masked ones that no list of actions has."""
    moves, rng = [], random.Random(1)
    for seed in range(4):
        game = damask_ai.new_game(name, seed=seed)
        while not game.is_over:
            game.push(rng.choice(game.legal_actions()))
        moves += moves_of(game.view(1))
    return sorted(set(moves))


def odd_value(option, rng):
    if option.choices:
        return rng.choice(option.choices)
    if not option.is_list:
        return rng.choice([*option.bounds, rng.randint(*option.bounds)])
    odd = [rng.choice([0, 1, 2, 3, 4, 9, 15, 20]) for _ in range(2)]
    return re.sub("[0-9]+", lambda number: str(rng.choice([number[0], *odd])), option.default)


def odd_start(name, rng):
    game_type = find_game_type(name)
    keys = [f"{option.name}: {odd_value(option, rng)}" for option in game_type.options if rng.random() < 0.6]
    keys += [f"{key}: {rng.choice([0, 1, 1, 2])}" for key in getattr(game_type, "other_keys", ()) if rng.random() < 0.7]
    while True:
        try:
            return damask_ai.read("\n".join([f"game: {name}", *keys]))
        except damask_ai.PositionError:
            keys.remove(rng.choice(keys))


def odd_game(name, rng):
    """Whatever moves the game accepts, up to some moment."""
    game = odd_start(name, rng)
    for _ in range(rng.randrange(60 if name == "shamash" else 450)):
        if game.is_over:
            break
        with contextlib.suppress(damask_ai.IllegalActionError):
            game.push(rng.choice(seen_moves(name)))
            continue
        actions = game.legal_actions()
        assert actions, game.record()
        game.push(rng.choice(actions))
    return game


def test_whatever_is_accepted_reads_back_and_can_be_asked_about(server, name):
    answered = []
    for seed in range(scaled(40)):
        rng = random.Random(seed)
        game = odd_game(name, rng)
        assert history_of(damask_ai.read(game.record())).state == history_of(game).state
        for method in METHODS:
            fields = {
                "position": {"text": game.record()},
                "bot": f"{rng.choice(list(FAIR_BOTS))}:iterations=20",
                "viewer": rng.choice([None, None, None, 1, 2]),
                "deal": rng.random() < 0.3,
                "latest": rng.random() < 0.9,
                "seed": 1,
            }
            answered.append(is_answered(server, method, request_for(method, fields).SerializeToString()))
    assert sum(answered) > len(answered) / 3


def test_spoilt_moves_and_keys_are_refused_or_read(name):
    outcomes = set()
    for seed in range(scaled(20)):
        rng = random.Random(seed)
        game = odd_game(name, rng)
        start = odd_start(name, rng).record()
        for _ in range(30):
            move = rng.choice([*map(str, game.legal_actions()[:3]), rng.choice(seen_moves(name))])
            with contextlib.suppress(damask_ai.PositionError):
                damask_ai.read(spoil_text(start, rng))
            try:
                game.push(spoil_text(move, rng))
                outcomes.add("read")
            except damask_ai.IllegalActionError:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}
