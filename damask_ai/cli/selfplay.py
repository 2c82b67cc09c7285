from pathlib import Path
from typing import Annotated

import typer

from damask_ai.cli.arena_options import Jobs
from damask_ai.cli.common import AsJson, GameName, GameOptions, Players, counting, game_options, print_json
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.limits import MAX_SEED


def selfplay(
    out: Annotated[Path, typer.Argument(metavar="FILE", help="Where the arrays go, such as games.npz.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="Games to play.")] = 100,
    bot: Annotated[str, typer.Option(metavar="SPEC", help="The bot in every seat.")] = "master:iterations=1000",
    game: GameName = DEFAULT_GAME,
    players: Players = None,
    option: GameOptions = None,
    compact: Annotated[bool, typer.Option("--compact", help="Write the compact observations.")] = False,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, help="For the deals and the bot.")] = 1,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Write a bot's games against itself as observations, visit counts and outcomes."""
    from damask_ai.adapters.encoding import Encoding
    from damask_ai.bots.catalogue import parse_spec
    from damask_ai.games.loading import start_history
    from damask_ai.training.dataset import Source, write_dataset

    spec = parse_spec(bot)
    if "clock" in spec.given:
        raise ValueError("--bot: self-play keeps no clock; give iterations or time")
    start = start_history(game, game_options(players, option))
    source = Source(Encoding(start.game_type, start.state, compact), str(spec), seed)
    with counting(games, "games") as advance:
        rows = write_dataset(out, source, games, jobs, advance)
    if as_json:
        print_json({"file": str(out), "games": games, "rows": rows})
    else:
        print(f"{out}: {rows:,} rows from {games:,} {'game' if games == 1 else 'games'}")
