import csv
import json
import lzma
import shutil
from pathlib import Path

import pytest

from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import play_match
from damask_ai.bots.networks import solo_weights
from damask_ai.games.registry import find_game_type
from damask_ai.search.evaluation import weights
from damask_ai.training import recipe as recipes
from damask_ai.training.recipe import Recipe
from damask_ai.training.trainer import Trainer
from tests.command import complaint, output

SHIPPED = solo_weights(find_game_type("damask"), 1)
# The shortest game there is.
QUICK = {"players": "1", "seasons": "2", "spokes": "7", "passes": "1"}
QUICK_FLAGS = [f"--option={key}={value}" for key, value in QUICK.items()]


def quick_recipe(rounds, **changes):
    return Recipe("damask", rounds * recipes.GAMES_PER_ROUND, 1, QUICK, **{"gates": 1, "gate_games": 60} | changes)


def test_the_command_learns_weights_that_beat_untrained_ones(tmp_path, untrained_weights):
    out = tmp_path / "mine.npz"
    curve = json.loads(output("train", out, "--games", 8000, "--gates", 1, *QUICK_FLAGS, "--json"))["curve"]
    assert curve[-1]["mean_score"] > curve[0]["mean_score"] + 1
    with out.with_suffix(".curve.csv").open() as file:
        assert [int(row["games"]) for row in csv.DictReader(file)] == list(range(500, 8001, 500))
    bots = (f"master:iterations=8,weights={path}" for path in (out, untrained_weights))
    assert play_match(*bots, games=100, seed=1, options=QUICK, executor=Executor()).score_lead_interval[0] > 0


def test_an_interrupted_run_resumes_from_its_checkpoint(tmp_path):
    def interrupt(point):
        if point.games == 1500:
            raise KeyboardInterrupt

    out, recipe = tmp_path / "mine.npz", quick_recipe(4, gates=2)
    first = Trainer(recipe, out)
    with pytest.raises(KeyboardInterrupt):
        first.run(1, None, interrupt)
    second = Trainer(recipe, out)
    assert second.progress.curve[:2] == first.progress.curve[:2]
    second.run(1, None, lambda point: None)
    assert [point.games for point in second.progress.curve] == [500, 1000, 1500, 2000]
    with pytest.raises(ValueError, match=r"another run \(games was 2000, and is now 3000\)"):
        Trainer(quick_recipe(6, gates=2), out)


def test_weights_that_lose_the_gate_replace_nothing(tmp_path):
    out = shutil.copy(SHIPPED, tmp_path / "good.npz")
    trainer = Trainer(quick_recipe(1), out)
    trainer.run(1, None, lambda point: None)
    assert trainer.progress.curve[-1].promoted is False
    assert out.read_bytes() == SHIPPED.read_bytes()


def test_the_first_gate_is_against_the_starting_weights(tmp_path):
    trainer = Trainer(quick_recipe(1, start="shipped", rate=1), tmp_path / "mine.npz")
    trainer.run(1, None, lambda point: None)
    assert trainer.progress.curve[-1].promoted is False
    saved, shipped = (
        weights.weights_in(weights.read_arrays(path), path, "damask", trainer.state) for path in (trainer.out, SHIPPED)
    )
    assert weights.quantise(saved) == weights.quantise(shipped)


def test_a_checkpoint_of_the_first_release_resumes_with_its_own_method(tmp_path):
    """Commit 8a3226f wrote it after one round of two. That run began with weights of zero, so that it packs well."""
    packed = Path(__file__).with_name("first_release.checkpoint.npz.xz")
    (tmp_path / "first.checkpoint.npz").write_bytes(lzma.decompress(packed.read_bytes()))
    command = ("train", tmp_path / "first.npz", "--games=1000", "--gates=2", "--gate-games=2", "--jobs=1", *QUICK_FLAGS)
    assert "method was lookahead, and is now search" in complaint(*command, "--method=search")
    stored = json.loads(weights.read_arrays(tmp_path / "first.checkpoint.npz")["run"].item())["curve"]
    first, second = json.loads(output(*command, "--json"))["curve"]
    assert [list(first.values())] == stored
    assert second["games"] == 1000


def test_the_command_widens_a_network_and_trains_it_by_search(tmp_path):
    out, changes = tmp_path / "wide.npz", {"method": recipes.Method.SEARCH, "width": [288, 48, 96]}
    command = ("train", out, "--start=shipped", "--games=500", "--gate-games=2", "--jobs=1", "--json", *QUICK_FLAGS)
    assert "a layer cannot shrink, and those of shipped are [256, 32, 64]" in complaint(*command, "--width", 96, 32, 64)
    assert "the value layer has 130 units" in complaint(*command, "--width", 130, 32, 32)
    output(*command, "--method=search", "--width", 288, 48, 96)
    assert weights.sizes_of(weights.read_arrays(out.with_suffix(".checkpoint.npz"))) == (288, 48, 96)
    resumed = Trainer(quick_recipe(1, start="shipped", rate=0.0003, gates=4, gate_games=2, **changes), out)
    assert len(resumed.progress.curve) == 1


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    out = shutil.copy(SHIPPED, tmp_path / "good.npz")
    with pytest.raises(ValueError, match="pickle"):
        weights.write_arrays(out, weights.read_arrays(out) | {"last": [object()]})
    assert out.read_bytes() == SHIPPED.read_bytes()
    assert list(tmp_path.iterdir()) == [out]


def test_a_file_that_is_not_weights_is_never_replaced(tmp_path):
    (tmp_path / "notes.npz").write_text("mine")
    assert "notes.npz: it is cut short, damaged or not" in complaint("train", tmp_path / "notes.npz")
    assert (tmp_path / "notes.npz").read_text() == "mine"


def test_trains_on_a_cluster_from_the_shipped_weights(tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        trainer = Trainer(quick_recipe(1, start="shipped"), tmp_path / "mine.npz")
        trainer.run(None, cluster.scheduler_address, lambda point: None)
    assert trainer.progress.curve[0].mean_score > 4
    assert (tmp_path / "mine.npz").exists()


def test_a_finished_run_whose_weights_were_moved_says_so(tmp_path):
    out, recipe = tmp_path / "mine.npz", quick_recipe(1)
    Trainer(recipe, out).run(1, None, lambda point: None)
    out.rename(tmp_path / "moved.npz")
    with pytest.raises(ValueError, match=r"mine\.npz is missing"):
        Trainer(recipe, out)


def test_every_file_is_tried_before_the_games(tmp_path):
    (tmp_path / "mine.curve.csv").mkdir()
    with pytest.raises(ValueError, match=r"mine\.curve\.csv: it is not a regular file"):
        Trainer(quick_recipe(1), tmp_path / "mine.npz")
