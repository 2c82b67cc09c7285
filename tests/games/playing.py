"""Random games of any game."""

import random

import damask_ai
from damask_ai.games.registry import find_game_type


def random_game(name, players, seed, length=None, **options):
    """Played to its end, or for `length` actions."""
    game, rng, count = damask_ai.new_game(name, players=players, seed=seed, **options), random.Random(seed), 0
    while not game.is_over and count != length:
        game.push(rng.choice(game.legal_actions()))
        count += 1
    return game


def seat_counts(name):
    options = {option.name: option for option in find_game_type(name).options}
    low, high = options["players"].bounds if "players" in options else [damask_ai.new_game(name).players] * 2
    return range(low, high + 1)
