import json
import random
import re
from collections import Counter
from dataclasses import asdict

import numpy as np
import pytest

from damask_ai.arena.reports.wording import match_lines, span
from damask_ai.arena.running.match import match_settings
from damask_ai.arena.running.tally import MatchTally
from damask_ai.arena.statistics.intervals import Sample, elo_of, share_of, student_quantile
from damask_ai.arena.statistics.sprt import Sprt
from tests.arena.runs import LOSS, TIE, WIN

PAIRS = [0, 0.25, 0.5, 0.75, 1]


def sample_of(values):
    sample = Sample()
    for value in values:
        sample.add(value)
    return sample


@pytest.mark.parametrize(
    ("values", "chances", "deals"),
    [
        (PAIRS, [0.24, 0.02, 0.48, 0.02, 0.24], 100),
        (PAIRS, [0.24, 0.02, 0.48, 0.02, 0.24], 25),
        (PAIRS, [0.05, 0.02, 0.80, 0.03, 0.10], 200),  # The deal decides most games.
        (PAIRS, [0.35, 0.01, 0.08, 0.01, 0.55], 100),  # It favours one bot in both.
        (PAIRS, [0.01, 0.01, 0.17, 0.01, 0.80], 100),
        ([0, 0.25, 0.5, 0.75], [0.3, 0.45, 0.2, 0.05], 50),  # Four seats.
    ],
)
def test_the_interval_covers_the_truth_95_times_in_100(values, chances, deals):
    rng, truth, trials = random.Random(1), np.dot(values, chances), 2000
    intervals = (sample_of(rng.choices(values, chances, k=deals)).share_interval() for _ in range(trials))
    assert 0.93 <= sum(low <= truth <= high for low, high in intervals) / trials <= 0.97


@pytest.mark.parametrize(("wins", "deals"), [(0, 1), (7, 20), (50, 50), (612, 1000)])
def test_deals_that_are_all_or_nothing_give_wilsons_interval(wins, deals):
    stats = pytest.importorskip("scipy.stats")
    expected = stats.binomtest(wins, deals).proportion_ci(method="wilson")
    assert sample_of([1] * wins + [0] * (deals - wins)).share_interval() == pytest.approx(tuple(expected))


def test_many_pairs_give_the_normal_interval_over_deals():
    stats = pytest.importorskip("scipy.stats")
    values = np.repeat(PAIRS, [900, 200, 5000, 300, 1400])
    expected = stats.norm.interval(0.95, values.mean(), stats.sem(values))
    assert sample_of(values).share_interval() == pytest.approx(expected, abs=2e-5)


def test_mean_scores_get_students_interval():
    stats = pytest.importorskip("scipy.stats")
    for freedom in (1, 2, 3, 4, 10, 1000):
        assert student_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=0.005)
    scores = [-3, 12, 40, 31, 7, 7, 22, 18]
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert sample_of(scores).mean_interval() == pytest.approx(tuple(expected), abs=0.001)


def test_known_elos():
    assert elo_of(10 / 11) == pytest.approx(400)
    assert elo_of(0.25, rivals=3) == pytest.approx(0)
    assert elo_of(10 / 13, rivals=3) == pytest.approx(400)
    assert share_of(400, rivals=3) == pytest.approx(10 / 13)


@pytest.mark.parametrize("counts", [[120, 14, 400, 20, 160], [3, 1, 9, 0, 2], [50, 0, 5, 0, 1]])
def test_the_llr_is_that_of_a_general_optimiser(counts):
    optimize = pytest.importorskip("scipy.optimize")
    seen = {value: count for value, count in zip(PAIRS, counts, strict=True) if count}
    values, weights = np.array(list(seen)), np.array(list(seen.values())) / sum(counts)

    def best_log_likelihood(mean):
        fit = optimize.minimize(
            lambda chances: -weights @ np.log(chances),
            weights,
            bounds=[(1e-9, 1)] * len(seen),
            constraints={"type": "eq", "fun": lambda chances: [chances.sum() - 1, chances @ values - mean]},
            tol=1e-13,
        )
        return -fit.fun * sum(counts)

    expected = best_log_likelihood(share_of(20)) - best_log_likelihood(share_of(-5))
    assert Sprt(-5, 20).llr(seen) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("truth", "wrong", "rate"), [(0, "H1", 0.05), (50, "H0", 0.1)])
def test_the_sprt_errs_as_often_as_it_was_told_to(truth, wrong, rate):
    sprt, rng, trials, errors = Sprt(0, 50, alpha=0.05, beta=0.1), random.Random(2), 1200, 0
    share = share_of(truth)
    for _ in range(trials):
        counts, accepted = Counter(), None
        while not accepted:
            counts[((rng.random() < share) + (rng.random() < share)) / 2] += 1
            accepted = sprt.accepted(sprt.llr(counts))
        errors += accepted == wrong
    # A test overshoots its bounds a little, and so errs a little less.
    assert 0.65 * rate <= errors / trials <= 1.2 * rate


@pytest.mark.parametrize(
    ("deals", "expected"),
    [
        ([], "No deal is complete"),
        ([[WIN, LOSS]], "do not show which is stronger"),
        ([[WIN, WIN]], "100.0% (20.7% to 100.0%)"),
        ([[WIN, WIN]] * 50, "Elo              above +446"),
        ([[LOSS, LOSS]] * 50, "Elo              below -446"),
        ([[TIE, TIE]] * 50, "50.0% (47.3% to 52.7%)"),
        ([[TIE, TIE]] * 5000, "+0 (-0.2 to +0.2)"),
    ],
)
def test_extreme_results_read_sensibly(deals, expected):
    tally = MatchTally(match_settings("greedy", "random", "damask", {}, 0, 1))
    for deal in deals:
        tally.add(deal)
    text = "\n".join(match_lines(tally.result()))
    assert expected in text
    assert not re.search(r"nan|inf|None|\((\S+) to \1\)", text)
    low, high = json.loads(json.dumps(asdict(tally.result()), allow_nan=False))["interval"]
    assert 0 <= low < high <= 1


def test_the_ends_of_an_interval_never_look_alike():
    assert span((0.49999, 0.50001), ".1%") == "49.999% to 50.001%"
