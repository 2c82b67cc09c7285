"""Starts a `History` from a game file, a log or options."""

import functools
import os
from collections.abc import Iterable, Mapping

from damask_ai.errors import IllegalActionError, PositionError, quote, unknown
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER
from damask_ai.games.base import GameType
from damask_ai.games.gamefile import (
    CHANCE_MARK,
    FORMAT,
    FORMAT_LINE,
    MOVES_HEADING,
    NAMES,
    RESULT,
    TAG_KEYS,
    Entry,
    MoveLine,
    read_list,
    split_file,
    tidied,
    tidy,
    tidy_key,
)
from damask_ai.games.history import History
from damask_ai.games.logs import as_game_file
from damask_ai.games.records import MOVERS_BY_MARK, replay_written
from damask_ai.games.registry import DEFAULT_GAME, find_game_type
from damask_ai.games.tags import checked_names, read_names, read_result
from damask_ai.limits import MAX_FILE_BYTES, MAX_MOVES

KEPT_STARTS, LONGEST_WRITTEN_KEYS = 512, 2000


def read_history(text: str) -> History:
    return read_written(text) or read_any_file(as_game_file(text))


def read_written(text: str) -> History | None:
    """The fast path of `read_any_file`, for text that is still as it was written. None for any other text."""
    keys, heading, written = text.partition(MOVES_HEADING)
    if len(keys) > LONGEST_WRITTEN_KEYS or not written.isascii():
        return None
    if len(keys.encode(errors="replace")) + len(heading) + len(written) > MAX_FILE_BYTES:
        return None
    if not heading:
        return _written_position(keys)
    if not (start := _written_start(keys)) or not (played := replay_written(start.game_type, start.state, written)):
        return None
    history = History(start.game_type, start.state)
    history.names, (history.states, history.moves) = start.names, played
    return history if len(history.moves) <= MAX_MOVES else None


def _written_position(text: str) -> History | None:
    if not text.isascii():
        return None
    name, keys = DEFAULT_GAME, text.removeprefix(FORMAT_LINE)
    if keys.startswith("game: "):
        name, _, keys = keys.removeprefix("game: ").partition("\n")
    try:
        game_type = find_game_type(name)
    except PositionError:
        return None
    state = game_type.read_written(keys)
    return None if state is None else History(game_type, state)


# A record comes again with each turn of its game, and always with the same keys before its moves.
@functools.lru_cache(maxsize=KEPT_STARTS)
def _written_start(keys: str) -> History | None:
    try:
        start = _written_position(keys) or read_any_file(keys)
    except ValueError:
        return None
    return start if not start.moves and not start.result and start.record() == keys else None


def read_any_file(text: str) -> History:
    entries, move_lines = split_file(text)
    _check_format(_take(entries, "format"))
    named = _take(entries, "game")
    try:
        game_type = find_game_type(named.value if named else DEFAULT_GAME)
    except PositionError as reason:
        raise named.error(reason) if named else reason from None
    names, result = (None if _has_key(game_type, key) else _take(entries, key) for key in (NAMES, RESULT))
    entries = [tidied(entry) if entry.key in TAG_KEYS else entry for entry in entries]
    history = History(game_type, game_type.read_position([*entries, *game_type.implied_entries(entries, move_lines)]))
    if names:
        history.names = read_names(names, history.state.seat_count)
    previous = ""
    for line in move_lines:
        try:
            previous = _replay(history, line, previous)
        except IllegalActionError as reason:
            raise IllegalActionError(f"line {line.number}: moves: {reason}") from None
    if result:
        history.result = read_result(result, history.state)
    return history


def start_history(game: str, options: Mapping[str, object], where: str = "") -> History:
    """A game before its first draw. A value is a number, a list, text as a game file has it, or the `Path` of a
    file that holds a list. Text is never taken for a path, since it may come from a server's caller."""
    game_type = find_game_type(game)
    known = [option.name for option in game_type.options]
    entries, names = [], None
    for name, value in options.items():
        key = tidy_key(tidy(name))
        if key == NAMES and not _has_key(game_type, key):
            names = value
        elif key not in known:
            raise PositionError(f"{where}{unknown('option', name, known)}")
        elif value is not None:
            entries.append(Entry(key, tidy(_as_text(value)), f"{where}{name}"))
    history = History(game_type, game_type.read_position(entries))
    if names is not None:
        history.names = _given_names(names, history.state.seat_count, f"{where}{NAMES}")
    return history


def _has_key(game_type: GameType, key: str) -> bool:
    """A plug-in keeps a key of its own, even one with the name of a tag."""
    return key in getattr(game_type, "other_keys", ()) or any(option.name == key for option in game_type.options)


def _given_names(names: object, seat_count: int, where: str) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        return read_names(Entry(NAMES, str(names), where), seat_count)
    try:
        return checked_names(list(names), seat_count)
    except PositionError as reason:
        raise PositionError(f"{where}: {reason}") from None


def _as_text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return read_list(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ", ".join(map(str, value))
    return str(value)


def _take(entries: list[Entry], key: str) -> Entry | None:
    found = [entry for entry in entries if entry.key == key]
    if len(found) > 1:
        raise found[1].error("the key is given twice")
    if not found:
        return None
    entries.remove(found[0])
    return found[0]


@functools.lru_cache(maxsize=16)
def _check_format(entry: Entry | None) -> None:
    if entry:
        entry.number(1, FORMAT, "; a newer format needs a newer damask-ai")


def _replay(history: History, line: MoveLine, previous: str) -> str:
    """`previous` is the text of the last move so far. Returns the same for after the line."""
    named, states = MOVERS_BY_MARK.get(line.mover or ""), history.states
    for text in line.moves:
        for move in history.parse(text, previous):
            if line.mover and (mover := states[-1].mover) != named and mover != NO_MOVER:
                given = "chance" if line.mover == CHANCE_MARK else f"seat {line.mover}"
                actual = "chance" if mover == CHANCE_MOVER else f"seat {mover + 1}"
                raise IllegalActionError(f"{quote(text)} is given to {given}, but {actual} is to move")
            history.append(move)
        previous = text
    if len(history.moves) > MAX_MOVES:
        raise IllegalActionError(f"there are more than the limit of {MAX_MOVES:,}")
    return previous
