"""A stored game as a game file, with its entrants' names and its result."""

from damask_ai.arena.running.referee import STAND_IN
from damask_ai.arena.running.settings import Settings
from damask_ai.arena.running.store import Store
from damask_ai.arena.statistics.results import GameResult
from damask_ai.fastcore.state import NO_MOVER
from damask_ai.games.history import History
from damask_ai.games.loading import read_history
from damask_ai.games.tags import LONGEST_TEXT, Result, result_fault


def game_file(store: Store, number: int) -> str | None:
    """Records of the first release have neither, so they get them here from the stored seats."""
    if not (record := store.record(number)):
        return None
    [game] = store.games(range(number, number + 1))
    try:
        history = read_history(record)
        names = entrant_names(store.stages(), game)
        history.names = history.names or tuple(name[:LONGEST_TEXT] for name in names)
        history.result = history.result or _result(history, game)
        return read_history(history.record()).record()
    except ValueError:
        # The game is a plug-in that is not installed here, or that has keys of its own with the tags' names.
        return record


def entrant_names(stages: dict[int, Settings], game: GameResult) -> list[str]:
    """In seat order."""
    names = stages[max(first for first in stages if first <= game.number)].names
    return [names[seat.entrant] for seat in game.seats]


def _result(history: History, game: GameResult) -> Result:
    seats = dict(enumerate(game.seats, 1))
    winners = tuple(number for number, seat in seats.items() if seat.win)
    causes = {number: seat.forfeit for number, seat in seats.items() if seat.forfeit}
    reasons = [f"seat {number} forfeited ({cause[: LONGEST_TEXT // 8]})" for number, cause in causes.items()]
    if 0 < len(causes) < len(seats):
        reasons.append(f"{STAND_IN} made the moves of a seat after its forfeit")
    elif not causes and history.state.mover != NO_MOVER:
        reasons.append("the game reached the limit of moves")
    result = Result(winners, tuple(seat.score for seat in game.seats), "; ".join(reasons))
    if result_fault(result, history.state):
        # The stand-in won on the board, and the result of a finished game must agree with its moves.
        reasons.append(f"the arena gave the win to seat {' and '.join(map(str, winners))}")
        result = Result(tuple(seat + 1 for seat in history.winners()), result.scores, "; ".join(reasons))
    return result._replace(reason=result.reason[:LONGEST_TEXT])
