import os
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from damask_ai.bot import Bot, Suggestion, suggest_with_tree
from damask_ai.bots.tree_reader import DEFAULT_DEPTH, MAX_DEPTH
from damask_ai.cli.common import AsJson, BotSpec, GameFile, Seed, blaming, open_game, print_json

if TYPE_CHECKING:
    from damask_ai.client import RemoteBot


def suggest(
    file: GameFile,
    bot: BotSpec = None,
    seed: Seed = None,
    top: Annotated[int, typer.Option(min=1, help="How many plans to give.")] = 3,
    server: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT",
            help="Ask a server instead, with the token in DAMASK_AI_TOKEN if that is set. For TLS, tls://HOST:PORT.",
        ),
    ] = None,
    as_json: AsJson = False,
    tree: Annotated[bool, typer.Option("--tree", help="Also show the tree of the search for the bot's move.")] = False,
    depth: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_DEPTH, help=f"How many levels of the tree to show; {DEFAULT_DEPTH} by default."),
    ] = None,
) -> None:
    """Rank the best plans for the seat to move."""
    if tree and server is not None:
        raise ValueError("--tree: a server does not send its tree, so leave out --server")
    if depth and not tree:
        raise ValueError("--depth: it is the depth of the tree, so add --tree")
    adviser, game = Bot(bot, seed) if server is None else _remote_bot(server, bot, seed), open_game(file)
    with blaming(file):
        if tree and isinstance(adviser, Bot):
            suggestions, searched = suggest_with_tree(adviser, game, top, depth or DEFAULT_DEPTH)
        else:
            suggestions, searched = adviser.suggest(game, top), None
    if as_json:
        plans = [asdict(each) | {"actions": [str(action) for action in each.actions]} for each in suggestions]
        print_json({"seat": game.to_move, "suggestions": plans} | ({"tree": searched.to_dict()} if searched else {}))
    else:
        print("\n\n".join(paragraph(rank, each) for rank, each in enumerate(suggestions, 1)))
        if searched:
            print(f"\n{searched}")


def _remote_bot(server: str, spec: str | None, seed: int | None) -> "RemoteBot":
    from damask_ai.client import Client

    address, token = server.removeprefix("tls://"), os.environ.get("DAMASK_AI_TOKEN") or None
    return Client(address, token=token, tls=address != server).bot(spec, seed)


def paragraph(rank: int, plan: Suggestion) -> str:
    figures = f"wins {plan.win_chance:.0%} (standard error {plan.uncertainty:.1%}), score {plan.score:.1f}"
    return "\n   ".join(
        [
            f"{rank}. {plan.words}",
            ", ".join(map(str, plan.actions)),
            f"{figures}, lead {plan.lead:+.1f}, {plan.visits:,} visits",
            *([f"why: {'; '.join(plan.reasons)}"] if plan.reasons else []),
            *(["too close to tell from plan 1"] if plan.close_to_best else []),
        ]
    )
