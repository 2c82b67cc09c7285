"""Reads a tournament's TOML file."""

import itertools
import math
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, Final, TypeVar

from damask_ai.arena.running.entrants import Entrant, read_entrant, with_keys
from damask_ai.arena.running.runner import checked_setup, default_anchor
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.settings import MOVE_TIMEOUT, Mode, Settings
from damask_ai.errors import quote, unknown
from damask_ai.games.gamefile import read_stream, tidy, tidy_key
from damask_ai.games.registry import DEFAULT_GAME
from damask_ai.limits import MAX_SEED

Value = TypeVar("Value")

FORMAT: Final = 1
GAMES: Final = 100
MAX_ENTRANTS: Final = 400
LONGEST_NAME: Final = 200
MODES: Final[tuple[Mode, ...]] = ("round-robin", "gauntlet", "swiss", "knockout")
KEYS: Final = (
    *("format", "mode", "game", "players", "options", "games", "seed", "anchor", "move-timeout", "pair-outside"),
    *("clock", "rounds", "max-games", "entrants"),
)
_TYPE_NAMES: Final = {
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}


def read_tournament(text: str, folder: Path, **overrides: object) -> tuple[Settings, int | None]:
    """The settings, with a seed of 0, and the file's seed if it has one. An override of None changes nothing."""
    table = _tidied(_parse(text)) | {key: value for key, value in overrides.items() if value is not None}
    for key in table:
        if key not in KEYS:
            raise ValueError(unknown("key", key, KEYS))
    if (version := _value(table, "format", int, FORMAT)) != FORMAT:
        raise ValueError(f"format: got {version}, but it must be {FORMAT}; a newer format needs a newer damask-ai")
    seed = _value(table, "seed", int, 0) if "seed" in table else None
    if not 0 <= (seed or 0) <= MAX_SEED:
        raise ValueError(f"seed: got {seed}, but it must be 0 to {MAX_SEED:,}")
    options = _tidied(_value(table, "options", dict, {}))
    if "players" in table:
        if "players" in options:
            raise ValueError("players: the key is given twice, once among the options")
        options["players"] = _value(table, "players", int, 0)
    entrants = _entrants(_value(table, "entrants", list, []), folder)
    settings = Settings(
        mode=_mode(_value(table, "mode", str, MODES[0])),
        entrants=entrants,
        games=_value(table, "games", int, GAMES),
        rounds=_value(table, "rounds", int, 0) if "rounds" in table else None,
        max_games=_value(table, "max-games", int, 0) if "max-games" in table else None,
        seed=0,
        anchor=_anchor(_value(table, "anchor", str, ""), entrants),
        move_timeout=_value(table, "move-timeout", float, MOVE_TIMEOUT),
        clock=str(table["clock"]) if "clock" in table else None,
        pair_outside=_value(table, "pair-outside", bool, False),
        **checked_setup(_value(table, "game", str, DEFAULT_GAME), options)._asdict(),
    )
    Schedule(settings)  # It refuses too few entrants, and too many tables.
    return settings, seed


def read_text(file: BinaryIO) -> str:
    try:
        return read_stream(file)
    except ValueError as reason:
        raise ValueError(str(reason).replace("game file", "file")) from None


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n"))
    except (tomllib.TOMLDecodeError, RecursionError) as reason:
        hint = "; its quotes must be straight" if any(mark in text for mark in "\u2018\u201c") else ""
        raise ValueError(f"this is not TOML: {reason}{hint}") from None


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    tidied: dict[str, Any] = {}
    for key, value in table.items():
        if (name := tidy_key(tidy(key))) in tidied:
            raise ValueError(f"{quote(key)}: the key is given twice")
        tidied[name] = value
    return tidied


def _value(table: dict[str, Any], key: str, kind: type[Value], default: Value) -> Value:
    value = table.get(key, default)
    if kind is float and type(value) is int:
        value = float(value)
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        # A list or a table is not quoted, since it may hold a token.
        got = _TYPE_NAMES[type(value)] if isinstance(value, list | dict) or key == "entrants" else quote(value)
        raise ValueError(f"{key}: got {got}, but it must be {_TYPE_NAMES[kind]}")
    return value


def _mode(text: str) -> Mode:
    for mode in MODES:
        if mode == tidy_key(tidy(text)):
            return mode
    raise ValueError(unknown("mode", text, MODES))


def _entrants(items: list[Any], folder: Path) -> tuple[Entrant, ...]:
    entrants: dict[str, Entrant] = {}
    for number, item in enumerate(items, 1):
        where = f"entrant {number}"
        try:
            if not isinstance(item, str | dict):
                raise ValueError("it must be a spec in quotes, or a table")
            table = {"bot": item} if isinstance(item, str) else {key.strip().lower(): item[key] for key in item}
            where += f" ({quote(table['name'])})" if "name" in table else ""
            for entrant in _expand(table, folder):
                if entrants.setdefault(entrant.name, entrant) is not entrant:
                    raise ValueError(f"the name {quote(entrant.name)} is taken; give each entrant its own")
        except ValueError as reason:
            raise ValueError(f"{where}: {reason}") from None
        if len(entrants) > MAX_ENTRANTS:
            raise ValueError(f"there are more entrants than the limit of {MAX_ENTRANTS}")
    return tuple(entrants.values())


def _expand(table: dict[str, Any], folder: Path) -> Iterator[Entrant]:
    """Every other key is the bot's own, and each that has a list is one axis of a grid."""
    if "bot" not in table:
        raise ValueError(f"it has no key 'bot', only {', '.join(map(quote, table)) or 'none'}")
    bot, name = _value(table, "bot", str, ""), _value(table, "name", str, "").strip()
    if not name.isprintable() or len(name) > LONGEST_NAME:
        raise ValueError(f"name: it must be one line of at most {LONGEST_NAME} printable characters")
    axes = {key: _axis(key, value) for key, value in table.items() if key not in ("bot", "name")}
    if (size := math.prod(map(len, axes.values()))) > MAX_ENTRANTS:
        raise ValueError(f"its grid has {size:,} entrants; the limit is {MAX_ENTRANTS}")
    for values in itertools.product(*axes.values()):
        keys = dict(zip(axes, values, strict=True))
        varied = [f"{key}={value}" for key, value in keys.items() if len(axes[key]) > 1]
        yield read_entrant(with_keys(bot, keys), " ".join([name, *varied]) if name else None, folder)


def _axis(key: str, value: Any) -> list[object]:
    values = value if isinstance(value, list) else [value]
    if not values or not all(isinstance(each, str | int | float) for each in values):
        raise ValueError(f"{key}: it must be a number, text, or a list of one or more of those")
    if key == "token" and len(values) > 1:
        raise ValueError("token: it cannot be a list, since the names of a grid's entrants would show it")
    return [str(each).lower() if isinstance(each, bool) else each for each in values]


def _anchor(name: str, entrants: tuple[Entrant, ...]) -> str:
    names = [entrant.name for entrant in entrants]
    if not name:
        return default_anchor(entrants)
    alike = [name] if name in names else [each for each in names if tidy(each) == tidy(name)]
    if len(alike) != 1:
        raise ValueError(f"anchor: {unknown('entrant', name, names)}")
    return alike[0]
