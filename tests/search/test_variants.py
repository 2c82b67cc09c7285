"""Each variant of the search is right, on tiny games whose values are known."""

import math
import statistics

import pytest

from damask_ai.search.candidate import Candidate, ranked
from damask_ai.search.ismcts import Search
from tests.search.test_exact import ARMS, BANDIT, call, searched, value, visits
from tests.search.tiny import HORIZON, SPLIT, chance, end, game, seat

RULES = ("ucb", "ucb-tuned", "exp3", "puct", "gumbel")
GUESS = seat(0, call(True), call(False))


def choice(search):
    return ranked(search.candidates(), search.final)[0].action


def values(search):
    return [each.value for each in search.candidates()]


@pytest.mark.parametrize("thread_count", [1, 4])
def test_pimc_falls_for_strategy_fusion_and_ismcts_does_not(thread_count):
    """Calling an unseen coin is worth 0.5, but each deal's tree calls it rightly, and so scorns a sure 0.7."""
    start = seat(0, GUESS, end(0.7))
    ismcts, pimc = (searched(start, 20_000, deals=deals, thread_count=thread_count) for deals in (0, 20))
    assert (choice(ismcts), value(ismcts)) == (2, pytest.approx(0.5, abs=0.1))
    assert (choice(pimc), value(pimc)) == (1, pytest.approx(1, abs=0.02))
    assert sum(visits(pimc)) == 20_000


def test_a_deal_fixes_the_draws_to_come():
    start = seat(0, chance(SPLIT, end(0), end(1)))
    assert {value(searched(start, 100, seed=seed, deals=1)) for seed in range(20)} == {0, 1}
    assert value(searched(start, 2000, deals=1000)) == pytest.approx(0.5, abs=0.05)


def test_the_deals_share_the_iterations_equally():
    """Each tree tries every action once before it repeats any."""
    assert visits(searched(BANDIT, 21, deals=7)) == [7, 7, 7]


def test_the_uncertainty_of_pimc_is_that_of_its_deals():
    found = [searched(seat(0, call(True)), 2000, seed=seed, deals=20).candidates()[0] for seed in range(40)]
    spread = statistics.stdev(each.win_chance for each in found)
    assert 0.7 < spread / statistics.fmean(each.uncertainty for each in found) < 1.4


@pytest.mark.parametrize("heads", [0, 1])
def test_the_oracle_knows_the_hidden_coin_but_no_draw_to_come(heads):
    start = seat(0, call(False), call(True), chance(HORIZON, end(0), end(1)), heads=heads)
    flat = {"select": "round-robin", "max_depth": 1}
    assert values(searched(start, 9000, oracle=True, **flat)) == pytest.approx([1 - heads, heads, 0.5], abs=0.03)
    assert values(searched(start, 9000, **flat)) == pytest.approx([0.5] * 3, abs=0.03)


def test_the_oracle_refuses_a_view():
    with pytest.raises(ValueError, match="this is a view"):
        Search(game(GUESS).hide(0), 1, select="ucb", exploration=1, memory=0, oracle=True)


@pytest.mark.parametrize(("observers", "expected"), [(False, 1), (True, 2)])
def test_one_observer_takes_an_informed_rival_for_a_blind_one(observers, expected):
    """Seat 1 sees the coin and always wins the call, so a sure 0.3 is better."""
    assert choice(searched(seat(0, seat(1, call(True), call(False)), end(0.3)), 5000, observers=observers)) == expected


@pytest.mark.parametrize(("observers", "worth", "expected"), [(False, 0.7, 1), (True, 0.1, 2)])
def test_one_observer_misjudges_a_hidden_choice_and_several_do_not(observers, worth, expected):
    """Seat 1 picks in secret, and one pick is far its best. One observer takes the pick to be random."""
    hidden = seat(1, *(seat(0, end(reward), is_secret=True) for reward in (0.1, 1, 1)))
    assert value(searched(seat(0, hidden), 20_000, observers=observers)) == pytest.approx(worth, abs=0.02)
    assert choice(searched(seat(0, hidden, end(0.4)), 5000, observers=observers)) == expected


@pytest.mark.parametrize("thread_count", [1, 4])
@pytest.mark.parametrize("deals", [0, 2])
@pytest.mark.parametrize("select", RULES)
def test_every_rule_converges_on_the_best_line(select, deals, thread_count):
    """The first move is the better against a random reply, and the worse against a good one."""
    trap = seat(0, seat(1, end(1), end(1), end(0.1)), seat(1, end(0.4), end(0.5)), end(0.2))
    search = searched(trap, 60_000, select=select, deals=deals, thread_count=thread_count)
    assert choice(search) == 2
    assert search.candidates()[1].value == pytest.approx(0.4, abs=0.02)


