import io
import itertools
from collections import Counter

import numpy as np
import pytest

from bench.intervals import coverage, made_up_settings, simulate
from damask_ai import arena
from damask_ai.arena.running.events import open_event
from damask_ai.arena.running.pairing import swiss_tables
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.statistics.intervals import Sample
from tests.arena.runs import made_up_game


def outcome(count, step=100, **keys):
    """With the default step, the entrant that is earlier in the list always wins."""
    settings = made_up_settings(count, **keys)
    event, deals = open_event(settings), simulate(settings, -step * np.arange(count), np.random.default_rng(1))
    for deal in deals:
        event.add(deal)
    assert [game.number for deal in deals for game in deal] == list(Schedule(settings).numbers)
    return event.result()


def tables_of(count, **keys):
    schedule = Schedule(made_up_settings(count, **keys))
    return [sorted(schedule.fixture(sitting.numbers[0]).seating) for sitting in schedule.sittings()]


@pytest.mark.parametrize(("count", "players"), [(2, 2), (7, 2), (12, 2), (9, 3), (12, 4), (11, 5)])
def test_a_round_robin_is_whole_and_fair_at_any_moment(count, players):
    tables, played = tables_of(count, players=players), np.zeros(count)
    assert sorted(map(tuple, tables)) == list(itertools.combinations(range(count), players))
    for table in tables:
        played[table] += 1
        assert np.ptp(played) <= players


def test_the_order_of_tables_stays_since_stored_games_are_numbered_by_it():
    assert tables_of(5) == [[1, 2], [0, 4], [0, 1], [3, 4], [2, 3], [0, 2], [1, 4], [0, 3], [2, 4], [1, 3]]
    assert tables_of(7, players=3, max_games=27) == [
        [0, 2, 4],
        [1, 2, 5],
        [0, 1, 3],
        [0, 5, 6],
        [3, 4, 5],
        [2, 3, 6],
        [1, 4, 6],
        [2, 3, 4],
        [1, 2, 6],
    ]


def test_a_cap_spreads_the_games_over_entrants_and_opponents():
    tables = tables_of(12, players=4, max_games=195)
    assert Counter(itertools.chain(*tables)) == dict.fromkeys(range(12), 16)
    meetings = Counter(pair for table in tables for pair in itertools.combinations(table, 2))
    assert len(meetings) == 66
    assert max(meetings.values()) - min(meetings.values()) <= 2


def test_a_field_with_too_many_tables_needs_a_cap():
    with pytest.raises(ValueError, match="Set max-games"):
        tables_of(100, players=4)
    assert Counter(itertools.chain(*tables_of(100, players=4, max_games=400))) == dict.fromkeys(range(100), 4)


@pytest.mark.parametrize(("count", "players", "rounds"), [(8, 2, 4), (9, 2, 5), (64, 2, 9), (14, 3, 3), (30, 4, 4)])
def test_a_swiss_event_seats_everyone_with_no_rematch_and_no_second_bye(count, players, rounds):
    result = outcome(count, step=0.1, mode="swiss", players=players, rounds=rounds)
    for played in result.rounds:
        assert sorted(itertools.chain(*played.tables, played.byes)) == sorted(f"e{each}" for each in range(count))
        assert len(played.byes) == count % players
    pairs = [
        pair for each in result.rounds for table in each.tables for pair in itertools.combinations(sorted(table), 2)
    ]
    byes = [name for played in result.rounds for name in played.byes]
    assert (len(set(pairs)), len(set(byes))) == (len(pairs), len(byes))
    assert sum(place.points for place in result.places) == pytest.approx(rounds * (count + count % players) / 2)


@pytest.mark.parametrize("seats", [2, 3])
def test_no_other_seating_has_fewer_rematches(seats):
    rng = np.random.default_rng(1)
    for _ in range(20):
        half = np.triu(rng.random((6, 6)) < 0.6, 1).astype(int)
        met = (half + half.T).tolist()

        def rematches(tables, met=met):
            return sum(met[one][other] for table in tables for one, other in itertools.combinations(table, 2))

        fewest = min(rematches(zip(*[iter(order)] * seats, strict=True)) for order in itertools.permutations(range(6)))
        assert rematches(swiss_tables(list(range(6)), seats, met, [0] * 6)) == fewest


def test_swiss_places_go_by_points_and_then_buchholz():
    result = outcome(5, mode="swiss", rounds=2)
    assert [played.byes for played in result.rounds] == [["e4"], ["e3"]]
    assert result.rounds[1].tables == [{"e0": 2, "e4": 0}, {"e1": 2, "e2": 0}]
    assert [(each.name, each.place, each.points, each.buchholz) for each in result.places] == [
        ("e0", 1, 2, 2),
        ("e1", 2, 1, 3),
        ("e4", 3, 1, 3),
        ("e2", 4, 1, 2),
        ("e3", 5, 1, 2),
    ]


def test_a_knockout_has_the_usual_bracket():
    result = outcome(6, mode="knockout")
    assert [[list(table) for table in played.tables] for played in result.rounds] == [
        [["e2", "e5"], ["e3", "e4"]],
        [["e0", "e3"], ["e1", "e2"]],
        [["e0", "e1"]],
    ]
    assert result.rounds[0].byes == ["e0", "e1"]
    assert [each.place for each in result.places] == [1, 2, 3, 3, 5, 5]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_knockout_of_any_size_ends_in_one_full_table(players):
    for count in range(players, 30):
        result = outcome(count, mode="knockout", players=players)
        assert [len(table) for table in result.rounds[-1].tables] == [players]
        assert (result.places[0].name, result.places[1].place, len(result.places)) == ("e0", 2, count)


@pytest.mark.parametrize(("score", "winner"), [(10, "e0"), (11, "e1")])
def test_a_tied_knockout_table_goes_by_score_and_then_by_seed(score, winner):
    event = open_event(made_up_settings(2, mode="knockout"))
    event.add([made_up_game((1, 1), (0, 2), scores=[score, 5]), made_up_game((0, 1), (1, 2), scores=[10, 5])])
    assert event.result().places[0].name == winner


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("mode = 'swiss'\nrounds = 3", ["Swiss event of", "Points  Buchholz", "bye"]),
        ("mode = 'swiss'\nrounds = 3\nplayers = 1", ["Swiss event of damask, solo"]),
        ("mode = 'knockout'", ["Knockout of", "lost the final", "out in round 1"]),
    ],
)
def test_an_event_reads_as_one(keys, expected):
    text = f"{keys}\nseed = 1\ngames = 6\nentrants = ['random', 'flat:iterations=2', 'greedy']"
    shown = str(arena.run_tournament(io.BytesIO(text.encode()), jobs=1))
    assert ": greedy\n" in shown.partition("Winner after round")[2]
    assert [each for each in expected if each not in shown] == []


@pytest.mark.parametrize(
    "case", [{"count": 12, "mode": "swiss", "rounds": 4, "games": 4}, {"count": 4, "games": 30, "luck": 0.7}]
)
def test_ratings_keep_honest_intervals(case):
    assert 0.93 <= coverage(200, **case) <= 0.97


def test_a_mean_allows_for_what_tables_on_one_deal_have_in_common():
    rng, held = np.random.default_rng(1), []
    for _ in range(1000):
        sample = Sample()
        for deal in range(10):
            for value in rng.normal() + rng.normal(size=6):
                sample.add(value, deal)
        low, high = sample.mean_interval()
        held.append(low <= 0 <= high)
    assert 0.93 <= np.mean(held) <= 0.97
