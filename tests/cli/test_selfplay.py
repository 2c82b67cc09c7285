import numpy as np
import pytest

from damask_ai.adapters.encoding import Encoding
from damask_ai.games.loading import start_history
from damask_ai.games.registry import game_names
from damask_ai.training.dataset import Source, play_game, write_dataset
from tests.command import complaint, output


def source(name, bot="ismcts:iterations=20", compact=True):
    start = start_history(name, {})
    return Source(Encoding(start.game_type, start.state, compact), bot, 1)


@pytest.mark.parametrize("name", game_names())
def test_rows_hold_legal_visits_and_each_seats_outcome(name):
    arrays = play_game(source(name), 0)
    rows, seats = np.arange(len(arrays["actions"])), arrays["seats"] - 1
    assert arrays["visits"][rows, arrays["actions"]].all()
    assert not arrays["visits"][~arrays["action_masks"]].any()
    assert 20 in arrays["visits"].sum(axis=1)
    assert (arrays["observations"][rows, seats] == 1).all()
    assert (arrays["scores"][rows, seats] == arrays["scores"].max())[arrays["outcomes"] > 0].all()
    assert (arrays["outcomes"] < 0)[arrays["scores"][rows, seats] < arrays["scores"].max()].all()


def test_a_bot_that_does_not_search_gives_its_action_one_visit():
    arrays = play_game(source("shamash", "greedy"), 0)
    assert (arrays["visits"] == np.eye(arrays["visits"].shape[1])[arrays["actions"]]).all()


def test_the_file_is_the_same_whatever_the_jobs_and_needs_no_pickle(tmp_path):
    def written(jobs, seed):
        path = tmp_path / f"{jobs}-{seed}.npz"
        output("selfplay", path, "--game", "shamash", "--games", 5, "--bot", "club", "--jobs", jobs, "--seed", seed)
        return path.read_bytes()

    assert written(1, 1) == written(2, 1) != written(1, 2)
    with np.load(tmp_path / "2-1.npz", allow_pickle=False) as file:
        arrays = dict(file)
    assert [arrays[name].item() for name in ("format", "game", "bot", "compact")] == [1, "shamash", "club", False]
    third = play_game(source("shamash", "club", compact=False), 2)
    assert all(np.array_equal(arrays[name][arrays["games"] == 3], array) for name, array in third.items())
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(("name", "message"), [("absent/out.npz", "cannot be written to"), (".", "not a regular file")])
def test_an_unwritable_path_is_found_before_the_work(tmp_path, name, message):
    assert message in complaint("selfplay", tmp_path / name, "--bot", "master:time=1000", timeout=30)


def test_an_interrupted_run_leaves_the_old_file_and_nothing_else(tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    path = tmp_path / "out.npz"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_dataset(path, source("shamash"), 3, 1, interrupt)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_the_oracle_is_refused(tmp_path):
    assert "bot oracle: a row holds only" in complaint("selfplay", tmp_path / "out.npz", "--bot", "oracle")
