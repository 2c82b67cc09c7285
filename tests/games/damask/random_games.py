"""Seeded random games from the twin, as states and as text.

Uniform play rarely mounts anything, so each game has a style that pushes it towards some corner of the rules.
"""

import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from tests.shared import scaled
from tests.twins import damask as twin

# A verb is drawn by its weight (1 if it has none), then one of its moves uniformly.
STYLES = {
    "weaver": {"place": 40, "mount": 40, "draw": 3, "take": 3, "steal": 2, "relief": 3, "refresh": 0.3},
    # Favours reach the hand limit and the pile runs out.
    "collector": {"place": 40, "mount": 6, "steal": 8, "refresh": 0.01, "swap": 0.05, "relief": 0.3},
    # The damask bag runs out and takes back its discards.
    "shopper": {"place": 40, "mount": 40, "draw": 20, "steal": 5, "refresh": 10},
    # Cubes stay in the overstocks until the bag and the wheel are empty.
    "hoarder": {"place": 0.05, "take": 5, "draw": 0.3, "steal": 0.5, "refresh": 0.1, "relief": 5},
}


@dataclass(frozen=True)
class RandomGame:
    """`moves[i]` leads from `states[i]` to `states[i + 1]`, and the last state is over."""

    states: tuple
    moves: tuple

    def record(self, move_count=None):
        """A game file of the first moves, or of all."""
        return twin.write_moves(self.states[0], self.moves[:move_count])


@cache
def random_game(players, seed):
    """A whole game. Every fifth seed has the standard options, and the rest have odd ones."""
    options = twin.odd_options(seed, players) if seed % 5 else twin.Options(players, passes=max(players, 2))
    return play_on(twin.new_state(options), seed)


def play_on(state, seed, viewer=None):
    """Plays to the end. With a viewer, the favours that other seats draw are mostly hidden."""
    rng = random.Random(f"moves {seed} {state.options.players} {viewer}")
    style = list(STYLES.values())[seed % len(STYLES)]
    states, moves = [state], []
    while twin.mover(state) is not None:
        if twin.mover(state) == twin.CHANCE:
            move = _choose_draw(state, rng, viewer)
        else:
            move = _choose_action(state, rng, style)
        state = twin.apply(state, move, check=False)
        states.append(state)
        moves.append(move)
    return RandomGame(tuple(states), tuple(moves))


def random_games(seed_count=4):
    """Yields `seed_count` games, times SCALE, at each player count."""
    for seed in range(scaled(seed_count)):
        for players in (1, 2, 3, 4):
            yield random_game(players, seed)


def random_records(seed_count=4):
    """Yields whole games as game files."""
    for game in random_games(seed_count):
        yield game.record()


def random_positions(seed_count=4, per_phase=2):
    """Yields positions as game files: some from each phase of each game, and a seat's view of each."""
    rng = random.Random("positions")
    for game in random_games(seed_count):
        for index in sample_indices(game, per_phase, rng):
            state = game.states[index]
            yield twin.write(state)
            if not state.options.solo:
                yield twin.write(twin.view(state, rng.choice(list(state.seats))))


def mid_turn_positions():
    """Game files of a seat's turn at the standard options, with two to four seats, and a view of each."""
    states = [state for players in (2, 3, 4) for state in random_game(players, 0).states[::17]]
    in_turn = [state for state in states if state.phase in ("start", "second", "extra")]
    return [twin.write(each) for state in in_turn for each in (state, twin.view(state, 1))]


def sample_indices(game, per_phase, rng):
    """Indices into `game.states`. Each phase gets its share, and so does each interruption of it."""
    groups = defaultdict(list)
    for index, state in enumerate(game.states):
        is_due = any(seat.due for seat in state.seats.values())
        is_over_limit = any(len(seat.favours) > 5 for seat in state.seats.values())
        groups[state.phase, twin.mover(state) == twin.CHANCE, is_due, is_over_limit].append(index)
    samples = [rng.sample(group, min(per_phase, len(group))) for group in groups.values()]
    return sorted(index for sample in samples for index in sample)


def _choose_draw(state, rng, viewer):
    receiver = next((number for number, seat in state.seats.items() if seat.due), None)
    if viewer and receiver not in (None, viewer) and rng.random() < 0.85:
        return "favour ?"
    weights = twin.chance_weights(state)
    return rng.choices(list(weights), list(weights.values()))[0]


def _choose_action(state, rng, style):
    by_verb = defaultdict(list)
    for move in twin.legal_moves(state):
        by_verb[move.split()[0]].append(move)
    (verb,) = rng.choices(list(by_verb), [style.get(verb, 1) for verb in by_verb])
    return rng.choice(by_verb[verb])
