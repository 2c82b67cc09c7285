"""New weights replace the old only if they are no worse in the arena."""

import random
import statistics
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import play_match
from damask_ai.arena.running.tally import MatchResult
from damask_ai.fastcore.state import State
from damask_ai.search.evaluation.weights import Weights, save_weights
from damask_ai.seeds import derive_seed
from damask_ai.training.recipe import Recipe
from damask_ai.training.tasks import Options, sample_options, start_of

GATE_BOT = "master:iterations=32"
SEED_BITS = 53
EVEN = 0.5


def gate(
    recipe: Recipe, state: State, weights: Weights, incumbent: Path, number: int, executor: Executor
) -> tuple[float, bool]:
    """The new weights' share of wins against the incumbent, and whether they pass."""
    # Under plain names, since a spec cannot hold every path.
    with tempfile.TemporaryDirectory() as folder:
        new, old = Path(folder, "new.npz"), Path(folder, "old.npz")
        save_weights(new, weights, recipe.game, state)
        old.write_bytes(incumbent.read_bytes())
        results = [
            play_match(
                f"{GATE_BOT},weights={new}",
                f"{GATE_BOT},weights={old}",
                games=games,
                seed=derive_seed(recipe.seed, f"gate {number} {place}") >> 64 - SEED_BITS,
                game=recipe.game,
                options=dict(options),
                executor=executor,
            )
            for place, (options, games) in enumerate(gate_matches(recipe))
        ]
    return verdict(results)


def gate_matches(recipe: Recipe) -> list[tuple[Options, int]]:
    """A match for each number of players in self-play: its commonest options there, and its part of the games."""
    rng = random.Random(derive_seed(recipe.seed, "gate mix"))
    by_seats = defaultdict[int, Counter[Options]](Counter)
    for _ in range(recipe.gate_games):
        options = sample_options(recipe, rng)
        by_seats[start_of(recipe.game, options).seat_count][options] += 1
    return [(counts.most_common(1)[0][0], counts.total()) for _, counts in sorted(by_seats.items())]


def verdict(results: list[MatchResult]) -> tuple[float, bool]:
    """The share is shifted so that a half is even for any number of players. If all games are solo, scores decide."""
    gains = [(result.share or 0.0) - result.even_share for result in results]
    gain = statistics.fmean(gains, [result.games for result in results])
    if [result.players for result in results] == [1]:
        return EVEN + gain, (results[0].score_lead or 0) >= 0
    return EVEN + gain, gain >= 0
