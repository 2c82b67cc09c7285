"""The check on what a bot from outside this project answers."""

from collections.abc import Sequence
from itertools import pairwise

from damask_ai.errors import IllegalActionError, quote
from damask_ai.games.history import History


def after_own_actions(history: History, actions: Sequence[str]) -> History:
    """A copy of `history` with the actions, which must be legal, and neither draws nor a part of another turn."""
    seat, start, after = history.state.mover, len(history.moves), history.copy()
    for previous, action in pairwise(["", *actions]):
        after.push(action, previous)
        if any(state.mover != seat or state.turn_ended for state in after.states[start + 1 : -1]):
            raise IllegalActionError(f"{quote(action)} is not legal: it is no longer this seat's move")
    if len(after.moves) == start:
        raise IllegalActionError("the answer has no action")
    return after
