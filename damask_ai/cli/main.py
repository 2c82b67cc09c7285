"""The entry point."""

import os
import sys
from typing import Annotated

import typer

from damask_ai.cli import (
    balance,
    bench,
    export,
    match,
    new,
    play,
    report,
    review,
    selfplay,
    serve,
    show,
    suggest,
    suite,
    tournament,
    train,
    tune,
)
from damask_ai.cli.streams import escape_what_cannot_be_encoded

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (
    serve.serve,
    new.new,
    show.show,
    suggest.suggest,
    play.play,
    review.review,
    match.match,
    tournament.tournament,
    tune.tune,
    report.report,
    export.export,
    balance.balance,
    suite.suite,
    train.train,
    selfplay.selfplay,
    bench.bench,
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"damask-ai {version('damask-ai')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """An unofficial opponent and hint engine for the board game Damask."""


def main() -> None:
    """A `ValueError` or an `OSError` from any command is bad input: one message, and exit code 2."""
    escape_what_cannot_be_encoded()
    try:
        app(prog_name="damask-ai")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        names_a_file = isinstance(error, OSError) and error.filename and error.strerror
        message = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and names_a_file else error
        print(f"damask-ai: {message}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
