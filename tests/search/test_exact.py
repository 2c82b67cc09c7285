"""Selection, chance nodes and back-up, on tiny games whose values are known."""

import functools
import math
import statistics

import pytest

from damask_ai.search import threads
from damask_ai.search.ismcts import Search, StopFlag
from tests.search.tiny import HORIZON, MERGED, SPLIT, chance, end, game, network, seat

pytest.importorskip("Cython")

ARMS = (0.2, 0.5, 0.7)
BANDIT = seat(0, *map(end, ARMS))


def searched(start, iterations, logits=None, seed=1, thread_count=1, after=(), infer=False, **keywords):
    """With `logits`, by PUCT on a network; without, by UCB on playouts. The moves in `after` are made first."""
    state = functools.reduce(lambda state, move: state.after(move), after, game(start))
    parts = {"select": "ucb"} if logits is None else {"select": "puct", "network": network(state, logits)}
    parts["infer"] = parts["network"] if infer else None
    search = Search(state, seed, **{"exploration": 0.7, "memory": 1 << 20, **parts, **keywords})
    search.gather_figures()
    threads.run(search, iterations, math.inf, thread_count, StopFlag())
    return search


def visits(search):
    return [each.visits for each in search.candidates()]


def value(search):
    return search.candidates()[0].value


def test_ucb_makes_the_choices_of_its_formula():
    counts = [1, 1, 1]
    for available in range(4, 301):
        bounds = [arm + 0.7 * math.sqrt(math.log(available) / count) for arm, count in zip(ARMS, counts, strict=True)]
        counts[bounds.index(max(bounds))] += 1
    search = searched(BANDIT, 300)
    assert visits(search) == counts
    assert [each.value for each in search.candidates()] == pytest.approx(ARMS)


@pytest.mark.parametrize("iterations", [3, 6, 12, 300])
def test_puct_makes_the_choices_of_its_formula(iterations):
    logits, rewards, counts = (2, 1, 0), [0.6 * arm for arm in ARMS], [1, 0, 0]
    priors = [math.exp(logit / 0.85) / sum(math.exp(each / 0.85) for each in logits) for logit in logits]
    for available in range(2, iterations + 1):
        first_play = sum(reward * count for reward, count in zip(rewards, counts, strict=True)) / sum(counts) - 0.03
        bounds = [
            (reward if count else first_play) + 0.7 * prior * math.sqrt(available) / (1 + count)
            for reward, prior, count in zip(rewards, priors, counts, strict=True)
        ]
        counts[bounds.index(max(bounds))] += 1
    search = searched(BANDIT, iterations, logits)
    assert visits(search) == counts
    assert [each.prior for each in search.candidates()] == pytest.approx(priors)


def test_each_edge_is_credited_to_the_seat_that_chose_it():
    """The first move is the better against a random reply, and the worse against a good one."""
    trap = seat(0, seat(1, end(1), end(1), end(0.1)), seat(1, end(0.4), end(0.5)))
    flat = searched(trap, 3000, select="round-robin", max_depth=1)
    assert [each.value for each in flat.candidates()] == pytest.approx([0.7, 0.45], abs=0.03)
    assert (visits(flat), flat.branches(1)) == ([1500, 1500], {})
    search = searched(trap, 20_000)
    assert visits(search)[1] > 19_000
    assert search.candidates()[1].value == pytest.approx(0.4, abs=0.01)


def test_a_value_is_the_mean_of_all_that_passed_its_edge():
    """The first iteration ends at the root's edge, with a playout of one of the two rewards."""
    search = searched(seat(0, seat(1, end(0.25), end(0.75))), 100)
    below = search.branches(1)
    assert below[1] > below[2] > 0
    assert sum(below.values()) == 99
    assert round(100 * value(search) - 0.25 * below[1] - 0.75 * below[2], 3) in (0.25, 0.75)


def guessing(tells_tree):
    """A coin comes up heads three times in four, and then seat 0 calls it."""
    return seat(0, chance(tells_tree, seat(0, end(1), end(0), weight=3), seat(0, end(0), end(1))))


@pytest.mark.parametrize(("tells_tree", "expected"), [(SPLIT, 1), (MERGED, 0.75), (HORIZON, 0.5)])
def test_what_a_draw_tells_the_tree_sets_what_the_seat_can_make_of_it(tells_tree, expected):
    """It knows the coin, it knows only the odds, or the tree ends and the call is random."""
    assert value(searched(guessing(tells_tree), 20_000)) == pytest.approx(expected, abs=0.015)


def test_a_network_values_a_horizon_before_its_draw():
    start = seat(0, chance(HORIZON, end(1), end(0), estimate=1))
    assert value(searched(start, 2, ())) == pytest.approx(0.6 / (1 + math.exp(-1)) + 0.4 / 4)


