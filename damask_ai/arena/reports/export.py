"""Stored games as CSV and JSON, written as they are read."""

import csv
import json
from collections.abc import Iterator
from typing import Any, Final, TextIO

from damask_ai.arena.running.schedule import Schedule
from damask_ai.arena.running.store import Store

FORMAT: Final = 1
"""Of the JSON, whatever the database's."""
COLUMNS: Final = (
    *("game", "deal", "deal_seed", "seat", "entrant", "spec", "score", "win", "rank", "forfeit", "seed"),
    *("turns", "seconds", "longest_turn"),
)
_FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r")


def write_csv(store: Store, file: TextIO) -> None:
    """A row for each seat of each game."""
    writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for row in seat_rows(store):
        writer.writerow({column: _escape_formula(value) for column, value in row.items()})


def seat_rows(store: Store) -> Iterator[dict[str, Any]]:
    for game in _games(store):
        for seat in game["seats"]:
            row = game | seat
            yield {column: row[column] for column in COLUMNS}


def write_json(store: Store, file: TextIO) -> None:
    stages = [{"first_game": first, "settings": settings.to_json()} for first, settings in store.stages().items()]
    file.write(f'{{"format": {FORMAT}, "versions": {json.dumps(store.versions())},\n')
    file.write(f'"stages": {json.dumps(stages)},\n"games": [')
    for index, game in enumerate(_games(store)):
        file.write(f"{',' if index else ''}\n{json.dumps(game)}")
    file.write("\n]}\n")


def _games(store: Store) -> Iterator[dict[str, Any]]:
    for first, settings in store.stages().items():
        for game in store.games(Schedule(settings, first).numbers):
            seats = []
            for number, seat in enumerate(game.seats, 1):
                entrant = settings.entrants[seat.entrant]
                seats.append({"seat": number, **seat._asdict(), "entrant": entrant.name, "spec": entrant.spec})
            yield {"game": game.number, "deal": game.deal, "deal_seed": game.seed, "seats": seats}


def _escape_formula(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads it."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
