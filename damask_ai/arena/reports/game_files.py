"""A stored game as a game file, with its entrants' names and its result."""

from damask_ai.arena.running.record import Takeover, tagged_record
from damask_ai.arena.running.referee import STAND_IN
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.running.store import Store
from damask_ai.arena.statistics.results import GameResult
from damask_ai.games.loading import read_history


def game_file(store: Store, number: int) -> str | None:
    """Records of the first release have neither, so they get them here from the stored seats."""
    if not (record := store.record(number)):
        return None
    [game] = store.games(range(number, number + 1))
    try:
        history = read_history(record)
        if history.result:
            return record
        takeovers = [Takeover(index, None, seat.forfeit) for index, seat in enumerate(game.seats) if seat.forfeit]
        names, wins = entrant_names(store.stages(), game), [seat.win for seat in game.seats]
        return read_history(tagged_record(history, names, wins, takeovers, STAND_IN)).record()
    except ValueError:
        # The game is a plug-in that is not installed here, or that has keys of its own with the tags' names.
        return record


def entrant_names(stages: dict[int, Settings], game: GameResult) -> list[str]:
    """In seat order."""
    names = stages[max(first for first in stages if first <= game.number)].names
    return [names[seat.entrant] for seat in game.seats]