def test_tuned_ucb_makes_the_choices_of_its_formula():
    """These rewards never vary."""
    counts, arms = [1, 1], (0.69, 0.7)
    for available in range(3, 5001):
        doubts = [math.log(available) / count for count in counts]
        bounds = [
            arm + math.sqrt(each * min(0.25, math.sqrt(2 * each))) for arm, each in zip(arms, doubts, strict=True)
        ]
        counts[bounds.index(max(bounds))] += 1
    search = searched(seat(0, *map(end, arms)), 5000, select="ucb-tuned", exploration=1)
    assert visits(search) == pytest.approx(counts, abs=2)


@pytest.mark.parametrize("thread_count", [1, 4])
def test_tuned_ucb_explores_an_action_more_if_its_rewards_vary(thread_count):
    """Below the root, at a node that grows when the coin first allows its last action."""
    node = seat(0, end(0.52), end(0.5), chance(HORIZON, end(0), end(1)), end(0, needs_heads=True))
    searches = [
        searched(seat(0, node), 40_000, seed=seed, select="ucb-tuned", exploration=1, thread_count=thread_count)
        for seed in range(48)  # Threads do not repeat, and one search's ratio varies widely.
    ]
    steady, varying = (sum(search.branches(1)[key] for search in searches) for key in (2, 3))
    assert varying > 1.3 * steady


def test_exp3_chooses_with_the_chances_of_its_formula():
    expected = [1.0, 1.0, 1.0]
    for turn in range(4, 2001):
        gamma = min(1, math.sqrt(3 * math.log(3) / ((math.e - 1) * turn)))
        weights = [math.exp(gamma / 3 * turn * arm) for arm in ARMS]
        expected = [
            count + gamma / 3 + (1 - gamma) * weight / sum(weights)
            for count, weight in zip(expected, weights, strict=True)
        ]
    found = [visits(searched(BANDIT, 2000, seed=seed, select="exp3", exploration=1)) for seed in range(50)]
    assert list(map(statistics.fmean, zip(*found, strict=True))) == pytest.approx(expected, rel=0.1)


def test_exp3_finds_a_mixed_strategy():
    """Matching pennies, where a match of heads pays double. So each seat shows heads one time in three."""
    picks = seat(0, end(1), end(0), is_secret=True), seat(0, end(0), end(0.5), is_secret=True)
    search = searched(seat(0, seat(1, *picks)), 200_000, select="exp3", exploration=1, observers=True)
    guesses = search.branches(1, search.branches(1))
    assert guesses[1] / sum(guesses.values()) == pytest.approx(1 / 3, abs=0.05)
    assert value(search) == pytest.approx(1 / 3, abs=0.03)


def test_gumbel_halves_its_candidates_and_comes_to_every_action():
    start = seat(0, *(end(arm / 30) for arm in range(30)))
    assert sorted(visits(searched(start, 64, select="gumbel"))) == [0] * 14 + [1] * 8 + [3] * 4 + [7] * 2 + [15] * 2
    assert {choice(searched(start, 1000, seed=seed, select="gumbel")) for seed in range(10)} == {30}


@pytest.mark.parametrize(("final", "expected"), [("visits", 1), ("robust", 2), ("value", 3)])
def test_the_final_rules(final, expected):
    found = [(1, 100, 0.5), (2, 50, 0.6), (3, 1, 0.9), (4, 0, 1.0)]
    assert ranked([Candidate(*each, 0, 0, 0, 0, 0, []) for each in found], final)[0].action == expected


@pytest.mark.parametrize(("depth", "expected"), [(0, 0.1), (1, 0.2), (2, 0.3), (9, 0.3), (None, 0.3)])
def test_a_playout_is_cut_after_so_many_actions_and_draws_do_not_count(depth, expected):
    start = seat(0, seat(1, chance(SPLIT, seat(0, end(0.3)), reward=0.2), reward=0.1))
    assert value(searched(start, 1, depth=depth)) == pytest.approx(expected)


@pytest.mark.parametrize(("playout", "expected"), [("random", 0.5), ("greedy", 0.2)])
def test_a_greedy_playout_takes_each_movers_best(playout, expected):
    start = seat(0, seat(1, end(0.8), end(0.2)))
    assert value(searched(start, 2000, max_depth=1, playout=playout)) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("logits", [None, ()], ids=["playout", "network"])
@pytest.mark.parametrize(("reward", "expected"), [("win", [1, 0]), ("score", [0.25, 0.5])])
def test_the_rewards(reward, expected, logits):
    start = seat(0, end(1, score=1), end(0, score=2))
    assert values(searched(start, 100, logits, select="ucb", reward=reward)) == pytest.approx(expected)


@pytest.mark.parametrize("deals", [0, 1000])
def test_playouts_too_may_start_from_weighted_deals(deals):
    """As in `test_deals_follow_bayes_rule_with_a_floor`."""
    start = seat(1, seat(0, call(True)), end(0, needs_heads=True))
    search = searched(start, 20_000, (0, 0), after=[1], infer=True, network=None, deals=deals)
    assert value(search) == pytest.approx(1 / 3, abs=0.05)
