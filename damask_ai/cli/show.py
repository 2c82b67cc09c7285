from typing import Annotated

import typer

from damask_ai.cli.common import AsJson, GameFile, open_game, print_json
from damask_ai.cli.streams import print_as_file


def show(
    file: GameFile,
    viewer: Annotated[int | None, typer.Option(metavar="SEAT", help="Show only what this seat knows.")] = None,
    actions: Annotated[bool, typer.Option("--actions", help="List the legal actions too.")] = False,
    svg: Annotated[bool, typer.Option("--svg", help="Print an SVG picture.")] = False,
    as_json: AsJson = False,
    snapshot: Annotated[
        bool, typer.Option("--snapshot", help="Print the position as a game file with no moves.")
    ] = False,
) -> None:
    """Draw the position that a game file leads to."""
    if svg and (actions or as_json):
        raise ValueError("--svg prints only the picture, so it does not go with --actions or --json")
    if snapshot and (svg or actions or as_json):
        raise ValueError("--snapshot prints only a game file, so it does not go with --svg, --actions or --json")
    game = open_game(file)
    if viewer is not None:
        game = game.view(viewer)
    legal = [str(action) for action in game.legal_actions()]
    if svg or snapshot:
        print_as_file()
        print(f"{game._repr_svg_()}\n" if svg else game.snapshot(), end="")
    elif as_json:
        standing = {"to_move": game.to_move, "scores": game.scores, "winners": game.winners}
        tags = {"names": game.names, "result": game.result._asdict() if game.result else None}
        print_json({"position": game.position(), **standing, "legal_actions": legal, **tags})
    else:
        print("\n".join([str(game), *(["", *legal] if actions and legal else [])]))
