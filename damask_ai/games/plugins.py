"""Games from other packages. One that cannot be used is reported once, and left out."""

import functools
import logging
from importlib.metadata import EntryPoint, entry_points

from damask_ai.fastcore.probes import missing_functions
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import tidy

ENTRY_POINTS = "damask_ai.games"

_log = logging.getLogger(__name__)


@functools.cache
def installed_games(taken: tuple[str, ...]) -> tuple[dict[str, GameType], dict[str, str]]:
    """The games that load, and what is wrong with each of the others, by name. `taken` names may not be used."""
    games: dict[str, GameType] = {}
    faults: dict[str, str] = {}
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: (each.name, each.value)):
        try:
            if point.name in taken or point.name in games:
                raise ValueError("another game has that name")
            games[point.name] = _load(point)
        except (Exception, SystemExit) as fault:
            package = point.dist.name if point.dist else point.module
            cause = fault if type(fault) is ValueError else f"{type(fault).__name__}: {fault}"
            faults[point.name] = f"the game {point.name} from the package {package} was skipped: {cause}"
            _log.warning("%s", faults[point.name])
    return games, faults


def _load(point: EntryPoint) -> GameType:
    game = point.load()
    if not isinstance(game, GameType):
        raise ValueError(f"{point.value} is not an instance of damask_ai.plugin.GameType")
    if missing := [name for name in ("name", "title", "summary", "options") if not hasattr(game, name)]:
        raise ValueError(f"it has no {', '.join(missing)}")
    if not game.name == point.name == tidy(point.name):
        raise ValueError(f"it calls itself {game.name!r}; that and its entry point need one name, in lower case")
    # Making a state checks the version of game.pxd, before anything else in the compiled rules is read.
    if missing := missing_functions(game.read_position([])):
        raise ValueError(f"its Rules have no {', '.join(missing)}")
    return game
