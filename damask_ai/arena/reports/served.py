"""What `serve --results` shows of a database, as JSON. These functions run outside the server's front."""

import json
from pathlib import Path

from damask_ai.arena.reports.game_files import entrant_names, game_file
from damask_ai.arena.reports.report import build_report
from damask_ai.arena.reports.sections import public_summary, sections
from damask_ai.arena.running.store import open_store

PAGE_GAMES = 50


def standings(db: Path) -> str:
    with open_store(db) as store:
        if not store.stages():
            return json.dumps({"summary": ["No run has begun."], "sections": []})
        report = build_report(store)
    tables = [
        {"title": title, "header": header, "rows": rows, "textColumns": text_columns, "note": note}
        for title, header, rows, text_columns, note in sections(report)
    ]
    return json.dumps({"summary": public_summary(report), "sections": tables})


def games_page(task: tuple[Path, int]) -> str | None:
    """Pages count from 1 and go by the games' numbers, so a game stays on its page as the run goes on."""
    db, page = task
    with open_store(db) as store:
        pages = max(1, -(-store.last_number() // PAGE_GAMES))
        if not 1 <= page <= pages:
            return None
        stages, first = store.stages(), (page - 1) * PAGE_GAMES + 1
        games = [
            {
                "number": game.number,
                "seats": [
                    {"name": name, "score": seat.score, "win": seat.win, "forfeit": seat.forfeit}
                    for name, seat in zip(entrant_names(stages, game), game.seats, strict=True)
                ],
            }
            for game in store.games(range(first, first + PAGE_GAMES))
        ]
    return json.dumps({"page": page, "pageCount": pages, "games": games})


def game(task: tuple[Path, int]) -> str | None:
    db, number = task
    with open_store(db) as store:
        text = game_file(store, number)
    return text and json.dumps({"text": text})
