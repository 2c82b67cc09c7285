"""Texts that pin each game's rules, features and play. `python -m tests.regression.goldens` writes them again.

Read a change in one as a change of the rules or of play. If it was meant, measure it in the arena.
"""

import random
import zlib
from pathlib import Path

import damask_ai
from damask_ai.bots.benchmark import self_play
from damask_ai.fastcore import probes
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.games.loading import start_history
from damask_ai.games.registry import BUILT_IN, find_game_type

FOLDER = Path(__file__).parent
BOTS = ("random", "greedy", "flat:iterations=100", "ismcts:iterations=300", "novice", "master:iterations=300")
FULL_TABLE = {"carcassonne": {"inns-cathedrals": "on", "traders-builders": "on"}}
MOST_PERFT_LEAVES = 5_000
VIEWS_PER_PLAYTHROUGH = 4


def random_game(name, options, seed):
    history, rng = start_history(name, options), random.Random(seed)
    streams = history.streams(seed)
    history.deal(streams)
    while history.state.mover != NO_MOVER:
        # Search actions, unlike legal ones, always bring a turn to its end.
        for step in history.state.unfold(rng.choice(history.state.search_actions())):
            history.append(step)
        history.deal(streams)
    return history


def set_ups(name):
    """The fewest seats, the default, the most seats, and some of the options that training draws."""
    game_type, rng = find_game_type(name), random.Random(1)
    fewest, most = next(option.bounds for option in game_type.options if option.name == "players")
    found = [
        {"players": fewest},
        {},
        {"players": most, **FULL_TABLE.get(name, {})},
        *(game_type.training_options(rng) for _ in range(5)),
    ]
    return [each for index, each in enumerate(found) if each not in found[:index]]


def checksum(value):
    return f"{zlib.crc32(repr(value).encode()):08x}"


def perft(name):
    """How many sequences of each length there are, from five moments of a game. Draws count as moves."""
    for number, options in enumerate(set_ups(name)[:3]):
        states = random_game(name, options, number).states
        for index in range(0, len(states) - 1, len(states) // 5 + 1):
            level, counts = [states[index]], []
            while level:
                moves = [(state, move) for state in level for move in state.legal_moves()]
                counts.append(len(moves))
                goes_on = len(moves) <= MOST_PERFT_LEAVES // 4 and len(counts) < 8
                level = [state.after(move) for state, move in moves] if goes_on else []
            yield f"set-up {number}, after {index} moves: {' '.join(map(str, counts))}"


def playthrough(name):
    """One game: each move among how many, what it did, and now and then the legal moves and each seat's view."""
    history = random_game(name, {}, seed=1)
    game_type, states = history.game_type, history.states
    decisions = [index for index, state in enumerate(states) if state.mover >= 0]
    shown = decisions[:: len(decisions) // VIEWS_PER_PLAYTHROUGH + 1]
    for index, (state, move) in enumerate(zip(states, history.moves, strict=False)):
        legal, views = sorted(map(game_type.notation, state.legal_moves())), map(state.hide, range(state.seat_count))
        pictures = [game_type.picture(view) for view in views]
        if index in shown:
            yield f"legal: {', '.join(legal)}"
            yield from (f"the view of seat {seat + 1}:\n{picture}" for seat, picture in enumerate(pictures))
        mover = "*" if state.mover < 0 else state.mover + 1
        among = f"one of {len(legal)}; with the views, {checksum((legal, pictures))}"
        yield f"{mover}: {game_type.notation(move)} ({among})"
    yield from history.events()


def signatures(name):
    for number, options in enumerate(set_ups(name)):
        states = random_game(name, options, number).states[:-1]
        features = [probes.features(state, seat) for state in states for seat in range(state.seat_count)]
        decisions = [state for state in states if state.mover >= 0]
        actions = [(state.search_actions(), probes.action_features(state)) for state in decisions]
        yield f"set-up {number}: features {checksum(features)}, search actions {checksum(actions)}"
    for bot in BOTS:
        for number, options in enumerate(set_ups(name)[:3]):
            result = self_play(name, bot, 1, options)
            yield f"set-up {number}: {bot} plays {result.iterations}-{result.signature:08x}"
        game = damask_ai.new_game(name, seed=1)
        for _ in range(6):
            damask_ai.Bot("greedy", 1).play_turn(game)
        plans = damask_ai.Bot(bot, 1).suggest(game)
        yield f"{bot} advises {'; '.join(f'{plan.actions[0]} {plan.visits} {plan.win_chance:.3f}' for plan in plans)}"


KINDS = {"perft": perft, "playthrough": playthrough, "signatures": signatures}


def golden_path(name, kind):
    return FOLDER / name / f"{kind}.txt"


def text(name, kind):
    return "".join(f"{line}\n" for line in KINDS[kind](name))


if __name__ == "__main__":
    for game in BUILT_IN:
        (FOLDER / game).mkdir(exist_ok=True)
        for each in KINDS:
            golden_path(game, each).write_text(text(game, each), encoding="utf-8")
