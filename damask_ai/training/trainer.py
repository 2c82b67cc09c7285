"""The training loop: play, learn, gate and save."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from damask_ai.arena.running.executor import Executor, PoolExecutor, open_executor
from damask_ai.bots.networks import solo_weights
from damask_ai.games.loading import start_history
from damask_ai.limits import CORES
from damask_ai.outputs import check_writable
from damask_ai.search.evaluation.network import Sizes, feature_version, layout, point_scale
from damask_ai.search.evaluation.weights import Weights, quantise, read_arrays, save_weights, sizes_of, weights_in
from damask_ai.seeds import derive_seed
from damask_ai.training import checkpoint, tasks
from damask_ai.training.checkpoint import Point, Progress
from damask_ai.training.gate import gate
from damask_ai.training.learner import Learner, random_weights, widened
from damask_ai.training.recipe import GAMES_PER_ROUND, TASKS_PER_ROUND, Recipe
from damask_ai.training.replay import ReplayWindow

CHECKPOINT_SECONDS = 20
SHIPPED = "shipped"


class Trainer:
    """Trains the weights in `out`, or carries on from the checkpoint beside it."""

    def __init__(self, recipe: Recipe, out: Path) -> None:
        history = start_history(recipe.game, recipe.options)
        self.recipe, self.out, self.state = recipe, out, history.state
        if not feature_version(self.state):
            raise ValueError(f"{history.game_type.title} has no features to learn from")
        if out.exists():
            self._read(out)  # Only weights for this game may be replaced.
        self._shipped = solo_weights(history.game_type, self.state.seat_count) or history.game_type.weights
        self._replay = ReplayWindow(recipe.method)
        self.progress = checkpoint.resume(out, recipe, self.state) or Progress(Learner(self._first_weights()))
        self._check_files()

    def _check_files(self) -> None:
        curve, kept = self.progress.curve, checkpoint.checkpoint_path(self.out)
        is_finished = len(curve) >= self.recipe.rounds
        # With a start, a run would put those weights in the place of the better ones that are gone.
        if not self.out.exists() and (is_finished or (self.recipe.start and any(point.promoted for point in curve))):
            raise ValueError(
                f"{self.out} is missing, but {kept} is of a run that saved its weights there; "
                "move the file back, or delete the checkpoint to train afresh"
            )
        if not is_finished:
            for path in self.out, kept, checkpoint.curve_path(self.out):
                check_writable(path)

    def run(self, jobs: int | None, cluster: str | None, watch: Callable[[Point], None]) -> None:
        if self.recipe.start is not None and not self.out.exists():
            # The starting weights are the best so far, and so the first gate must beat them.
            save_weights(self.out, self._read_start(self.recipe.start), self.recipe.game, self.state)
        curve, saved = self.progress.curve, time.monotonic()
        started = saved - (curve[-1].seconds if curve else 0)
        with _players(jobs, cluster) as players, closing(players.map(tasks.play, self._tasks())) as batches:
            while len(curve) < self.recipe.rounds:
                point = self._learn(list(itertools.islice(batches, TASKS_PER_ROUND)))
                if is_gate := self.recipe.is_gate(len(curve) + 1):
                    point = self._gate(point, jobs)
                curve.append(point._replace(seconds=round(time.monotonic() - started, 1)))
                if is_gate or time.monotonic() - saved > CHECKPOINT_SECONDS:
                    checkpoint.save(self.out, self.recipe, self.state, self.progress)
                    saved = time.monotonic()
                watch(curve[-1])

    def _read(self, path: Path) -> Weights:
        return weights_in(read_arrays(path), path, self.recipe.game, self.state)

    def _read_start(self, start: str) -> Weights:
        return self._read(self._shipped if start == SHIPPED else Path(start))

    def _first_weights(self) -> Weights:
        start, width = self.recipe.start, self.recipe.width
        weights = None if start is None else self._read_start(start)
        sizes = sizes_of(weights) if weights and not width else Sizes(*width or ())
        fresh = random_weights(layout(self.state, sizes, grown=True), self.recipe.seed)
        if weights is None:
            return fresh
        if any(new < old for new, old in zip(sizes, sizes_of(weights), strict=True)):
            raise ValueError(f"width: a layer cannot shrink, and those of {start} are {list(sizes_of(weights))}")
        return widened(weights, fresh)

    def _tasks(self) -> Iterator[tasks.Task]:
        """A task is made only when a worker will soon be free, with the weights of that moment."""
        for done in range(len(self.progress.curve), self.recipe.rounds):
            arrays = quantise(self.progress.learner.weights)
            for part in range(TASKS_PER_ROUND):
                yield tasks.Task(self.recipe, done * TASKS_PER_ROUND + part, arrays)

    def _learn(self, batches: list[tasks.Batch]) -> Point:
        done = len(self.progress.curve)
        self._replay.add(batches)
        losses = self.progress.learner.learn(
            self._replay.values(),
            self._replay.policies(),
            self.recipe.rate_at(done),
            np.random.default_rng(derive_seed(self.recipe.seed, f"round {done}")),
        )
        score = statistics.fmean(score for batch in batches for score in batch.scores)
        error, regret = (round(loss * point_scale(self.state), 4) for loss in losses)
        return Point((done + 1) * GAMES_PER_ROUND, 0, round(score, 2), error, regret)

    def _gate(self, point: Point, jobs: int | None) -> Point:
        weights, share, passed = self.progress.learner.weights, None, True
        if self.out.exists():
            # On this machine, where the files are.
            with open_executor(jobs) as executor:
                share, passed = gate(self.recipe, self.state, weights, self.out, point.games, executor)
        if passed:
            save_weights(self.out, weights, self.recipe.game, self.state)
        return point._replace(gate_share=share, promoted=passed)


@contextmanager
def _players(jobs: int | None, cluster: str | None) -> Iterator[Executor]:
    if cluster is not None:
        with open_executor(jobs, cluster) as executor:
            yield executor
        return
    # Self-play holds no GIL, and threads need not pickle its samples.
    with ThreadPoolExecutor(jobs or CORES) as pool:
        yield PoolExecutor(pool, lambda: jobs or CORES)
