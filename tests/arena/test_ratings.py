import itertools
import math

import numpy as np
import pytest

from damask_ai.arena.statistics.intervals import ELO_PER_NAT
from damask_ai.arena.statistics.ratings import choices_of, fit
from tests.arena.runs import LOSS, TIE, WIN, made_up_game

TRUTH = np.array([0, 0.6, -0.4, 0.2, 1.0])


def rate(deals, count, anchor=0):
    numbered = [[game._replace(seed=seed) for game in deal] for seed, deal in enumerate(deals)]
    return fit(lambda: numbered, count, anchor)


def order_at(table, rng):
    """A draw from the Plackett-Luce model."""
    return sorted(table, key=dict(zip(table, -TRUTH[list(table)] - rng.gumbel(size=len(table)), strict=True)).get)


def game_of(order):
    return made_up_game(*[(entrant, rank) for rank, entrant in enumerate(order, 1)])


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_ratings_are_those_of_an_independent_library(seats):
    choix, rng = pytest.importorskip("choix"), np.random.default_rng(1)
    orders = [order_at(table, rng) for table in itertools.combinations(range(5), seats) for _ in range(30)]
    expected = choix.ilsr_rankings(5, orders, tol=1e-12, max_iter=1000)
    ratings = rate([[game_of(order)] for order in orders], 5, anchor=2)
    assert ratings.elo == pytest.approx(ELO_PER_NAT * (expected - expected[2]), abs=1e-3)
    assert ratings.is_bounded


@pytest.mark.parametrize(("seats", "rounds", "repeats"), [(2, 20, 1), (2, 20, 2), (3, 12, 3)])
def test_intervals_cover_the_truth_even_if_a_deal_repeats_its_result(seats, rounds, repeats):
    rng, covered = np.random.default_rng(2), []
    tables = list(itertools.combinations(range(4), seats)) * rounds
    for _ in range(300):
        intervals = rate([[game_of(order_at(table, rng))] * repeats for table in tables], 4).intervals
        covered += [
            low <= ELO_PER_NAT * true <= high for (low, high), true in zip(intervals[1:], TRUTH[1:4], strict=True)
        ]
    assert 0.93 <= np.mean(covered) <= 0.97


def test_a_tie_is_half_a_win():
    assert rate([[WIN], [TIE]], 2, anchor=1).elo == pytest.approx([400 * math.log10(3), 0])


def test_tied_seats_count_as_all_their_orders():
    tied = choices_of([made_up_game((0, 1), (1, 2), (2, 2), (3, 2), (4, 5))])
    orders = choices_of([game_of([0, *middle, 4]) for middle in itertools.permutations([1, 2, 3])])
    assert tied == pytest.approx({choice: weight / 6 for choice, weight in orders.items()})


def test_solo_games_are_compared_by_score_even_below_zero():
    def deal(*scores):
        return [made_up_game((entrant, 1), scores=[score]) for entrant, score in enumerate(scores)]

    assert rate([deal(-1, -5), deal(3, 3)], 2, anchor=1).elo[0] == pytest.approx(400 * math.log10(3))


def test_a_clean_sweep_has_a_finite_rating_and_says_so():
    ratings = rate([[WIN, WIN]] * 50, 2, anchor=1)
    low, high = ratings.intervals[0]
    assert not ratings.is_bounded
    assert 200 < low < ratings.elo[0] < high < 2000


@pytest.mark.parametrize("deals", [[[TIE, TIE]] * 50, [[WIN, LOSS]]])
def test_even_results_still_have_an_interval(deals):
    low, high = rate(deals, 2).intervals[1]
    assert low < -10 < 10 < high


def test_an_entrant_that_has_not_met_the_others_has_no_rating():
    assert rate([[WIN, LOSS]], 3).elo == [0, 0, None]
    assert rate([], 2).elo == [None, None]
