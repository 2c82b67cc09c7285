from contextlib import nullcontext
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from damask_ai.cli.arena_options import Cluster, Database, Jobs
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, Seed, game_options, print_json
from damask_ai.games.registry import DEFAULT_GAME

if TYPE_CHECKING:
    from damask_ai.arena.running.tally import Tally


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
    from damask_ai.arena.running.tally import Tally
    from damask_ai.arena.running.tuning import Tuning
    from damask_ai.games.wording import counted

    tuning = Tuning(bot, key, game, game_options(players, option), games, batch, confirm)
    latest: tuple[Tally, int, str | None] | None = None

    def watch(tally: Tally, was_stored: bool, done_before: int = 0, label: str | None = None) -> None:
        nonlocal latest
        latest = tally, done_before, label
        meter.watch(tally, was_stored, done_before, label)

    try:
        with (
            open_executor(jobs, cluster) as executor,
            open_store(db, write=True) if db else nullcontext() as store,
            metered(tuning.games) as meter,
        ):
            result = tuning.run(chosen_seed(seed, store), executor, store, watch)
    except KeyboardInterrupt:
        if latest:
            _show_unfinished(*latest, as_json)
        raise
    if as_json:
        print_json(asdict(result))
    else:
        print(f"Tuned in {counted(result.steps, 'step')} and {result.games} games, seed {result.seed}: {result.tuned}")
        print("\n".join(["", "The confirming match, on fresh deals:", *match_lines(result.confirmation)]))


def _show_unfinished(tally: "Tally", done_before: int, label: str | None, as_json: bool) -> None:
    """A step's label gives the values so far, and the confirming match has none."""
    from damask_ai.arena.reports.wording import match_lines
    from damask_ai.arena.running.tally import MatchTally

    assert isinstance(tally, MatchTally)
    games, match = (done_before + tally.games, None) if label else (done_before, tally.result())
    if as_json:
        print_json({"games": games, "progress": label, "confirmation": match and asdict(match)})
    elif match:
        print("\n".join([f"Tuned in {games} games. The confirming match so far:", *match_lines(match)]))
    else:
        print(f"Stopped after {games} games of tuning, {label}.")
