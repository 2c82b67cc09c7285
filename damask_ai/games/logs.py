"""Logs that other programs have saved as JSON. Each game converts those that it knows to a game file."""

import json
import re

from damask_ai.errors import PositionError
from damask_ai.games.gamefile import check_size
from damask_ai.games.registry import find_game_type, game_names

_START = re.compile(r"[\s\ufeff]*+(?=\{)")


def as_game_file(text: str) -> str:
    """Text that is not JSON stays as it is. No key of a game file starts with a brace."""
    if not (start := _START.match(text)):
        return text
    check_size(text)
    try:
        # Blank lines stay, so that a fault's line is the file's own.
        log = json.loads("\n" * start[0].count("\n") + text[start.end() :].rstrip("\x1a").rstrip())
    except (ValueError, RecursionError) as reason:
        raise PositionError(f"the log is not valid JSON, so it may be damaged or cut short: {reason}") from None
    for name in game_names():
        if (converted := find_game_type(name).convert_log(log)) is not None:
            return converted
    raise PositionError("this is JSON, but neither a game file nor a saved log with the moves of a game that is known")
