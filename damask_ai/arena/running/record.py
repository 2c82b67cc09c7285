"""The game file that the arena stores: the moves, who made them, and how the game ended."""

from collections.abc import Sequence
from typing import NamedTuple

from damask_ai.fastcore.state import NO_MOVER
from damask_ai.games.history import History
from damask_ai.games.tags import LONGEST_TEXT, Result
from damask_ai.games.wording import listed


class Takeover(NamedTuple):
    """A forfeit, after which the seat is the stand-in's."""

    seat: int
    moves: int | None
    """How many the game had by then, draws included. The first release did not store it."""
    cause: str


def tagged_record(
    history: History, names: Sequence[str], wins: Sequence[float], takeovers: Sequence[Takeover], stand_in: str
) -> str:
    """`wins` are the arena's. A game that was played out must name the winners that its rules give."""
    game, is_over = history.copy(), history.state.mover == NO_MOVER
    awarded = tuple(seat for seat, win in enumerate(wins, 1) if win)
    winners = tuple(seat + 1 for seat in history.winners()) if is_over else awarded
    notes = []
    if winners != awarded:
        notes.append(f"the arena gives the win to {listed([f'seat {seat}' for seat in awarded]) or 'nobody'}")
    if not is_over and len(takeovers) < len(names):
        notes.append("the game reached the limit of moves")
    room = (LONGEST_TEXT - sum(len(note) + 2 for note in notes)) // max(1, len(takeovers)) - 2
    forfeits = [printable(_forfeit_words(history, each, stand_in), room) for each in takeovers]
    game.names = tuple(printable(name, LONGEST_TEXT) for name in names)
    game.result = Result(winners, tuple(history.state.standing()[0]), "; ".join([*notes, *forfeits]))
    return game.record()


def _forfeit_words(history: History, takeover: Takeover, stand_in: str) -> str:
    seat, moves, cause = takeover
    if moves is None:
        return f"seat {seat + 1} forfeited, and any later moves of it are {stand_in}'s ({cause})"
    first = next((index for index in range(moves, len(history.moves)) if history.states[index].mover == seat), None)
    sequel = "" if first is None else f", and {stand_in} played for it from move {first + 1}"
    return f"seat {seat + 1} forfeited{sequel} ({cause})"


def printable(text: str, longest: int) -> str:
    """One line. If it is too long it loses its middle, since a cause ends with the last of the standard error."""
    if len(text) > longest:
        half = (longest - 3) // 2
        text = f"{text[:half]}...{text[-half:]}"
    return text if text.isprintable() else "".join(each if each.isprintable() else " " for each in text)
