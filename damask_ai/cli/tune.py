from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Cluster, Database, Jobs
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, Seed, game_options, print_json
from damask_ai.games.registry import DEFAULT_GAME


def tune(
    bot: Annotated[str, typer.Argument(metavar="SPEC", help="The bot to start from, with its budget.")],
    key: Annotated[
        list[str], typer.Option(metavar="KEY=LOW:HIGH", help="A key to tune, such as c=0.02:2. Repeatable.")
    ],
    games: Annotated[int, typer.Option(min=1, help="Games to tune on, rounded up to whole steps.")] = 4000,
    batch: Annotated[int, typer.Option(min=1, help="Deals in a step, which are played at once.")] = 8,
    confirm: Annotated[int, typer.Option(min=1, help="Games of the confirming match against SPEC.")] = 1000,
    seed: Seed = None,
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Tune a bot's numeric keys by SPSA, and confirm the result on fresh deals."""
    from damask_ai.arena.reports.progress import metered
    from damask_ai.arena.reports.wording import match_lines
    from damask_ai.arena.running.executor import open_executor
    from damask_ai.arena.running.runner import chosen_seed
    from damask_ai.arena.running.store import open_store
    from damask_ai.arena.running.tuning import Tuning
    from damask_ai.games.wording import counted

    tuning = Tuning(bot, key, game, game_options(players, option), games, batch, confirm)
    with (
        open_executor(jobs, cluster) as executor,
        open_store(db, write=True) if db else nullcontext() as store,
        metered(tuning.games) as meter,
    ):
        result = tuning.run(chosen_seed(seed, store), executor, store, meter.watch)
    if as_json:
        print_json(asdict(result))
    else:
        print(f"Tuned in {counted(result.steps, 'step')} and {result.games} games, seed {result.seed}: {result.tuned}")
        print("\n".join(["", "The confirming match, on fresh deals:", *match_lines(result.confirmation)]))
