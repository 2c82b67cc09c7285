"""Self-play in pieces that can go to a thread or to another machine."""

import functools
import random
from typing import NamedTuple

from damask_ai.bots.algorithms import LEARNED_EXPLORATION
from damask_ai.fastcore.state import State
from damask_ai.games.loading import start_history
from damask_ai.games.registry import find_game_type
from damask_ai.games.tuning import tuning_of
from damask_ai.search.evaluation.network import Network
from damask_ai.seeds import derive_seed
from damask_ai.training.learner import Samples
from damask_ai.training.recipe import GAMES_PER_TASK, TASKS_PER_ROUND, Method, Recipe
from damask_ai.training.selfplay import self_play

Options = tuple[tuple[str, object], ...]


class Task(NamedTuple):
    recipe: Recipe
    number: int
    arrays: dict[str, bytes]


class Batch(NamedTuple):
    values: Samples
    policies: Samples
    scores: list[float]


def play(task: Task) -> Batch:
    recipe = task.recipe
    # The arena's deals come from another purpose, so no test deal is a training deal.
    seed = derive_seed(recipe.seed, f"self-play {task.number}")
    rng = random.Random(seed)
    starts = [start_of(recipe.game, sample_options(recipe, rng)) for _ in range(GAMES_PER_TASK)]
    trace = recipe.trace_at(task.number // TASKS_PER_ROUND)
    return Batch(*self_play(Network(starts[0], task.arrays), starts, seed, trace, _exploration(recipe)))


def sample_options(recipe: Recipe, rng: random.Random) -> Options:
    return tuple((find_game_type(recipe.game).training_options(rng) | recipe.options).items())


def _exploration(recipe: Recipe) -> float | None:
    if recipe.method != Method.SEARCH:
        return None
    return tuning_of(find_game_type(recipe.game)).learned_exploration or LEARNED_EXPLORATION


@functools.lru_cache(maxsize=4096)
def start_of(game: str, options: Options) -> State:
    return start_history(game, dict(options)).state
