import os
from pathlib import Path
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Cluster, Jobs
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, game_options, print_json
from damask_ai.games.registry import DEFAULT_GAME, find_game_type
from damask_ai.limits import MAX_SEED
from damask_ai.training.recipe import Method, Recipe


def train(
    out: Annotated[Path, typer.Argument(metavar="FILE", help="Where the weights go, such as mine.npz.")],
    games: Annotated[int, typer.Option(min=1, help="Games of self-play, rounded up to a multiple of 500.")] = 100_000,
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    start: Annotated[
        str | None, typer.Option(metavar="FILE", help="Weights to carry on from; `shipped` means the game's own.")
    ] = None,
    rate: Annotated[
        float | None, typer.Option(min=1e-7, max=1, help="The first learning rate: 0.002, or 0.0003 with --start.")
    ] = None,
    gates: Annotated[int, typer.Option(min=1, help="How often the new weights play those in FILE for its place.")] = 4,
    gate_games: Annotated[int, typer.Option(min=2, help="Games in each such match.")] = 1000,
    method: Annotated[
        Method, typer.Option(help="Self-play looks one action ahead, or makes a short search.")
    ] = Method.LOOKAHEAD,
    width: Annotated[
        tuple[int, int, int] | None,
        typer.Option(metavar="VALUE DENSE POLICY", help="The units in each layer: 128 32 32, or those of --start."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, help="For the deals and the first weights.")] = 1,
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Learn weights by self-play. The same command resumes an interrupted run."""
    # The matrices are small, and the cores are busy with self-play.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from damask_ai.training.display import show_curve, watching
    from damask_ai.training.trainer import Trainer

    options = {key: str(value) for key, value in game_options(players, option).items()}
    rate = rate or (0.0003 if start else 0.002)
    sizes = list(width) if width else None
    recipe = Recipe(find_game_type(game).name, games, seed, options, start, rate, gates, gate_games, method, sizes)
    trainer = Trainer(recipe, out)
    with watching(trainer.recipe, len(trainer.progress.curve)) as watch:
        trainer.run(jobs, cluster, watch)
    if as_json:
        print_json({"weights": str(out), "curve": [point._asdict() for point in trainer.progress.curve]})
    else:
        show_curve(trainer.progress.curve, out)
