from dataclasses import asdict
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Cluster, Jobs
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, Seed, counting, game_options, print_json
from damask_ai.games.registry import DEFAULT_GAME


def balance(
    bot: Annotated[str, typer.Option(metavar="SPEC", help="The bot in every seat.")] = "greedy",
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="Games for each combination of options.")] = 1000,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B", help="An option and its values to compare, such as players=2,3. Repeatable."),
    ] = None,
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Measure a game's seat advantage, length and parts of the score, over a grid of options."""
    from damask_ai.arena.reports.balance import balance_text
    from damask_ai.arena.running.balance import Study, read_grid
    from damask_ai.arena.running.executor import open_executor
    from damask_ai.arena.running.runner import chosen_seed

    options = game_options(players, option)
    grid = read_grid(vary or [], options)
    study = Study(bot, game, options, grid, games, chosen_seed(seed, None))

    def show() -> None:
        if as_json:
            print_json(asdict(study.result()))
        else:
            print(balance_text(study.result()))

    try:
        with open_executor(jobs, cluster) as executor, counting(games * len(grid), "games") as advance:
            study.run(executor, advance)
    except KeyboardInterrupt:
        show()
        raise
    show()
