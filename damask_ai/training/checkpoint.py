"""A run's progress on disk: the checkpoint that it resumes from, and its learning curve."""

import csv
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from damask_ai.fastcore.state import State
from damask_ai.search.evaluation.weights import label, read_arrays, weights_in, write_arrays
from damask_ai.training.learner import Learner
from damask_ai.training.recipe import Method, Recipe

FIRST_RECIPE = {"method": Method.LOOKAHEAD, "width": None}
"""What a checkpoint means by the keys that the first release did not write."""


class Point(NamedTuple):
    """One round on the learning curve."""

    games: int
    seconds: float
    mean_score: float
    score_error: float
    """In points, as is `policy_regret`."""
    policy_regret: float
    gate_share: float | None = None
    promoted: bool | None = None


@dataclass
class Progress:
    learner: Learner
    curve: list[Point] = field(default_factory=list)


def checkpoint_path(out: Path) -> Path:
    return out.with_suffix(".checkpoint.npz")


def curve_path(out: Path) -> Path:
    return out.with_suffix(".curve.csv")


def save(out: Path, recipe: Recipe, state: State, progress: Progress) -> None:
    run = np.array(json.dumps({"recipe": asdict(recipe), "curve": progress.curve}).encode())
    moments = {f"{name}.moments": array for name, array in progress.learner.moments.items()}
    weights = progress.learner.weights
    write_arrays(checkpoint_path(out), {**label(recipe.game, state, weights), **weights, **moments, "run": run})
    with curve_path(out).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([Point._fields, *progress.curve])


def resume(out: Path, recipe: Recipe, state: State) -> Progress | None:
    path = checkpoint_path(out)
    if not path.exists():
        return None
    arrays = read_arrays(path)
    weights = weights_in(arrays, path, recipe.game, state)
    try:
        run = json.loads(arrays["run"].item())
        moments = {name: arrays[f"{name}.moments"].reshape(2, array.size) for name, array in weights.items()}
        stored, curve = FIRST_RECIPE | run["recipe"], [Point(*point) for point in run["curve"]]
    except (KeyError, TypeError, ValueError):
        raise ValueError(f"{path}: it holds weights, but is not a checkpoint of a training run") from None
    changes = [
        f"{key} was {stored.get(key)}, and is now {value}"
        for key, value in asdict(recipe).items()
        if stored.get(key) != value
    ]
    if changes:
        raise ValueError(f"{path} belongs to another run ({'; '.join(changes)}); delete it, or choose another file")
    return Progress(Learner(weights, moments), curve)
