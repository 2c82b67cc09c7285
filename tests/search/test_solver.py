"""The exact solver, and `master`'s use of it."""

import functools
import math

import pytest

import damask_ai
from damask_ai.bots import endings
from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.fastcore import probes
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER
from damask_ai.game import history_of
from damask_ai.games.registry import find_game_type, game_names
from damask_ai.search.solver import estimate_nodes, solve
from tests.command import ROOT
from tests.games.damask.endings import ENDINGS
from tests.games.playing import random_game, seat_counts
from tests.search import tiny
from tests.search.tiny import HORIZON, MERGED, chance, end, seat

SUITES = ROOT / "examples/suites"
SOLO_TARGET = 36


def wins(start, nodes=100):
    state = tiny.game(start)
    solution = solve(state, state.search_actions(), nodes)
    return solution and (solution.best, [value.win for value in solution.values.values()])


def test_each_seat_takes_its_own_best_and_chance_its_weighted_mean():
    trap = seat(1, end(1), end(0.125))
    gamble = chance(MERGED, end(1, weight=3), seat(0, end(0), end(0.5)), end(0, weight=4))
    assert wins(seat(0, trap, gamble, end(0.25))) == (2, [0.125, 0.4375, 0.25])
    assert wins(seat(1, trap, chance(HORIZON, end(0), end(1)))) == (1, [0.875, 0.5])


def test_it_gives_up_at_either_limit():
    start = seat(0, seat(1, end(1), end(0)), end(0.5))
    assert wins(start, nodes=4) == (2, [0, 0.5])
    assert wins(start, nodes=3) is None
    state = history_of(damask_ai.new_game("carcassonne", seed=1)).state
    assert solve(state, state.search_actions(), 2**60, 0.001) is None


def test_the_estimate_is_exact_for_an_even_tree_and_stops_at_its_limit():
    state = tiny.game(seat(0, *[chance(MERGED, end(0), end(1))] * 3))
    assert (estimate_nodes(state, 1, 9), estimate_nodes(state, 1, 8)) == (9, math.inf)


@functools.cache
def expectimax(state):
    """Each seat's share of the win and lead."""
    if state.mover == NO_MOVER:
        scores, shares = state.standing()
        return [(share, scores[own] - max(scores[:own] + scores[own + 1 :])) for own, share in enumerate(shares)]
    if state.mover != CHANCE_MOVER:
        lines = [expectimax(state.play(action)) for action in state.search_actions()]
        return max(lines, key=lambda values: [round(each, 5) for each in values[state.mover]])
    weights = state.chance_weights()
    lines = [(weight / sum(weights.values()), expectimax(state.after(draw))) for draw, weight in weights.items()]
    return [
        tuple(sum(share * values[own][part] for share, values in lines) for part in range(2))
        for own in range(state.seat_count)
    ]


@pytest.mark.parametrize("name", game_names())
def test_it_agrees_with_a_plain_expectimax(name):
    counts, compared = [count for count in seat_counts(name) if 1 < count < 6], 0
    for seed in range(6):
        states = history_of(random_game(name, counts[seed % len(counts)], seed)).states
        for state in (state for state in states[-25:] if state.mover >= 0 and estimate_nodes(state, 1, 3000) < 3000):
            if solution := solve(state, state.search_actions(), 3000):
                compared += solution.nodes
                for action, value in solution.values.items():
                    assert value == pytest.approx(expectimax(state.play(action))[state.mover])
    expectimax.cache_clear()
    assert compared > (10 if name == "damask" else 300)  # Its last refill alone is too much for plain Python.


@pytest.mark.parametrize("ending", [each for each in ENDINGS if "players: 1" in each.text], ids=lambda each: each.name)
def test_it_finds_the_scores_that_the_twin_found_for_damasks_solo_endings(ending):
    history = history_of(damask_ai.read(ending.text))
    solution = solve(history.state, history.state.search_actions(), 10**6, idle_draws=history.game_type.idle_draws)
    assert SOLO_TARGET + max(value.lead for value in solution.values.values()) == pytest.approx(float(ending.value))


def test_the_draws_that_damask_calls_idle_change_no_value():
    """The solver follows their first outcome, and here chance picks others."""
    idle_draws, compared = find_game_type("damask").idle_draws, 0
    for seed in range(40):
        history = history_of(random_game("damask", seed % 4 + 1, seed, seasons=2))
        for state, move in list(zip(history.states, history.moves, strict=False))[-45:]:
            after = state.after(move)
            if state.mover < 0 or after.mover != CHANCE_MOVER or history.game_type.owed_draws(after).kind == "favour":
                continue
            whole, dealt = solve(state, [move], 2000, idle_draws=idle_draws), probes.dealt(after, seed)
            if whole and dealt.mover == state.mover:
                rest = solve(dealt, dealt.search_actions(), 10**5, idle_draws=idle_draws)
                assert rest.values[rest.best].equals(whole.values[move])
                compared += 1
    assert compared > 5


def decide(spec, path):
    history, clock = history_of(damask_ai.load(path)), Stopwatch()
    player = Player(parse_spec(spec), 1)
    player.choose(history.game_type, history.movers_view(), clock)
    return clock.iterations, player.means


def test_only_master_solves_and_only_within_its_budget():
    path = SUITES / "carcassonne/01.txt"
    state = history_of(damask_ai.load(path)).state
    iterations, means = decide("master:iterations=100000", path)
    assert (iterations, means) == (0, solve(state, state.search_actions(), 10**6).means._replace(samples=means.samples))
    assert decide("master:time=60", path)[0] == 1
    assert decide("master:iterations=2", path)[0] == 2
    for spec in ("expert", "ismcts", "master:slack=0.1", "master:reward=score"):
        assert decide(f"{spec}{',' if ':' in spec else ':'}iterations=20000", path)[0] == 20000


def test_a_python_evaluator_is_asked_even_in_a_small_ending():
    def refuse(game):
        raise LookupError

    with pytest.raises(LookupError):
        damask_ai.Bot("master:iterations=100000", 1, evaluator=refuse).choose(damask_ai.load(SUITES / "silk/01.txt"))


def test_master_searches_where_a_hidden_piece_matters():
    def solution(start):
        return endings._solve_alike(
            list({tiny.game(start).hide(0).determinize(n) for n in range(9)}), [1, 2], 100, math.inf, None
        )

    assert solution(seat(0, end(1), end(0.75))).best == 1
    assert solution(seat(0, end(1, flips_on_tails=True), end(0.75))) is None
