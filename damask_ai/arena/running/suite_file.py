"""Reads position suites: game files, and beside them a list of their best moves. docs/suites.md has the format."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

from damask_ai.errors import InputError, quote
from damask_ai.game import history_of, load
from damask_ai.games.gamefile import Entry, read_stream, split_at_commas, split_lines, tidy

FORMAT: Final = 1
INDEX: Final = "suite.txt"


@dataclass(frozen=True)
class Problem:
    suite: str
    """The folder of its list, from the one that was asked for."""
    file: str
    record: str
    best: tuple[str, ...]
    """Legal actions, in the game's own notation."""


def read_suites(folder: Path) -> list[Problem]:
    """Of the folder and all below it, in the order of their names."""
    if not folder.is_dir():
        raise InputError(f"{folder}: it is not a folder")
    indexes = sorted(folder.rglob(INDEX))
    if not indexes:
        raise InputError(f"{folder}: there is no {INDEX}, which lists the best moves, in it or below it")
    problems = []
    for index in indexes:
        name = folder.resolve().name if index.parent == folder else index.parent.relative_to(folder).as_posix()
        try:
            problems += _read_index(index, name)
        except InputError as reason:
            raise InputError(f"{index}: {reason}") from None
    return problems


def _read_index(index: Path, suite: str) -> list[Problem]:
    with index.open("rb") as file:
        lines = split_lines(read_stream(file))
    problems: dict[str, Problem] = {}
    for number, raw in enumerate(lines, 1):
        line = raw.partition("#")[0]
        if not tidy(line).strip(", "):
            continue
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not colon or not name:
            raise InputError(f"line {number}: {quote(line.strip())} is not a file's name, a colon and its best moves")
        entry = Entry(name, tidy(value).rstrip(", "), f"line {number}: {quote(name)}")
        if tidy(name) == "format":
            entry.number(1, FORMAT, "; a newer format needs a newer damask-ai")
        elif name in problems:
            raise entry.error("the file is listed twice")
        else:
            problems[name] = _read_problem(index.parent, suite, entry)
    if not problems:
        raise InputError("it lists no position")
    return list(problems.values())


def _read_problem(folder: Path, suite: str, entry: Entry) -> Problem:
    best = []
    try:
        history = history_of(load(folder / entry.key))
        history.movers_view()
        for text in split_at_commas(entry.value):
            played = history.copy()
            played.push(text)
            steps = [history.game_type.notation(move) for move in played.moves[len(history.moves) :]]
            if len(steps) != 1:
                raise InputError(f"{quote(text)} is {len(steps)} actions; give only the first of: {', '.join(steps)}")
            best += steps
    except OSError as reason:
        raise entry.error(reason.strerror) from None
    except InputError as reason:
        raise entry.error(reason) from None
    if not best:
        raise entry.error("no best move is given")
    return Problem(suite, entry.key, history.untagged().record(), tuple(dict.fromkeys(best)))