@pytest.mark.parametrize("seed", range(5))
def test_a_few_outcomes_are_visited_in_proportion_to_their_probability(seed):
    """Two draws in a row, of which the second follows only one outcome of the first."""
    second = chance(HORIZON, end(0, weight=2), end(0.5), weight=3)
    search = searched(seat(0, chance(HORIZON, end(1), second)), 1002, (), seed)
    assert sorted(search.branches(1).values()) == pytest.approx([250, 250, 500], abs=3)
    assert search.candidates()[0].win_chance == pytest.approx(0.375, abs=0.003)


def many_outcomes():
    """Eight coins in a row, the first of which all but decides the game."""
    chain = end(1)
    for _ in range(7):
        chain = chance(HORIZON, chain, end(0.5), weight=1000)
    return seat(0, chance(HORIZON, chain | {"weight": 1}, end(0)))


def test_many_outcomes_are_sampled_and_the_uncertainty_allows_for_it():
    searches = [searched(many_outcomes(), 402, (), seed) for seed in range(40)]
    outcomes = searches[0].branches(1)
    assert len(outcomes) == 20
    assert max(outcomes.values()) - min(outcomes.values()) <= 1
    found = [search.candidates()[0] for search in searches]
    spread = statistics.stdev(each.win_chance for each in found)
    assert 0.7 < spread / statistics.fmean(each.uncertainty for each in found) < 1.4


def test_what_a_seat_sees_of_a_draw_counts_its_visits():
    assert sum(searched(guessing(SPLIT), 1001).branches(1).values()) == 1000


def test_the_mean_keeps_moving_after_many_visits():
    """The better reply comes to the fore only when each visit moves the mean by less than a float can hold."""
    search = searched(seat(0, seat(0, end(0.9), end(0.904))), 2_000_000)
    below = search.branches(1)
    assert value(search) == pytest.approx(0.9 + 0.004 * below[2] / sum(below.values()), abs=1e-4)


@pytest.mark.parametrize("logits", [None, ()], ids=["ucb", "puct"])
def test_threads_share_the_best_line_and_leave_no_virtual_loss(logits):
    start = seat(0, chance(SPLIT, *[seat(1, end(0.75), end(0.75))] * 8))
    search = searched(start, 50_000, logits, thread_count=8)
    assert search.prepare(8, None) == 8
    assert visits(search) == [50_000]
    assert len(search.branches(1)) == 8
    assert value(search) == pytest.approx(0.75 if logits is None else 0.6 * 0.75, abs=1e-3)


def test_an_edge_is_explored_by_how_often_it_was_available():
    """Seat 1's good reply exists in half of the determinizations, and it takes that reply whenever it can."""
    search = searched(seat(0, seat(1, end(0, needs_heads=True), end(0.8), end(1))), 20_000)
    assert value(search) == pytest.approx(0.4, abs=0.015)
    assert search.branches(1)[1] == pytest.approx(10_000, rel=0.03)


def call(heads):
    """Seat 0 wins if the coin is as `heads` says."""
    return end(int(heads), flips_on_tails=True)


@pytest.mark.parametrize(("observers", "expected"), [(False, 0.5), (True, 0)])
def test_an_observer_acts_on_what_only_it_knows(observers, expected):
    """Seat 1 sees the coin, so it always has a winning reply. A node that pools both faces cannot find it."""
    search = searched(seat(0, seat(1, call(True), call(False))), 20_000, observers=observers)
    assert value(search) == pytest.approx(expected, abs=0.015)


def test_an_observers_knowledge_does_not_reach_the_searching_seat():
    search = searched(seat(0, seat(1, seat(0, call(True), call(False)))), 20_000, observers=True)
    assert value(search) == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize("logit", [0, 1, 4])
def test_deals_follow_bayes_rule_with_a_floor(logit):
    """Seat 1 has made its only move for tails. With heads it had another, which the policy likes by `logit` more."""
    start = seat(1, seat(0, call(True)), end(0, needs_heads=True))
    likelihood = 0.95 / (1 + math.exp(logit / 0.5)) + 0.05 / 2
    inferred, blind = (searched(start, 60_000, (0, logit), after=[1], infer=infer) for infer in (True, False))
    assert inferred.candidates()[0].win_chance == pytest.approx(likelihood / (likelihood + 1), rel=0.12)
    assert blind.candidates()[0].win_chance == pytest.approx(0.5, abs=0.01)


def test_deals_are_uniform_until_another_seat_has_decided():
    start = seat(0, seat(0, call(True)), end(0, needs_heads=True))
    inferred, blind = (searched(start, 500, (0, 4), infer=infer) for infer in (True, False))
    assert inferred.candidates() == blind.candidates()


def test_the_uncertainty_is_large_while_the_tree_changes_its_mind():
    """The rival's likely reply loses, and it finds the winning one only after some visits."""
    trap = seat(0, seat(1, end(1), end(0)))
    [found] = searched(trap, 128, (1, 0), exploration=0.015).candidates()
    assert 0.3 < found.win_chance < 0.7
    assert found.uncertainty > 0.1
