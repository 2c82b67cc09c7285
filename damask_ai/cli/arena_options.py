"""Options that the arena's commands share."""

from pathlib import Path
from typing import Annotated

import typer

Jobs = Annotated[int | None, typer.Option(min=1, help="Games at once. The default is one a core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler instead.")
]
Database = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Store every game in this SQLite file, or resume the run in it.")
]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the report as a web page too.")]
