import json
from statistics import fmean

import pytest

from damask_ai.arena.running.balance import Study, _Outcome, _Totals, read_grid
from damask_ai.arena.running.executor import Executor
from damask_ai.games.registry import BUILT_IN
from tests.arena.runs import LOSS, WIN
from tests.command import output


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_parts_add_up_in_every_game(game):
    study = Study("random", game, {}, [{}], games=3, seed=1)
    study.run(Executor(), lambda: None)
    [variant] = study.result().variants
    assert variant.games == 3
    assert sum(seat.share for seat in variant.seats) == pytest.approx(1)
    assert sum(part.points.mean for part in variant.parts.values()) == pytest.approx(variant.score.points.mean)
    assert fmean(seat.score.mean for seat in variant.seats) == pytest.approx(variant.score.points.mean)


def test_known_games_give_known_figures():
    totals = _Totals({}, 2)
    totals.add(_Outcome(WIN.seats, [{"a": 19}, {"a": 18}]))
    totals.add(_Outcome(LOSS.seats, [{"a": 18}, {"a": 11, "b": 8}]))
    totals.add(_Outcome(WIN.seats, [{"a": 19}, {"a": 18}]))
    variant = totals.variant()
    assert [seat.share for seat in variant.seats] == pytest.approx([2 / 3, 1 / 3])
    assert (variant.parts["b"].points.mean, variant.parts["b"].winners_lead.mean) == pytest.approx((4 / 3, 8 / 3))
    assert (variant.turns.mean, variant.score.winners_lead.mean) == (2, 1)


def test_a_grid_gives_the_same_figures_on_any_number_of_jobs():
    command = ("balance", "--vary", "players=2,3", "--vary", "seasons=2,3", "--games", 10, "--seed", 1, "--json")
    one, two = (json.loads(output(*command, "--jobs", jobs)) for jobs in (1, 2))
    assert one == two
    assert [(each["players"], each["options"]["seasons"]) for each in one["variants"]] == [
        (players, seasons) for players in (2, 3) for seasons in "23"
    ]
    short, long = (each["turns"]["interval"] for each in one["variants"][:2])
    assert short[1] < long[0]


@pytest.mark.parametrize(
    ("axes", "message"),
    [
        (["seasons"], "KEY=VALUE"),
        (["Players=2,3"], "given twice"),
        (["seasons=2,99"], "with seasons=99"),
        ([f"{key}=1,2,3" for key in "abcdef"], "limit is 400"),
    ],
)
def test_a_bad_grid_is_refused_before_any_game(axes, message):
    with pytest.raises(ValueError, match=message):
        Study("greedy", "damask", {"players": 2}, read_grid(axes, {"players": 2}), games=1, seed=1)
