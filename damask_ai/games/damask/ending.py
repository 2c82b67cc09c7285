"""Why a finished game went as it did. The compiled rules name the winners; this only explains."""

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.state import State
from damask_ai.games.damask.pieces import SOLO_TARGET
from damask_ai.games.wording import capitalised, counted, listed


def result_note(state: State) -> str:
    """Empty unless the game is solo or the best score is tied."""
    seats, scores = rules.unpack(state.data).seats, state.standing()[0]
    if len(seats) == 1:
        margin = scores[0] - SOLO_TARGET
        gap = f"{counted(abs(margin), 'point')} {'over' if margin > 0 else 'short'}" if margin else "just enough"
        return f"The solo game is won with {SOLO_TARGET} points, so {scores[0]} is {gap}."
    tied = [seat for seat, score in enumerate(scores) if score == max(scores)]
    if len(tied) == 1:
        return ""
    said = capitalised(f"{listed([f'seat {seat + 1}' for seat in tied])} tie on {counted(max(scores), 'point')}.")
    tie_breaks = {
        "the most favours left over after scoring them in threes": [len(seat.favours) % 3 for seat in seats],
        "the most damasks mounted": [len(seat.mounted) for seat in seats],
    }
    for words, counts in tie_breaks.items():
        best, second = sorted((counts[seat] for seat in tied), reverse=True)[:2]
        tied = [seat for seat in tied if counts[seat] == best]
        if len(tied) == 1:
            return f"{said} The tie goes to seat {tied[0] + 1}, for {words}: {best} against {second}."
    names = listed([f"seat {seat + 1}" for seat in tied])
    return f"{said} Neither favours left over nor damasks mounted part {names}, so they share the win."
