import json
import random
import re

import pytest

from damask_ai.arena.running.tuning import Range, Tuning
from damask_ai.arena.statistics import spsa
from tests.arena.runs import SHORT_FLAGS, execute, rows, stored, timeless
from tests.command import complaint, output


@pytest.mark.parametrize("seed", range(5))
def test_spsa_finds_a_peak_through_the_noise_of_games(seed):
    rng, peak = random.Random(seed), [0.3, 0.65]

    def elo(point):
        return -400 * sum((value - best) ** 2 for value, best in zip(point, peak, strict=True))

    def duel(one, other):
        chance = 1 / (1 + 10 ** ((elo(other) - elo(one)) / 400))
        return sum(rng.random() < chance for _ in range(16)) / 8 - 1

    assert elo([0.9, 0.1]) < -250
    assert elo(spsa.maximise([0.9, 0.1], 250, duel, rng)) > -5


def test_a_range_is_logarithmic_above_zero_and_keeps_whole_numbers():
    assert Range("c", 0.01, 1, False).value(0.5) == 0.1
    assert Range("c", 0, 1, False).value(0.5) == 0.5
    assert Range("iterations", 10, 100, True).value(0.5) == 32
    assert Range("c", 0.01, 1, False).place(0.1) == pytest.approx(0.5)


def test_tuning_improves_a_bot_confirms_it_on_fresh_deals_and_resumes(tmp_path):
    db = tmp_path / "tuning.db"
    tune = ("tune", "flat:iterations=3", "--key", "iterations=2:100", "--games", 160, "--batch", 4, "--confirm", 60)
    tune += (*SHORT_FLAGS, "--db", db, "--json")
    result = json.loads(output(*tune, "--seed", 1))
    assert result["tuned"] == f"flat:iterations={result['values']['iterations']}"
    assert result["values"]["iterations"] > 10
    assert result["confirmation"]["interval"][0] > 0.5
    assert rows(db, "SELECT count(*), count(DISTINCT seed) FROM games") == [(220, 110)]

    whole = stored(db)
    execute(db, "DELETE FROM seats WHERE game > 101; DELETE FROM games WHERE number > 101")
    assert timeless(json.loads(output(*tune, "--jobs", 1))) == timeless(result)
    assert stored(db) == whole
    assert "tuning seed was 1 and is now 2." in complaint(*tune, "--seed", 2)


@pytest.mark.parametrize(
    ("bot", "keys", "expected"),
    [
        ("ismcts", ["cc=0:1"], "unknown numeric key 'cc'"),
        ("ismcts", ["c=1"], "KEY=LOW:HIGH"),
        ("ismcts", ["c=1:0.5"], "LOW must be below HIGH"),
        ("ismcts", ["c=0:1000"], "from 0 to 100"),
        ("ismcts", ["c=0:1", "c=1:2"], "given twice"),
        ("module:Class", ["c=0:1"], "No module named"),
        ("program:command=bot", ["c=0:1"], "only a built-in bot or a Python class"),
    ],
)
def test_bad_keys_are_named(bot, keys, expected):
    with pytest.raises(ValueError, match=re.escape(expected)):
        Tuning(bot, keys, "damask", {}, 10, 1, 10)
