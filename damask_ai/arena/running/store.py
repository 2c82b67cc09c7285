"""A run's SQLite file. Each game is one transaction, so whatever happens, a game is there whole or not at all."""

import itertools
import json
import logging
import os
import sqlite3
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Final

from damask_ai.arena.running.growth import grown
from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.statistics.results import Deal, GameResult, SeatResult

# Format 2 has the tables of format 1. Its settings have more keys, which number and seed the games another way.
FORMAT: Final = 2
APPLICATION_ID: Final = int.from_bytes(b"DmAr")

# A match or a tournament is one stage. A tuning has one for each step, and one for its confirming match.
SCHEMA: Final = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE stages (
    first_game INTEGER PRIMARY KEY, settings TEXT NOT NULL, version TEXT NOT NULL,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE games (
    number INTEGER PRIMARY KEY, deal INTEGER NOT NULL, seed INTEGER NOT NULL, version TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, entrant INTEGER NOT NULL,
    score INTEGER NOT NULL, win REAL NOT NULL, rank INTEGER NOT NULL, forfeit TEXT, seed INTEGER,
    turns INTEGER NOT NULL, seconds REAL NOT NULL, longest_turn REAL NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
COMMIT;
"""
_SEAT_COLUMNS: Final = ", ".join(f"seats.{name}" for name in SeatResult._fields)

log = logging.getLogger(__name__)


class Store:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection, self.name = connection, name
        self._version = version("damask-ai")
        self._stage = (0, "")
        """The stage that is being played, with its settings as they are stored."""

    def stages(self) -> dict[int, Settings]:
        """By the number of their first game."""
        rows = self._connection.execute("SELECT first_game, settings FROM stages ORDER BY first_game")
        return {first_game: self._read_settings(text) for first_game, text in rows}

    def last_schedule(self) -> Schedule:
        """In a tuning, that of the confirming match."""
        if not (stages := self.stages()):
            raise ValueError(f"{self.name} holds no run")
        return Schedule(stages[max(stages)], max(stages))

    def _read_settings(self, text: str) -> Settings:
        try:
            return Settings.from_json(json.loads(text))
        except (ValueError, TypeError, KeyError):
            raise ValueError(f"{self.name}: the database is damaged: its settings cannot be read") from None

    def versions(self) -> list[str]:
        """Of damask-ai, that played the games."""
        rows = self._connection.execute("SELECT version FROM stages UNION SELECT version FROM games ORDER BY 1")
        return [each for (each,) in rows]

    def stage(self, first_game: int) -> Settings | None:
        row = self._connection.execute("SELECT settings FROM stages WHERE first_game = ?", (first_game,)).fetchone()
        return self._read_settings(row[0]) if row else None

    def fitted(self, settings: Settings, first_game: int) -> Settings:
        """The settings with which the stored stage resumes or grows, if there is one. Nothing is written."""
        if not (stored := self.stage(first_game)):
            return settings
        try:
            return grown(stored, settings)
        except ValueError as reason:
            raise ValueError(
                f"{self.name} holds a run with other settings: {reason}. "
                "Restore them to resume it, or name a new file with --db"
            ) from None

    def begin(self, settings: Settings, first_game: int) -> Settings:
        """Starts, resumes or grows a stage in one transaction, and gives the settings to play it with."""
        execute = self._connection.execute
        with self._connection:
            execute("BEGIN IMMEDIATE")
            stored, settings = self.stage(first_game), self.fitted(settings, first_game)
            if not stored or settings.differences(stored) or settings.earlier_sizes != stored.earlier_sizes:
                execute(f"PRAGMA user_version = {FORMAT}")
                execute(
                    "INSERT INTO stages (first_game, settings, version) VALUES (?, ?, ?) "
                    "ON CONFLICT (first_game) DO UPDATE SET settings = excluded.settings",
                    (first_game, json.dumps(settings.to_json()), self._version),
                )
            if stored and stored.names != settings.names:
                moves = (f"WHEN {old} THEN {settings.names.index(name)}" for old, name in enumerate(stored.names))
                execute(f"UPDATE seats SET entrant = CASE entrant {' '.join(moves)} END")
            text, begun_by = execute(
                "SELECT settings, version FROM stages WHERE first_game = ?", (first_game,)
            ).fetchone()
        self._stage = first_game, text
        if begun_by != self._version and first_game == 1:
            log.warning("%s was begun by version %s, whose bots may have played differently", self.name, begun_by)
        return settings

    def add(self, game: GameResult) -> None:
        with self._connection:
            self._connection.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
                (game.number, game.deal, game.seed, self._version, game.record),
            )
            # If another run has added an entrant, this game's indexes would name the wrong ones.
            query = "SELECT 1 FROM stages WHERE first_game = ? AND settings != ?"
            if self._connection.execute(query, self._stage).fetchone():
                raise OSError(f"{self.name} is being written by another run")
            self._connection.executemany(
                "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [(game.number, number, *seat) for number, seat in enumerate(game.seats, 1)],
            )

    def drop(self, numbers: range) -> None:
        with self._connection:
            self._connection.execute("DELETE FROM seats WHERE game >= ? AND game < ?", (numbers.start, numbers.stop))
            self._connection.execute(
                "DELETE FROM games WHERE number >= ? AND number < ?", (numbers.start, numbers.stop)
            )

    def games(self, numbers: range) -> Generator[GameResult]:
        """Those that are stored, in order, without their records."""
        rows = self._connection.execute(
            f"SELECT number, deal, games.seed, {_SEAT_COLUMNS} FROM seats JOIN games ON number = game "
            "WHERE game >= ? AND game < ? ORDER BY game, seat",
            (numbers.start, numbers.stop),
        )
        for (number, deal, seed), seats in itertools.groupby(rows, key=lambda row: row[:3]):
            yield GameResult(number, deal, seed, tuple(SeatResult(*row[3:]) for row in seats), "")

    def games_among(self, numbers: Sequence[int]) -> list[GameResult]:
        spans = [numbers] if isinstance(numbers, range) else [range(number, number + 1) for number in numbers]
        return [game for span in spans for game in self.games(span)]

    def whole_deals(self, schedule: Schedule) -> Iterator[Deal]:
        """Each table's, up to its first gap: those after it happened to finish early, and so are no fair sample."""
        unbroken = set(schedule.queues)
        for queue, numbers in schedule.sittings():
            if queue not in unbroken:
                continue
            if len(deal := self.games_among(numbers)) == len(numbers):
                yield deal
            else:
                unbroken.remove(queue)
                if not unbroken:
                    return

    def last_number(self) -> int:
        """The highest of any stored game, or 0."""
        return int(self._connection.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()[0])

    def record(self, number: int) -> str | None:
        row = self._connection.execute("SELECT record FROM games WHERE number = ?", (number,)).fetchone()
        return row[0] if row else None


@contextmanager
def open_store(path: Path | None, *, write: bool = False) -> Iterator[Store]:
    """With `write`, makes the file if there is none. No path gives a scratch database, which goes when it closes."""
    name = "the scratch database" if path is None else os.fspath(path)
    if path is not None:
        # SQLite's own message would not say why it cannot open the file.
        path.open("ab" if write else "rb").close()
    try:
        with closing(sqlite3.connect("" if path is None else path.resolve())) as connection:
            if not write:
                # One snapshot for the whole report, while a run may be adding games.
                connection.execute("BEGIN")
            _check_format(connection, name, create=write)
            with _write_ahead(connection) if write else nullcontext():
                yield Store(connection, name)
    except KeyboardInterrupt:
        if write and path:
            log.warning("Stopped. The finished games are in %s, and the same command resumes the run.", name)
        raise
    except sqlite3.Error as error:
        raise _explained(error, name) from None


@contextmanager
def _write_ahead(connection: sqlite3.Connection) -> Iterator[None]:
    """A log makes a commit cheap and lets others read. It is folded back at the end, to leave one plain file."""
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    try:
        yield
    finally:
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("PRAGMA journal_mode = DELETE")


def _check_format(connection: sqlite3.Connection, name: str, create: bool) -> None:
    application, stored_format, tables = (
        connection.execute(query).fetchone()[0]
        for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
    )
    # SQLite takes a file of one byte for an empty database.
    is_empty = not (application or stored_format or tables or (os.path.isfile(name) and os.path.getsize(name)))
    if create and is_empty:
        connection.executescript(SCHEMA)
    elif application != APPLICATION_ID:
        raise ValueError(f"{name} is not a damask-ai results database")
    elif stored_format > FORMAT:
        raise ValueError(f"{name} has format {stored_format}, and this damask-ai reads up to {FORMAT}: upgrade it")


def _explained(error: sqlite3.Error, name: str) -> Exception:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return ValueError(f"{name} is not a damask-ai results database")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return OSError(
                f"{name}: {error}. The games stored so far are whole: "
                "if the disk is full, make room, and the same command resumes"
            )
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_CONSTRAINT:
            return OSError(f"{name} is being written by another run")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR:
            return ValueError(f"{name}: the database is damaged: {error}")
    return OSError(f"{name}: {error}")
