"""New weights replace the old only if they are no worse in the arena."""

import tempfile
from pathlib import Path

from damask_ai.arena.running.executor import Executor
from damask_ai.arena.running.match import play_match
from damask_ai.fastcore.state import State
from damask_ai.search.evaluation.weights import Weights, save_weights
from damask_ai.seeds import derive_seed
from damask_ai.training.recipe import Recipe

GATE_BOT = "master:iterations=32"
SEED_BITS = 53


def gate(
    recipe: Recipe, state: State, weights: Weights, incumbent: Path, number: int, executor: Executor
) -> tuple[float, bool]:
    """The new weights' share of wins against the incumbent, and whether they pass. Alone, the score decides."""
    # Under plain names, since a spec cannot hold every path.
    with tempfile.TemporaryDirectory() as folder:
        new, old = Path(folder, "new.npz"), Path(folder, "old.npz")
        save_weights(new, weights, recipe.game, state)
        old.write_bytes(incumbent.read_bytes())
        result = play_match(
            f"{GATE_BOT},weights={new}",
            f"{GATE_BOT},weights={old}",
            games=recipe.gate_games,
            seed=derive_seed(recipe.seed, f"gate {number}") >> 64 - SEED_BITS,
            game=recipe.game,
            options=recipe.options,
            executor=executor,
        )
    share = result.share or 0.0
    return share, (result.score_lead or 0) >= 0 if result.players == 1 else share >= result.even_share
