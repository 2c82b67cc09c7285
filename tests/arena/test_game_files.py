from pathlib import Path

import damask_ai
from damask_ai.arena.reports.game_files import game_file
from damask_ai.arena.running.store import open_store
from tests.arena.runs import execute, rows


def test_games_of_the_first_release_get_their_names_result_and_forfeits(tmp_path):
    db = tmp_path / "old.db"
    execute(db, Path(__file__).with_name("format_1.sql").read_text())
    with open_store(db) as store:
        for number in range(1, 7):
            game, stored = damask_ai.read(game_file(store, number)), damask_ai.read(store.record(number))
            seats = rows(db, f"SELECT entrant, score, win, forfeit FROM seats WHERE game = {number} ORDER BY seat")
            assert game.record().partition("moves:")[2] == stored.record().partition("moves:")[2]
            assert list(game.names) == [store.stages()[1].names[seat[0]] for seat in seats]
            assert list(game.result.scores) == [seat[1] for seat in seats]
            for place, (_, _, win, forfeit) in enumerate(seats, 1):
                reason = game.result.reason
                assert (f"seat {place} forfeited" in reason and f"({forfeit})" in reason) == bool(forfeit)
                # Where the stand-in won on the board, the reason has the arena's winner.
                assert not win or place in game.result.winners or f"gives the win to seat {place}" in reason
