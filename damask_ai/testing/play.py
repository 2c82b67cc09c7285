"""Random moves, and whole games by the bots that need no weights."""

import random

from damask_ai.bot import Bot
from damask_ai.fastcore.state import CHANCE_MOVER, State
from damask_ai.game import Game
from damask_ai.games.history import History
from damask_ai.limits import MAX_MOVES
from damask_ai.testing.expect import expect

YARDSTICKS = ("random:iterations=8", "greedy:iterations=8", "flat:iterations=8", "ismcts:iterations=40")
TURNS_PER_HINT = 8


def random_move(state: State, rng: random.Random) -> int:
    """Half of the actions are usual ones, since uniform play seldom reaches a game's later parts."""
    if state.mover == CHANCE_MOVER:
        weights = state.chance_weights()
        return rng.choices(list(weights), list(weights.values()))[0]
    if rng.random() < 0.5:
        return rng.choice(state.legal_moves())
    usual = state.search_actions(narrow=True)
    expect(usual, "there is a search action")
    return state.unfold(rng.choice(usual))[0]


def check_bot(history: History, spec: str, seed: int) -> None:
    game, bot, turns = Game(history, history.streams(seed)), Bot(spec, seed), 0
    while (seat := game.to_move) is not None:
        expect(len(history.moves) < MAX_MOVES, f"{spec} ends a game within {MAX_MOVES:,} moves")
        if turns % TURNS_PER_HINT == 0:
            plans = bot.suggest(game)
            expect(plans and all(plan.words for plan in plans), f"{spec} has a suggestion, with words")
            expect(plans == bot.suggest(game.view(seat)), f"{spec} suggests the same from the mover's view")
        bot.play_turn(game)
        turns += 1
