"""Reads a move whose words are out of order, or that leaves out what could be only one thing."""

from collections import Counter
from collections.abc import Callable, Iterable, Set

from damask_ai.fastcore.state import State


def only_reading(
    state: State, words: Iterable[str], words_of: Callable[[int], Iterable[str]], essential: Set[str]
) -> int | None:
    """The legal action that has all of `words`, and no `essential` word besides. None unless there is just one.

    Actions that lead to the same state count as one.
    """
    given = Counter(words)
    readings: dict[State, int] = {}
    for move in state.legal_moves() if state.mover >= 0 else ():
        full = Counter(words_of(move))
        if given <= full and essential.isdisjoint(full - given):
            readings.setdefault(state.play(move), move)
    return readings.popitem()[1] if len(readings) == 1 else None
